// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-stub-hops.h"

#include "ns3/rdma-prefetch.h"

namespace ns3::rdma
{

StubHops::StubHops(const Topology& topology,
                   const Backbone& backbone,
                   const std::vector<bool>& linkUp)
{
    std::vector<Hop> up;
    std::vector<Hop> down;
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        m_sources.push_back({backbone.GetVertex(node), NOT_A_STUB});
        m_destinations.push_back(m_sources.back());
        if (!backbone.IsStub(node))
        {
            continue;
        }
        up.clear();
        down.clear();
        const auto& ports = topology.GetPorts(node);
        for (PortId port = 0; port < ports.size(); ++port)
        {
            if (linkUp.empty() || linkUp[ports[port].link])
            {
                up.push_back({port, 0, 0});
                down.push_back({ports[port].peerPort, 0, 0});
            }
        }
        m_sources.back().hops = m_pool.Intern(up);
        m_destinations.back().hops = m_pool.Intern(down);
    }
}

void
StubHops::Prefetch(NodeId at, size_t mostBytes) const
{
    // All switches read it at random. A small one stays cached anyway, but in a large one each line
    // is needed too seldom, so successive switches refresh a part each.
    constexpr size_t PARTS = 4;
    constexpr size_t SMALL_PART = 8192;
    const size_t entries = m_destinations.size() / PARTS;
    if (const size_t bytes = entries * sizeof(End); bytes > SMALL_PART && bytes <= 2 * mostBytes)
    {
        PrefetchBytes(&m_destinations[at % PARTS * entries], bytes);
    }
}

} // namespace ns3::rdma
