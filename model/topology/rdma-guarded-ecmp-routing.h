// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUARDED_ECMP_ROUTING_H
#define RDMA_GUARDED_ECMP_ROUTING_H

#include "rdma-layered-routing.h"
#include "rdma-shortest-path-routing.h"

namespace ns3::rdma
{

/**
 * Equal-cost multipath for as long as it has no cycle of waits, and otherwise up-down routing.
 * So a Clos fabric needs one lane, and survives failures that bend its shortest paths.
 */
class GuardedEcmpRouting final : public Routing
{
  public:
    /// @return the routing, or null if equal-cost multipath can deadlock the intact @p topology
    static std::unique_ptr<GuardedEcmpRouting> TryToMake(const Topology& topology);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    void Prefetch(NodeId at, size_t mostBytes) const override;
    void Reroute(const std::vector<bool>& linkUp) override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    explicit GuardedEcmpRouting(const Topology& topology);

    std::unique_ptr<LayeredRouting> m_upDown; ///< Null while it is not needed.
    ShortestPathRouting m_ecmp;
    const Topology& m_topology;
    uint8_t m_lanes;
};

} // namespace ns3::rdma

#endif // RDMA_GUARDED_ECMP_ROUTING_H
