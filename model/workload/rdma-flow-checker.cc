// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-checker.h"

#include "ns3/rdma-breadth-first-search.h"
#include "ns3/rdma-error.h"

#include <string>

namespace ns3::rdma
{

FlowChecker::FlowChecker(const Topology& topology)
    : m_topology(topology),
      m_joinsHub(topology.GetNNodes())
{
    // By custom the core has the highest numbers.
    for (NodeId node = topology.GetNNodes(); node-- > 0;)
    {
        if (topology.Forwards(node) && !topology.GetPorts(node).empty())
        {
            m_joinsHub = SearchBothWays(node);
            break;
        }
    }
}

std::vector<bool>
FlowChecker::Search(NodeId origin, bool forwards) const
{
    BreadthFirstSearch search;
    search.Run(m_topology.GetNNodes(), origin, [&](NodeId node, auto reach) {
        if (node != origin && !m_topology.Forwards(node))
        {
            return;
        }
        for (const Adjacency& port : m_topology.GetPorts(node))
        {
            if ((forwards ? port : m_topology.GetPorts(port.peer)[port.peerPort]).outgoing)
            {
                reach(port.peer);
            }
        }
    });
    std::vector<bool> reached(m_topology.GetNNodes());
    for (const NodeId node : search.order)
    {
        reached[node] = true;
    }
    return reached;
}

std::vector<bool>
FlowChecker::SearchBothWays(NodeId origin) const
{
    std::vector<bool> both = Search(origin, true);
    const std::vector<bool> back = Search(origin, false);
    for (size_t node = 0; node < both.size(); ++node)
    {
        both[node] = both[node] && back[node];
    }
    return both;
}

const std::vector<bool>&
FlowChecker::GetPeers(NodeId source)
{
    constexpr uint64_t MOST_REMEMBERED_BITS = 1 << 30;
    if (m_peers.count(source) == 0)
    {
        if (m_peers.size() * m_topology.GetNNodes() > MOST_REMEMBERED_BITS)
        {
            m_peers.clear();
        }
        m_peers[source] = SearchBothWays(source);
    }
    return m_peers[source];
}

void
FlowChecker::CheckHost(NodeId node, const char* role) const
{
    if (node < m_topology.GetNNodes() && m_topology.IsHost(node))
    {
        return;
    }
    throw InputError(std::string("the ") + role + ", node " + std::to_string(node) +
                     (node < m_topology.GetNNodes() ? ", is a switch; flows run between hosts"
                                                    : ", does not exist: the topology has " +
                                                          std::to_string(m_topology.GetNNodes()) +
                                                          " nodes, numbered from 0"));
}

void
FlowChecker::Check(NodeId source, NodeId destination)
{
    CheckHost(source, "source");
    CheckHost(destination, "destination");
    if (source == destination)
    {
        throw InputError("the flow goes from host " + std::to_string(source) + " to itself");
    }
    if ((m_joinsHub[source] && m_joinsHub[destination]) || GetPeers(source)[destination])
    {
        return;
    }
    const std::string from = "host " + std::to_string(source);
    const std::string to = "host " + std::to_string(destination);
    if (Search(source, true)[destination])
    {
        throw InputError(from + " is unreachable from " + to + ", so ACKs have no way back");
    }
    throw InputError(to + " is unreachable from " + from +
                     (m_topology.Forwards(source) ? "" : " (only switches forward)"));
}

void
FlowChecker::CheckAllPairs()
{
    CheckAllPairs(m_topology.GetHosts());
}

void
FlowChecker::CheckAllPairs(const std::vector<NodeId>& hosts)
{
    for (const NodeId source : hosts)
    {
        if (m_joinsHub[source])
        {
            continue;
        }
        for (const NodeId destination : hosts)
        {
            if (destination != source)
            {
                Check(source, destination);
            }
        }
    }
}

} // namespace ns3::rdma
