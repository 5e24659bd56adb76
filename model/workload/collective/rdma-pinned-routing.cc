// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-pinned-routing.h"

#include "ns3/rdma-error.h"

#include <string>

namespace ns3::rdma
{

PinnedRouting::PinnedRouting(const Topology& topology,
                             std::unique_ptr<Routing> usual,
                             std::shared_ptr<const PinnedPaths> paths)
    : m_topology(topology),
      m_usual(std::move(usual)),
      m_paths(std::move(paths)),
      m_broken(m_paths->GetNPaths()),
      m_usualLanes(m_usual->GetNLanes())
{
    CheckUsual(*m_usual);
}

void
PinnedRouting::CheckUsual(const Routing& usual)
{
    if (dynamic_cast<const PinnedRouting*>(&usual))
    {
        throw InputError("a fabric runs one schedule, since each counts on having the links to "
                         "itself: use repeat= to run one several times");
    }
    if (usual.GetNLanes() + OWN_LANES > MAX_LANES)
    {
        throw InputError("a schedule's paths take 2 lanes, and the routing takes " +
                         std::to_string(usual.GetNLanes()) + " of the " +
                         std::to_string(MAX_LANES) + ": use another routing, such as auto");
    }
}

RouteQuery
PinnedRouting::ForUsual(const RouteQuery& query) const
{
    return query.lane < m_usualLanes ? query : query.On(0, 0);
}

Hops
PinnedRouting::GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    if (query.lane >= m_usualLanes || query.at == query.source)
    {
        const auto way = m_paths->Find(query.entropy, query.source, query.destination);
        if (way && !m_broken[way->path])
        {
            const Link& link = m_topology.GetLinks()[m_paths->GetLink(*way, query.state)];
            scratch.assign(1,
                           {link.a == query.at ? link.portA : link.portB,
                            static_cast<uint8_t>(m_usualLanes + way->back),
                            static_cast<uint8_t>(query.state + 1)});
            return Hops::Of(scratch);
        }
    }
    return m_usual->GetHops(ForUsual(query), scratch);
}

Hops
PinnedRouting::GetEscapeHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return m_usual->GetEscapeHops(ForUsual(query), scratch);
}

bool
PinnedRouting::IsAdaptiveLane(uint8_t lane) const
{
    return lane < m_usualLanes && m_usual->IsAdaptiveLane(lane);
}

void
PinnedRouting::Reroute(const std::vector<bool>& linkUp)
{
    m_usual->Reroute(linkUp);
    for (uint32_t path = 0; path < m_paths->GetNPaths(); ++path)
    {
        bool broken = false;
        for (uint32_t hop = 0; hop < m_paths->GetNLinks(path); ++hop)
        {
            const uint32_t link = m_paths->GetLink({path, false}, hop);
            broken |= link < linkUp.size() && !linkUp[link];
        }
        m_broken[path] = broken;
    }
}

void
PinnedRouting::CheckReroutable() const
{
    m_usual->CheckReroutable();
}

uint8_t
PinnedRouting::GetNLanes() const
{
    return m_usualLanes + OWN_LANES;
}

RoutingTraits
PinnedRouting::GetTraits() const
{
    return {/* minimal */ false, m_usual->GetTraits().deadlockFree, /* byAnchor */ false};
}

} // namespace ns3::rdma
