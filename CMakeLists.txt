get_filename_component(module_name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
if(NOT module_name STREQUAL "rdma")
  message(FATAL_ERROR "ns-3 names a module after its folder: rename ${CMAKE_CURRENT_SOURCE_DIR} to rdma")
endif()

find_package(Boost 1.74 QUIET CONFIG)
find_package(nlohmann_json 3.9 QUIET)
if(NOT Boost_FOUND OR NOT nlohmann_json_FOUND)
  message(
    FATAL_ERROR
      "The rdma module needs the headers of Boost 1.74 or later and of nlohmann-json. "
      "On Debian or Ubuntu: apt-get install libboost-dev nlohmann-json3-dev"
  )
endif()
get_target_property(json_folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
include_directories(SYSTEM ${Boost_INCLUDE_DIRS} ${json_folders})

include(${CMAKE_CURRENT_SOURCE_DIR}/sources.cmake)
list(TRANSFORM rdma_folders APPEND /*.cc OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
list(TRANSFORM rdma_folders APPEND /*.h OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
set(learning_sources ${sources})
list(FILTER learning_sources INCLUDE REGEX /${rdma_learning_folder}/)
list(TRANSFORM learning_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(FILTER sources EXCLUDE REGEX /${rdma_learning_folder}/)

# Installed programs find their libraries under any prefix. ns-3's own libraries have no such path,
# so the module also links stats, which network needs.
list(APPEND CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

set(mpi_libraries)
if(${ENABLE_MPI})
  set(mpi_libraries ${libmpi} ${MPI_CXX_LIBRARIES})
  # MPI's C++ bindings are deprecated, and would only add to a program's start.
  add_compile_definitions(OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  include_directories(SYSTEM ${MPI_CXX_INCLUDE_DIRS})
endif()

build_lib(
  LIBNAME rdma
  SOURCE_FILES ${sources}
  HEADER_FILES ${headers}
  LIBRARIES_TO_LINK ${libnetwork} ${libstats} ${mpi_libraries}
  TEST_SOURCES ${rdma_test_suite}
)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Calls within the library skip the PLT, which the per-packet path would pay for.
  target_link_options(${librdma} PRIVATE -Wl,-Bsymbolic-functions)
  if(${ENABLE_MPI})
    # The link flags that come with ns-3.37's mpi would drop stats, which the module does not call.
    target_link_options(${librdma} PRIVATE -Wl,--no-as-needed $<TARGET_FILE:${libstats}>)
  endif()
endif()

add_subdirectory(model/learn)

# The programs are the product, so they are built even when ns-3's examples are off.
file(GLOB programs CONFIGURE_DEPENDS ${rdma_program_folder}/*.cc)
# ns-3 takes every variable whose name starts with "lib" for a module that this one needs.
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  set(linked ${librdma})
  if(name IN_LIST rdma_learning_programs)
    if(NOT TARGET rdma-learn)
      list(REMOVE_ITEM programs ${source})
      continue()
    endif()
    set(linked rdma-learn)
  endif()
  build_exec(
    EXECNAME ${name}
    SOURCE_FILES ${source}
    LIBRARIES_TO_LINK ${linked}
    EXECUTABLE_DIRECTORY_PATH ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/contrib/rdma/examples
    INSTALL_DIRECTORY_PATH ${CMAKE_INSTALL_BINDIR}
  )
endforeach()
target_link_libraries(rdma-tcp ${libinternet})

option(NS3_RDMA_GTEST "Build the rdma module's GoogleTest tests" OFF)
if(NS3_RDMA_GTEST)
  add_subdirectory(test)
endif()
