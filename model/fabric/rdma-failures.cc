// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-failures.h"

#include "rdma-fabric.h"
#include "rdma-net-device.h"

#include "ns3/rdma-error.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

void
SetUp(std::set<uint32_t>& down, uint32_t part, bool up, size_t count, const std::string& kind)
{
    if (part >= count)
    {
        throw InputError("the fabric has no " + kind + " " + std::to_string(part));
    }
    if (up)
    {
        down.erase(part);
    }
    else
    {
        down.insert(part);
    }
}

} // namespace

void
Failures::SetLinkUp(uint32_t link, bool up, const Time& rerouteDelay)
{
    SetUp(m_downLinks, link, up, m_fabric.GetTopology().GetLinks().size(), "link");
    Apply(rerouteDelay);
}

void
Failures::SetNodeUp(NodeId node, bool up, const Time& rerouteDelay)
{
    SetUp(m_downNodes, node, up, m_fabric.GetTopology().GetNNodes(), "node");
    Apply(rerouteDelay);
}

void
Failures::Apply(const Time& rerouteDelay)
{
    const std::vector<Link>& links = m_fabric.GetTopology().GetLinks();
    std::vector<std::pair<NodeId, PortId>> changed;
    m_working.resize(links.size(), true);
    m_fabric.ApplyChanges();
    m_fabric.GetTimekeeper().ChangeAll([&] {
        for (uint32_t index = 0; index < links.size(); ++index)
        {
            const Link& link = links[index];
            const bool up = !m_downLinks.count(index) && !m_downNodes.count(link.a) &&
                            !m_downNodes.count(link.b);
            if (up == m_working[index])
            {
                continue;
            }
            m_working[index] = up;
            for (const auto& [node, port] : {std::pair(link.a, link.portA), {link.b, link.portB}})
            {
                if (Station& station = m_fabric.GetStation(node); station.IsLocal())
                {
                    station.SetLinkUp(station.GetPort(port), up);
                }
                changed.emplace_back(node, port);
            }
        }
    });
    m_fabric.GetDeadlockMonitor().NoteFailure();
    // Tables can take seconds to compute, so changes at one time share them.
    if (TimeStep(m_reroute.GetTs()) == Simulator::Now() + rerouteDelay)
    {
        m_reroute.Cancel();
    }
    m_reroute = Simulator::Schedule(rerouteDelay, &Fabric::Reroute, &m_fabric, m_working);
    for (const auto& [node, port] : changed)
    {
        m_fabric.GetDevice(node, port)->NotifyLinkChange();
    }
}

} // namespace ns3::rdma
