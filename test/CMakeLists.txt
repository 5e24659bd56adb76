find_package(GTest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED CONFIG)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cc)
list(FILTER test_sources EXCLUDE REGEX "(rdma-test-suite|-fuzzer).cc$")
if(NOT TARGET rdma-learn)
  list(FILTER test_sources EXCLUDE REGEX "/test/learn/")
endif()

add_executable(rdma-gtest ${test_sources})
target_include_directories(rdma-gtest PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(
  rdma-gtest ${librdma} ${libapplications} ${libflow-monitor} GTest::gmock_main rapidcheck
)
if(TARGET rdma-learn)
  target_link_libraries(rdma-gtest rdma-learn)
endif()
# The library does the work, and optimizing the assertions would triple the time to build them.
target_compile_options(rdma-gtest PRIVATE -O0)
target_precompile_headers(rdma-gtest PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
set_target_properties(rdma-gtest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_compile_definitions(
  rdma-gtest
  PRIVATE RDMA_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/.."
          RDMA_PROGRAM_PREFIX="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/contrib/rdma/examples/ns${NS3_VER}-"
          RDMA_PROGRAM_SUFFIX="${build_profile_suffix}"
)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_dependencies(rdma-gtest ${name})
endforeach()

# utils/fuzz builds these with Clang. Being a target gives clang-tidy their compile commands.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*-fuzzer.cc)
add_library(rdma-fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
target_link_libraries(rdma-fuzzers ${librdma})

# For the tests of the installation.
list(JOIN sources "\n" source_lines)
file(WRITE ${CMAKE_BINARY_DIR}/rdma-sources.txt "${source_lines}\n")
file(WRITE ${CMAKE_BINARY_DIR}/rdma-compiler.cmake
     "set(CMAKE_CXX_COMPILER [[${CMAKE_CXX_COMPILER}]] CACHE FILEPATH \"\")\n"
     "set(CMAKE_CXX_FLAGS [[${CMAKE_CXX_FLAGS}]] CACHE STRING \"\")\n"
)
