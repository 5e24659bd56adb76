// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOPOLOGY_EXPORT_H
#define RDMA_TOPOLOGY_EXPORT_H

#include "ns3/rdma-topology.h"

#include <string>

namespace ns3::rdma
{

// Each writes every node and link under its own number, and throws InputError if it cannot.

/// Write a Graphviz graph, with hosts as ellipses and switches as boxes.
void WriteGraphviz(const Topology& topology, const std::string& path);

/// Write GraphML. If any link is directed the whole graph is, and each other link is two edges.
void WriteGraphMl(const Topology& topology, const std::string& path);

/// Write the HPCC simulator's topology format, which cannot hold directed links.
void WriteHpccTopology(const Topology& topology, const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_TOPOLOGY_EXPORT_H
