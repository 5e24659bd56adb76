// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GRAPH_FIGURES_H
#define RDMA_GRAPH_FIGURES_H

#include "rdma-router-graph.h"

namespace ns3::rdma
{

// Each measurement is exact if that takes a few seconds at most, and otherwise says what it is.
// Samples are the same in every run.

/// Hops between distinct routers. Neither has a value unless the graph is connected.
struct DistanceFigures
{
    GraphFigure<uint64_t> diameter;
    GraphFigure<double> mean;
};

DistanceFigures MeasureDistances(const RouterGraph& graph);

/// @return the fewest routers whose failure parts the rest, or leaves only one
GraphFigure<uint64_t> MeasureNodeConnectivity(const RouterGraph& graph);

/// @return the fewest links whose failure parts the routers
GraphFigure<uint64_t> MeasureLinkConnectivity(const RouterGraph& graph);

/// @return what @p diameter can grow to when one router fewer than @p nodeConnectivity fail
GraphFigure<uint64_t> MeasureFaultDiameter(const RouterGraph& graph,
                                           const GraphFigure<uint64_t>& nodeConnectivity,
                                           const GraphFigure<uint64_t>& diameter);

/// @return the fewest links between two halves of the routers with hosts, the others on either side
GraphFigure<uint64_t> MeasureBisection(const RouterGraph& graph);

} // namespace ns3::rdma

#endif // RDMA_GRAPH_FIGURES_H
