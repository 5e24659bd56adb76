// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_VALIANT_ROUTING_H
#define RDMA_VALIANT_ROUTING_H

#include "rdma-detour-routing.h"

namespace ns3::rdma
{

/**
 * Valiant's routing: first to a router chosen by the connection's entropy, then to the destination.
 *
 * Each leg follows a deadlock-free routing on lanes of its own, so the lane tells the leg.
 * A frame that reaches its destination's router on the first leg is delivered.
 */
class ValiantRouting final : public FixedRouting
{
  public:
    /// @throw InputError if no router has a host that hangs on it alone
    ValiantRouting(const Topology& topology, std::unique_ptr<const Routing> leg);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    struct Waypoint
    {
        Backbone::Vertex anchor;
        NodeId host; ///< One of the anchor's, since routings lead only to hosts.
    };

    std::unique_ptr<const Routing> m_leg;
    uint8_t m_legLanes;
    StubHops m_stubs;
    std::vector<uint32_t> m_components; ///< By vertex, an index into m_waypoints.
    std::vector<std::vector<Waypoint>> m_waypoints;
};

} // namespace ns3::rdma

#endif // RDMA_VALIANT_ROUTING_H
