// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-valiant-routing.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-hash.h"

#include <algorithm>

namespace ns3::rdma
{

ValiantRouting::ValiantRouting(const Topology& topology, std::unique_ptr<const Routing> leg)
    : m_leg(std::move(leg)),
      m_legLanes(m_leg->GetNLanes())
{
    const Backbone backbone(topology);
    m_stubs = StubHops(topology, backbone);
    m_components = backbone.FindTransitComponents();
    m_waypoints.resize(backbone.GetNVertices());
    std::vector<bool> listed(backbone.GetNAnchors());
    for (NodeId host : topology.GetHosts())
    {
        const Backbone::Vertex anchor = backbone.GetVertex(host);
        if (backbone.Forwards(anchor) && !listed[anchor])
        {
            listed[anchor] = true;
            m_waypoints[m_components[anchor]].push_back({anchor, host});
        }
    }
    if (std::find(listed.begin(), listed.end(), true) == listed.end())
    {
        throw InputError("Valiant's routing goes by way of switches with single-homed hosts, and "
                         "this topology has none: use the routing 'auto'");
    }
}

Hops
ValiantRouting::GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return m_stubs.Route(query, [&](Backbone::Vertex at, Backbone::Vertex) {
        if (query.lane >= m_legLanes)
        {
            const RouteQuery onward = query.On(query.lane - m_legLanes, query.state);
            return RaiseLanes(m_leg->GetHops(onward, scratch), m_legLanes, scratch);
        }
        // A waypoint in the frame's own component can be reached, and loses it no destination.
        const std::vector<Waypoint>& waypoints = m_waypoints[m_components[at]];
        if (waypoints.empty())
        {
            return m_leg->GetHops(query, scratch);
        }
        // Scrambled again, because the switch picks among parallel links by the same entropy.
        const Waypoint via = waypoints[Pick(Scramble(query.entropy), waypoints.size())];
        const Hops direct = m_leg->GetHops(query.On(0, 0), scratch);
        if (via.anchor == at || direct.count == 0)
        {
            return RaiseLanes(direct, m_legLanes, scratch);
        }
        RouteQuery outward = query;
        outward.destination = via.host;
        return m_leg->GetHops(outward, scratch);
    });
}

uint8_t
ValiantRouting::GetNLanes() const
{
    return 2 * m_legLanes;
}

RoutingTraits
ValiantRouting::GetTraits() const
{
    return {/* minimal */ false, m_leg->GetTraits().deadlockFree, /* byAnchor */ false};
}

} // namespace ns3::rdma
