// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ROUTER_GRAPH_H
#define RDMA_ROUTER_GRAPH_H

#include "rdma-breadth-first-search.h"
#include "rdma-graph-algorithms.h"
#include "rdma-topology.h"

#include <optional>

namespace ns3::rdma
{

/// How far a figure can be trusted.
enum class Exactness
{
    EXACT,
    UPPER_BOUND,
    LOWER_BOUND,
    SAMPLED,
};

/// A property of a graph. It has no value where the graph does not define it.
template <typename T>
struct GraphFigure
{
    std::optional<T> value;
    Exactness exactness{Exactness::EXACT};
};

/// The nodes that forward and the links between them, numbered from 0 in the order of the nodes.
class RouterGraph
{
  public:
    static constexpr uint32_t UNREACHED = BreadthFirstSearch::UNREACHED;

    /// @param topology must outlive the graph
    explicit RouterGraph(const Topology& topology);

    const Topology& GetTopology() const
    {
        return m_topology;
    }

    uint32_t GetNRouters() const
    {
        return m_out.size();
    }

    /// @return each link once, whether it is directed or not
    const std::vector<WeightedArc>& GetLinks() const
    {
        return m_links;
    }

    /// @return each usable direction of each link
    const std::vector<WeightedArc>& GetArcs() const
    {
        return m_arcs;
    }

    /// @return the routers one hop on from @p router, ascending and each once
    const std::vector<uint32_t>& GetOut(uint32_t router) const
    {
        return m_out[router];
    }

    /// @return the routers one hop before @p router, ascending and each once
    const std::vector<uint32_t>& GetIn(uint32_t router) const
    {
        return m_in[router];
    }

    /// @return the links that leave each router, counting parallel ones
    std::vector<uint32_t> GetDegrees() const;

    /// @return whether @p router is a host or is linked to one
    bool HasHost(uint32_t router) const
    {
        return m_hasHost[router];
    }

    bool IsDirected() const
    {
        return m_arcs.size() != 2 * m_links.size();
    }

    /// @return whether every router has a path to every other
    bool IsConnected() const;

    /// @return whether its shape shows that the graph looks the same from every router
    bool IsTransitive() const;

    /// @return the hops from @p source to each router without the @p failed ones, or UNREACHED
    std::vector<uint32_t> GetDistances(uint32_t source,
                                       const std::vector<uint32_t>& failed = {}) const;

  private:
    const Topology& m_topology;
    std::vector<WeightedArc> m_links;
    std::vector<WeightedArc> m_arcs;
    std::vector<std::vector<uint32_t>> m_out;
    std::vector<std::vector<uint32_t>> m_in;
    std::vector<bool> m_hasHost;
};

} // namespace ns3::rdma

#endif // RDMA_ROUTER_GRAPH_H
