// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <string>

namespace ns3::rdma
{

namespace
{

void
Check(const LinkProperties& properties)
{
    if (properties.rate < MIN_LINK_RATE || properties.rate > MAX_LINK_RATE)
    {
        throw InputError("a link's rate must be from 1Mbps to 100Tbps, not " +
                         std::to_string(properties.rate) + "bps");
    }
    if (properties.delay < 0 || properties.delay > MAX_LINK_DELAY)
    {
        throw InputError("a link's delay must be from 0 to 10s");
    }
    if (!(properties.loss >= 0 && properties.loss <= 1))
    {
        throw InputError("a link's loss is a probability, from 0 to 1");
    }
}

} // namespace

NodeId
Topology::AddNode(bool isHost)
{
    if (GetNNodes() == MAX_NODES)
    {
        throw InputError("a topology has at most " + std::to_string(MAX_NODES) + " nodes");
    }
    m_ports.emplace_back();
    m_isHost.push_back(isHost);
    return GetNNodes() - 1;
}

NodeId
Topology::AddHost()
{
    return m_hosts.emplace_back(AddNode(true));
}

NodeId
Topology::AddSwitch()
{
    return AddNode(false);
}

uint32_t
Topology::AddLink(NodeId a, NodeId b, const LinkProperties& properties, bool directed)
{
    if (std::max(a, b) >= GetNNodes())
    {
        throw InputError("node " + std::to_string(std::max(a, b)) +
                         " does not exist: the topology has " + std::to_string(GetNNodes()) +
                         " nodes, numbered from 0");
    }
    if (a == b)
    {
        throw InputError("the link joins node " + std::to_string(a) + " to itself");
    }
    Check(properties);
    if (m_links.size() == MAX_LINKS)
    {
        throw InputError("a topology has at most " + std::to_string(MAX_LINKS) + " links");
    }
    m_shape = nullptr;
    const uint32_t index = m_links.size();
    const PortId portA = m_ports[a].size();
    const PortId portB = m_ports[b].size();
    m_links.push_back({properties, a, b, portA, portB, directed});
    m_ports[a].push_back({b, portB, index, true});
    m_ports[b].push_back({a, portA, index, !directed});
    return index;
}

void
Topology::SetLinkProperties(uint32_t link, const LinkProperties& properties)
{
    Check(properties);
    static_cast<LinkProperties&>(m_links[link]) = properties;
}

} // namespace ns3::rdma
