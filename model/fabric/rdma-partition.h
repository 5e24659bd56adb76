// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PARTITION_H
#define RDMA_PARTITION_H

#include "ns3/rdma-topology.h"

namespace ns3::rdma
{

/// How a topology's nodes are divided for advancing.
struct Partition
{
    std::vector<std::vector<NodeId>> groups; ///< Nodes joined by short links, by their first node.
    std::vector<uint32_t> shardOfGroup;
};

/**
 * @param topology the graph
 * @param shortDelay links with less delay than this stay within a group
 * @param shards how many parts to make, of about equal numbers of ports and with few links between
 */
Partition MakePartition(const Topology& topology, Picoseconds shortDelay, uint32_t shards);

} // namespace ns3::rdma

#endif // RDMA_PARTITION_H
