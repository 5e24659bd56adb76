// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-detour-bound.h"

#include "ns3/rdma-limits.h"

#include <algorithm>

namespace ns3::rdma
{

DetourBound::DetourBound(const Topology& topology, const Backbone& backbone)
    : m_vertices(backbone.GetNVertices()),
      m_rows(backbone.GetNAnchors())
{
    for (Backbone::Vertex vertex = 0; vertex < m_vertices; ++vertex)
    {
        // Frames leave a host that does not forward from a copy of it, which none can enter.
        const uint32_t from = backbone.Forwards(vertex) ? vertex : m_vertices + vertex;
        m_delays.push_back({m_vertices + vertex, vertex, 0});
        m_shortfalls.push_back(m_delays.back());
        for (const Backbone::Arc& arc : backbone.GetOut(vertex))
        {
            const Link& link = topology.GetLinks()[arc.link];
            m_delays.push_back({from, arc.peer, link.delay});
            m_shortfalls.push_back(
                {from, arc.peer, static_cast<int64_t>(MAX_LINK_RATE - link.rate)});
            m_fastest = std::max(m_fastest, link.rate);
        }
    }
}

DetourBound::Limits
DetourBound::GetLimits(Backbone::Vertex from, Backbone::Vertex to)
{
    std::vector<Limits>& row = m_rows[from];
    if (row.empty())
    {
        const uint32_t source = m_vertices + from;
        const auto delays = FindLeastCosts(2 * m_vertices, m_delays, source, PathCost::SUM);
        const auto shortfalls =
            FindLeastCosts(2 * m_vertices, m_shortfalls, source, PathCost::LARGEST);
        for (Backbone::Vertex anchor = 0; anchor < m_rows.size(); ++anchor)
        {
            row.push_back({delays[anchor], MAX_LINK_RATE - shortfalls[anchor]});
        }
    }
    return row[to];
}

} // namespace ns3::rdma
