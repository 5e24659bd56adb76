// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GRAPH_ALGORITHMS_H
#define RDMA_GRAPH_ALGORITHMS_H

#include <cstdint>
#include <memory>
#include <vector>

namespace ns3::rdma
{

// The algorithms taken from Boost Graph, behind plain types so that one file compiles them.

/// An edge of a directed graph whose vertices are numbered from 0.
struct WeightedArc
{
    uint32_t from;
    uint32_t to;
    int64_t weight{1}; ///< A length or a capacity, not negative.
};

/// @return for each vertex, the lowest vertex of its strongly connected component
std::vector<uint32_t> FindStrongComponents(uint32_t vertices, const std::vector<WeightedArc>& arcs);

/// How the weights along a path make its cost.
enum class PathCost
{
    SUM,
    LARGEST,
};

/// @return the least cost from @p source to each vertex, or INT64_MAX where there is no path
std::vector<int64_t> FindLeastCosts(uint32_t vertices,
                                    const std::vector<WeightedArc>& arcs,
                                    uint32_t source,
                                    PathCost cost);

/// Maximum flows through one graph.
class FlowNetwork
{
  public:
    FlowNetwork(uint32_t vertices, const std::vector<WeightedArc>& arcs);
    ~FlowNetwork();

    int64_t GetMaxFlow(uint32_t source, uint32_t sink);

  private:
    struct Graph;
    std::unique_ptr<Graph> m_graph;
};

} // namespace ns3::rdma

#endif // RDMA_GRAPH_ALGORITHMS_H
