// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ADAPTIVE_ROUTING_H
#define RDMA_ADAPTIVE_ROUTING_H

#include "rdma-shortest-path-routing.h"

namespace ns3::rdma
{

/**
 * Minimal fully adaptive routing after Duato: any shortest path on one adaptive lane, with a
 * deadlock-free routing on the lanes below it as the escape.
 */
class AdaptiveRouting final : public Routing
{
  public:
    /**
     * @param topology the graph
     * @param escape must leave a lane free, and be safe for frames that start at any switch on a
     *        shortest path
     */
    AdaptiveRouting(const Topology& topology, std::unique_ptr<Routing> escape);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    Hops GetEscapeHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    bool IsAdaptiveLane(uint8_t lane) const override;
    void Prefetch(NodeId at, size_t mostBytes) const override;
    void Reroute(const std::vector<bool>& linkUp) override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    std::unique_ptr<Routing> m_escape;
    uint8_t m_adaptiveLane;
    ShortestPathRouting m_shortest;
    /// Whether a frame may leave the escape lanes. If they made detours, it could circle for ever.
    bool m_mayReturn;
};

} // namespace ns3::rdma

#endif // RDMA_ADAPTIVE_ROUTING_H
