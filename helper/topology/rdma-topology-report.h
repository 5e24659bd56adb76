// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOPOLOGY_REPORT_H
#define RDMA_TOPOLOGY_REPORT_H

#include "ns3/rdma-topology.h"

#include <string>

namespace ns3::rdma
{

/**
 * @param topology the graph to measure
 * @param routing as MakeRouting takes it, to check for deadlock
 * @return what rdma-topo prints: the graph's properties as a JSON object, with how exact each is
 * @throw InputError if the routing is unknown or does not suit the topology
 */
std::string ReportTopology(const Topology& topology, const std::string& routing = "auto");

} // namespace ns3::rdma

#endif // RDMA_TOPOLOGY_REPORT_H
