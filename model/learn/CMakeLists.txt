# A folder of its own keeps the settings that libtorch's package makes from reaching the rest.
find_package(Torch QUIET)
if(NOT Torch_FOUND)
  list(JOIN rdma_learning_programs ", " names)
  message(
    STATUS "rdma: libtorch was not found, so learned guidance is left out (${names}). "
           "On Debian or Ubuntu: apt-get install libtorch-dev"
  )
  return()
endif()

# The shipped policy is compiled in, so that it is found from any working directory.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS default-policy.json)
file(READ default-policy.json policy)
configure_file(rdma-default-policy.inc.in rdma-default-policy.inc @ONLY)

add_library(rdma-learn SHARED ${learning_sources})
set_target_properties(
  rdma-learn PROPERTIES OUTPUT_NAME ns${NS3_VER}-rdma-learn${build_profile_suffix} EXPORT_NAME ${librdma}-learn
)
target_include_directories(rdma-learn PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(rdma-learn PUBLIC ${librdma} PRIVATE torch)
install(TARGETS rdma-learn EXPORT ns3ExportTargets LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

# conda-forge's libtorch needs the newer C++ library beside it, which a program has to load first.
if(EXISTS ${TORCH_INSTALL_PREFIX}/lib/libstdc++.so.6)
  target_link_libraries(rdma-learn PUBLIC ${TORCH_INSTALL_PREFIX}/lib/libstdc++.so.6)
endif()

# The files that include libtorch's headers need none of ns-3's, so they take libtorch's standard:
# Clang cannot read 1.13 as C++20, which recent versions require.
get_target_property(standard torch CXX_STANDARD)
if(NOT standard GREATER 17)
  set(standard 17)
endif()
set_source_files_properties(
  rdma-actor-critic.cc rdma-script-policy.cc PROPERTIES COMPILE_OPTIONS -std=c++${standard}
)
