// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-shortest-path-routing.h"

namespace ns3::rdma
{

ShortestPathRouting::ShortestPathRouting(const Topology& topology, uint8_t lane)
    : m_topology(topology),
      m_lane(lane)
{
    Reroute({});
}

Hops
ShortestPathRouting::GetHops(const RouteQuery& query, std::vector<Hop>& /* scratch */) const
{
    return m_stubs.Route(query, [this](Backbone::Vertex at, Backbone::Vertex to) {
        return m_pool.Get(m_table[at * m_anchors + to]);
    });
}

uint8_t
ShortestPathRouting::GetNLanes() const
{
    return m_lane + 1;
}

RoutingTraits
ShortestPathRouting::GetTraits() const
{
    return {/* minimal */ true, /* deadlockFree */ false, /* byAnchor */ true};
}

void
ShortestPathRouting::Reroute(const std::vector<bool>& linkUp)
{
    const Backbone backbone(m_topology, linkUp);
    backbone.CheckTableSize();
    m_stubs = StubHops(m_topology, backbone, linkUp);
    m_anchors = backbone.GetNAnchors();
    m_table.assign(backbone.GetNVertices() * m_anchors, HopPool::NONE);
    m_pool = {};

    Backbone::Search search;
    std::vector<Hop> hops;
    for (Backbone::Vertex to = 0; to < m_anchors; ++to)
    {
        backbone.SearchTo(to, search);
        for (size_t i = 1; i < search.order.size(); ++i)
        {
            const Backbone::Vertex at = search.order[i];
            hops.clear();
            backbone.ForEachNearer(at, search.distance, [&](const Backbone::Arc& arc) {
                Hop& hop = hops.emplace_back();
                hop.port = arc.port;
                hop.lane = m_lane;
            });
            m_table[at * m_anchors + to] = m_pool.Intern(hops);
        }
    }
}

} // namespace ns3::rdma
