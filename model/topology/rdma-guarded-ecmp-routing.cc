// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guarded-ecmp-routing.h"

#include "rdma-dependency-check.h"

namespace ns3::rdma
{

GuardedEcmpRouting::GuardedEcmpRouting(const Topology& topology)
    : m_ecmp(topology),
      m_topology(topology),
      m_lanes(TurnOrder::GetLeastLanes(topology))
{
}

std::unique_ptr<GuardedEcmpRouting>
GuardedEcmpRouting::TryToMake(const Topology& topology)
{
    std::unique_ptr<GuardedEcmpRouting> routing(new GuardedEcmpRouting(topology));
    return WalkDependencies(topology, routing->m_ecmp) ? nullptr : std::move(routing);
}

Hops
GuardedEcmpRouting::GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return m_upDown ? m_upDown->GetHops(query, scratch) : m_ecmp.GetHops(query, scratch);
}

void
GuardedEcmpRouting::Prefetch(NodeId at, size_t mostBytes) const
{
    m_ecmp.Prefetch(at, mostBytes);
}

void
GuardedEcmpRouting::Reroute(const std::vector<bool>& linkUp)
{
    m_ecmp.Reroute(linkUp);
    if (!WalkDependencies(m_topology, m_ecmp))
    {
        m_upDown.reset();
    }
    else if (m_upDown)
    {
        m_upDown->Reroute(linkUp);
    }
    else
    {
        m_upDown = std::make_unique<LayeredRouting>(m_topology, linkUp);
    }
}

uint8_t
GuardedEcmpRouting::GetNLanes() const
{
    return m_lanes;
}

RoutingTraits
GuardedEcmpRouting::GetTraits() const
{
    return {/* minimal */ true, /* deadlockFree */ true, /* byAnchor */ true};
}

} // namespace ns3::rdma
