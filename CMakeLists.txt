find_package(Boost 1.74 QUIET CONFIG)
find_package(nlohmann_json 3.9 QUIET)
if(NOT Boost_FOUND OR NOT nlohmann_json_FOUND)
  message(
    FATAL_ERROR
      "The rdma module needs the headers of Boost 1.74 or later and of nlohmann-json. "
      "On Debian or Ubuntu: apt-get install libboost-dev nlohmann-json3-dev"
  )
endif()
include_directories(SYSTEM ${Boost_INCLUDE_DIRS})

# Globs, so that a new algorithm, topology or workload is one new file.
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS model/*.cc helper/*.cc)
file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS model/*.h helper/*.h)
list(FILTER sources EXCLUDE REGEX "/learn/")

build_lib(
  LIBNAME rdma
  SOURCE_FILES ${sources}
  HEADER_FILES ${headers}
  LIBRARIES_TO_LINK ${libnetwork}
  TEST_SOURCES test/rdma-test-suite.cc
)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Calls within the library skip the PLT, which the per-packet path would pay for.
  target_link_options(${librdma} PRIVATE -Wl,-Bsymbolic-functions)
endif()

# Loading libtorch takes a third of a second, so only these link the library that uses it.
set(learning_programs rdma-train rdma-eval rdma-own-reward)
add_subdirectory(model/learn)

# The programs are the product, so they are built even when ns-3's examples are off.
file(GLOB programs CONFIGURE_DEPENDS examples/*.cc)
# ns-3 takes every variable whose name starts with "lib" for a module that this one needs.
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  set(linked ${librdma})
  if(name IN_LIST learning_programs)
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
  )
endforeach()
target_link_libraries(rdma-tcp ${libinternet})

option(NS3_RDMA_GTEST "Build the rdma module's GoogleTest tests" OFF)
if(NS3_RDMA_GTEST)
  add_subdirectory(test)
endif()
