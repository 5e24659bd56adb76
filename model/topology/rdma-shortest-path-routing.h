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
    /// @throw InputError if the tables would be too large
    explicit ShortestPathRouting(const Topology& topology);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    void Reroute(const std::vector<bool>& linkUp) override;

  private:
    const Topology& m_topology;
    StubHops m_stubs;
    size_t m_anchors{0};
    std::vector<HopPool::Id> m_table; ///< A row for each vertex and a column for each anchor.
    HopPool m_pool;
};

} // namespace ns3::rdma

#endif // RDMA_SHORTEST_PATH_ROUTING_H
