// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-shortest-path-routing.h"

#include "ns3/rdma-prefetch.h"

#include <algorithm>
#include <array>

namespace ns3::rdma
{

namespace
{

/// Fill @p hops with those that start a shortest path from @p at, if there is one.
void
ListHops(const Backbone& backbone,
         Backbone::Vertex at,
         const std::vector<uint32_t>& distance,
         uint8_t lane,
         std::vector<Hop>& hops)
{
    hops.clear();
    if (distance[at] != 0 && distance[at] != BreadthFirstSearch::UNREACHED)
    {
        backbone.ForEachNearer(at, distance, [&](const Backbone::Arc& arc) {
            Hop& hop = hops.emplace_back();
            hop.port = arc.port;
            hop.lane = lane;
        });
    }
}

} // namespace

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
ShortestPathRouting::Prefetch(NodeId at, size_t mostBytes) const
{
    m_stubs.Prefetch(at, mostBytes);
    if (const size_t bytes = m_anchors * sizeof(HopPool::Id); bytes <= mostBytes)
    {
        PrefetchBytes(m_table.data() + m_stubs.GetVertex(at) * m_anchors, bytes);
    }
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

    // A cache line of each row at a time, since the table is far larger than the cache.
    std::array<BreadthFirstSearch, 16> searches;
    std::vector<Hop> hops;
    for (Backbone::Vertex first = 0; first < m_anchors; first += searches.size())
    {
        const size_t count = std::min(searches.size(), m_anchors - first);
        for (size_t i = 0; i < count; ++i)
        {
            backbone.SearchTo(first + i, searches[i]);
        }
        for (Backbone::Vertex at = 0; at < backbone.GetNVertices(); ++at)
        {
            for (size_t i = 0; i < count; ++i)
            {
                ListHops(backbone, at, searches[i].distance, m_lane, hops);
                m_table[at * m_anchors + first + i] = m_pool.Intern(hops);
            }
        }
    }
}

} // namespace ns3::rdma
