// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-adaptive-routing.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

/// Set in Hop::state on escape hops, to tell such frames from new ones, which are also on lane 0.
constexpr uint8_t ESCAPED = 0x80;

} // namespace

AdaptiveRouting::AdaptiveRouting(const Topology& topology, std::unique_ptr<Routing> escape)
    : m_escape(std::move(escape)),
      m_adaptiveLane(m_escape->GetNLanes()),
      m_shortest(topology, m_adaptiveLane),
      m_mayReturn(m_escape->GetTraits().minimal)
{
}

Hops
AdaptiveRouting::GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return (query.state & ESCAPED) && !m_mayReturn ? GetEscapeHops(query, scratch)
                                                   : m_shortest.GetHops(query, scratch);
}

Hops
AdaptiveRouting::GetEscapeHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    const RouteQuery escaping = query.lane == m_adaptiveLane
                                    ? query.On(0, 0)
                                    : query.On(query.lane, query.state & ~ESCAPED);
    RaiseLanes(m_escape->GetHops(escaping, scratch), 0, scratch);
    for (Hop& hop : scratch)
    {
        hop.state |= ESCAPED;
    }
    return Hops::Of(scratch);
}

bool
AdaptiveRouting::IsAdaptiveLane(uint8_t lane) const
{
    return lane == m_adaptiveLane;
}

void
AdaptiveRouting::Prefetch(NodeId at, size_t mostBytes) const
{
    m_shortest.Prefetch(at, mostBytes);
}

void
AdaptiveRouting::Reroute(const std::vector<bool>& linkUp)
{
    m_escape->Reroute(linkUp);
    m_shortest.Reroute(linkUp);
    m_mayReturn = m_escape->GetTraits().minimal &&
                  std::find(linkUp.begin(), linkUp.end(), false) == linkUp.end();
}

uint8_t
AdaptiveRouting::GetNLanes() const
{
    return m_adaptiveLane + 1;
}

RoutingTraits
AdaptiveRouting::GetTraits() const
{
    return m_escape->GetTraits();
}

} // namespace ns3::rdma
