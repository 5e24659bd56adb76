// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PARTITION_H
#define RDMA_PARTITION_H

#include "ns3/rdma-topology.h"

namespace ns3::rdma
{

/// @return the sets of nodes that short links join, which advance together, by their first nodes
std::vector<std::vector<NodeId>> FindGroups(const Topology& topology);

/**
 * Divide @p groups into parts of about equal numbers of ports, with few links between them.
 * @param topology the graph
 * @param groups some or all of those that FindGroups gives
 * @param parts how many to make
 * @return the part of each group
 */
std::vector<uint32_t> DivideGroups(const Topology& topology,
                                   const std::vector<std::vector<NodeId>>& groups,
                                   uint32_t parts);

} // namespace ns3::rdma

#endif // RDMA_PARTITION_H
