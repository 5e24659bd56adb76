// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-shortest-path-routing.h"

namespace ns3::rdma
{

ShortestPathRouting::ShortestPathRouting(const Topology& topology)
    : m_topology(topology)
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

void
ShortestPathRouting::Reroute(const std::vector<bool>& linkUp)
{
    const Backbone backbone(m_topology, linkUp);
    backbone.CheckTableSize(1);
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
                hops.emplace_back().port = arc.port;
            });
            m_table[at * m_anchors + to] = m_pool.Intern(hops);
        }
    }
}

} // namespace ns3::rdma
