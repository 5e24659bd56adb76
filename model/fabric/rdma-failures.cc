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
    std::vector<bool> working;
    std::vector<Port*> changed;
    m_fabric.ApplyChanges();
    m_fabric.GetTimekeeper().ChangeAll([&] {
        for (const Link& link : m_fabric.GetTopology().GetLinks())
        {
            const bool up = !m_downLinks.count(working.size()) && !m_downNodes.count(link.a) &&
                            !m_downNodes.count(link.b);
            working.push_back(up);
            Port& a = m_fabric.GetStation(link.a).GetPort(link.portA);
            if (up != (a.upSince != NEVER))
            {
                for (Port* port : {&a, a.peer})
                {
                    port->station->SetLinkUp(*port, up);
                    changed.push_back(port);
                }
            }
        }
    });
    // Tables can take seconds to compute, so changes at one time share them.
    if (TimeStep(m_reroute.GetTs()) == Simulator::Now() + rerouteDelay)
    {
        m_reroute.Cancel();
    }
    m_reroute = Simulator::Schedule(rerouteDelay, &Fabric::Reroute, &m_fabric, working);
    for (const Port* port : changed)
    {
        m_fabric.GetDevice(port->station->GetId(), port->id)->NotifyLinkChange();
    }
}

} // namespace ns3::rdma
