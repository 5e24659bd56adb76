// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LAYERED_ROUTING_H
#define RDMA_LAYERED_ROUTING_H

#include "rdma-stub-hops.h"
#include "rdma-turn-order.h"

namespace ns3::rdma
{

/**
 * Deadlock-free routing on any graph: all the shortest of the paths that climb a TurnOrder within
 * the lanes at hand. With one lane it is up-down routing. With enough it offers every shortest
 * path.
 */
class LayeredRouting final : public Routing
{
  public:
    /**
     * @param topology the graph
     * @param maxLanes it takes fewer if they allow every shortest path
     * @throw InputError if the graph needs more, or if the tables would be too large
     */
    LayeredRouting(const Topology& topology, uint8_t maxLanes);

    /// Start with only the links of @p linkUp, and the fewest lanes that can join any graph.
    LayeredRouting(const Topology& topology, const std::vector<bool>& linkUp);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    void Reroute(const std::vector<bool>& linkUp) override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

    /// @return whether there is a way from @p node, which may be @p destination, to that host
    bool Reaches(NodeId node, NodeId destination) const;

  private:
    /// @return whether the routes from every vertex are minimal
    bool FillTable(const Backbone& backbone);

    const Topology& m_topology;
    TurnOrder m_order;
    uint8_t m_lanes;
    bool m_minimal{false};
    StubHops m_stubs;
    size_t m_anchors{0};
    std::vector<HopPool::Id> m_table; ///< A row for each vertex and a column for each anchor.
    HopPool m_offers;
};

} // namespace ns3::rdma

#endif // RDMA_LAYERED_ROUTING_H
