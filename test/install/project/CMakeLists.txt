cmake_minimum_required(VERSION 3.20)
project(study CXX)

# The package of an ns-3 that was built with MPI needs this, and does not look for it.
find_package(MPI QUIET)
find_package(ns3 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)

# Newer versions of ns-3 drop "lib" from the names of their targets.
set(rdma ns3::rdma)
if(TARGET ns3::librdma)
  set(rdma ns3::librdma)
endif()
# ns-3.37's headers are only C++17, and ns-3.48's need C++23.
set(CMAKE_CXX_STANDARD 23)
if(ns3_VERSION VERSION_LESS 3.41)
  set(CMAKE_CXX_STANDARD 17)
endif()
link_libraries(Boost::headers nlohmann_json::nlohmann_json)

add_executable(incast rdma-incast.cc)
target_link_libraries(incast ${rdma})

if(TARGET ${rdma}-learn)
  add_executable(own-reward rdma-own-reward.cc)
  target_link_libraries(own-reward ${rdma}-learn)
endif()
