// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DIRECT_NETWORKS_H
#define RDMA_DIRECT_NETWORKS_H

#include "rdma-binomial-graph.h"
#include "rdma-cube.h"
#include "rdma-fat-cube.h"

namespace ns3::rdma
{

// Each router is a switch. With H hosts, router r is node H + r, and Topology::GetShape gives the
// geometry. Each builder throws InputError for an excessive size.

/// @return a torus, mesh or hypercube with host r on router r
Topology MakeCubeTopology(const Cube& cube, const LinkProperties& link = {});

/// @return a fat cube with host p on router p / m, joined by as many links as it has ports
Topology MakeFatCubeTopology(const FatCube& cube, const LinkProperties& link = {});

/// @return a binomial graph with host r on router r
Topology MakeBinomialTopology(const BinomialGraph& graph, const LinkProperties& link = {});

} // namespace ns3::rdma

#endif // RDMA_DIRECT_NETWORKS_H
