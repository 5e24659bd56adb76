// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-detour-routing.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <string>

namespace ns3::rdma
{

void
FixedRouting::Reroute(const std::vector<bool>& /* linkUp */)
{
    throw std::logic_error("this routing cannot avoid failures: wrap it in a DetourRouting");
}

DetourRouting::DetourRouting(const Topology& topology, std::unique_ptr<const Routing> usual)
    : m_usual(std::move(usual)),
      m_topology(topology),
      m_usualLanes(m_usual->GetNLanes()),
      m_lanes(m_usualLanes + TurnOrder::GetLeastLanes(topology))
{
    if (m_lanes > MAX_LANES)
    {
        throw InputError("the routing and its detours would take " + std::to_string(m_lanes) +
                         " lanes, and there are " + std::to_string(MAX_LANES));
    }
}

Hops
DetourRouting::GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return m_detours ? GetHopsAfterFailure(query, scratch) : m_usual->GetHops(query, scratch);
}

Hops
DetourRouting::GetHopsAfterFailure(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return m_stubs.Route(query, [&](Backbone::Vertex, Backbone::Vertex) {
        if (query.lane >= m_usualLanes)
        {
            const RouteQuery onward = query.On(query.lane - m_usualLanes, query.state);
            return RaiseLanes(m_detours->GetHops(onward, scratch), m_usualLanes, scratch);
        }
        RaiseLanes(m_usual->GetHops(query, scratch), 0, scratch);
        const auto leadsNowhere = [&](const Hop& hop) {
            const Adjacency& port = m_topology.GetPorts(query.at)[hop.port];
            return !m_linkUp[port.link] || !m_detours->Reaches(port.peer, query.destination);
        };
        scratch.erase(std::remove_if(scratch.begin(), scratch.end(), leadsNowhere), scratch.end());
        return scratch.empty()
                   ? RaiseLanes(m_detours->GetHops(query.On(0, 0), scratch), m_usualLanes, scratch)
                   : Hops::Of(scratch);
    });
}

void
DetourRouting::Reroute(const std::vector<bool>& linkUp)
{
    if (m_detours)
    {
        m_detours->Reroute(linkUp);
    }
    else
    {
        m_detours = std::make_unique<LayeredRouting>(m_topology, linkUp);
    }
    m_linkUp = linkUp;
    m_linkUp.resize(m_topology.GetLinks().size(), true);
    m_stubs = StubHops(m_topology, Backbone(m_topology), linkUp);
}

void
DetourRouting::CheckReroutable() const
{
    Backbone(m_topology).CheckTableSize();
}

uint8_t
DetourRouting::GetNLanes() const
{
    return m_lanes;
}

RoutingTraits
DetourRouting::GetTraits() const
{
    return m_usual->GetTraits();
}

} // namespace ns3::rdma
