// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SHORTEST_PATH_ROUTING_H
#define RDMA_SHORTEST_PATH_ROUTING_H

#include "rdma-stub-hops.h"

namespace ns3::rdma
{

/**
 * Equal-cost multipath: every next hop that lies on a path of the fewest links, on lane 0.
 * With PFC it can deadlock, though not on an intact Clos fabric.
 */
class ShortestPathRouting final : public Routing
{
  public:
    /**
     * @param topology the graph
     * @param lane to use instead of lane 0, except on the links of single-homed hosts
     * @throw InputError if the tables would be too large
     */
    explicit ShortestPathRouting(const Topology& topology, uint8_t lane = 0);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    void Prefetch(NodeId at, size_t mostBytes) const override;
    void Reroute(const std::vector<bool>& linkUp) override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    const Topology& m_topology;
    uint8_t m_lane;
    StubHops m_stubs;
    size_t m_anchors{0};
    std::vector<HopPool::Id> m_table; ///< A row for each vertex and a column for each anchor.
    HopPool m_pool;
};

} // namespace ns3::rdma

#endif // RDMA_SHORTEST_PATH_ROUTING_H
