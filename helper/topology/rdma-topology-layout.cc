// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology-layout.h"

#include "ns3/rdma-dimension-order-routing.h"
#include "ns3/rdma-error.h"

#include <algorithm>
#include <set>
#include <string>

namespace ns3::rdma
{

TopologyLayout::TopologyLayout(const Topology& topology)
    : m_topology(topology),
      m_cube(DimensionOrderRouting::FindCube(topology))
{
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        if (topology.Forwards(node))
        {
            m_routers.push_back(node);
        }
    }
}

const std::vector<Adjacency>&
TopologyLayout::GetPorts(NodeId node) const
{
    if (node >= m_topology.GetNNodes())
    {
        throw InputError("the topology has no node " + std::to_string(node));
    }
    return m_topology.GetPorts(node);
}

std::vector<NodeId>
TopologyLayout::GetPeers(NodeId node, bool routers) const
{
    std::set<NodeId> peers;
    for (const Adjacency& port : GetPorts(node))
    {
        if (port.outgoing && m_topology.Forwards(port.peer) == routers)
        {
            peers.insert(port.peer);
        }
    }
    return {peers.begin(), peers.end()};
}

NodeId
TopologyLayout::GetRouterOf(NodeId node) const
{
    const std::vector<NodeId> routers = GetPeers(node, true);
    if (m_topology.Forwards(node))
    {
        return node;
    }
    if (routers.empty())
    {
        throw InputError("host " + std::to_string(node) + " is joined to no router");
    }
    return routers.front();
}

std::vector<NodeId>
TopologyLayout::GetHostsOf(NodeId router) const
{
    std::vector<NodeId> hosts = GetPeers(router, false);
    return m_topology.IsHost(router) ? std::vector{router} : hosts;
}

std::vector<NodeId>
TopologyLayout::GetNeighbours(NodeId node) const
{
    return GetPeers(GetRouterOf(node), true);
}

std::vector<uint32_t>
TopologyLayout::GetCoordinates(NodeId node) const
{
    const uint32_t place =
        std::lower_bound(m_routers.begin(), m_routers.end(), GetRouterOf(node)) - m_routers.begin();
    return m_cube ? m_cube->GetCoordinates(place) : std::vector{place};
}

NodeId
TopologyLayout::GetRouterAt(const std::vector<uint32_t>& coordinates) const
{
    if (m_cube)
    {
        return m_routers[m_cube->GetRouter(coordinates)];
    }
    if (coordinates.size() != 1 || coordinates[0] >= m_routers.size())
    {
        throw InputError("a router of this topology has one coordinate, below " +
                         std::to_string(m_routers.size()));
    }
    return m_routers[coordinates[0]];
}

} // namespace ns3::rdma
