// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-backbone.h"

#include "rdma-graph-algorithms.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <string>

namespace ns3::rdma
{

namespace
{

constexpr uint64_t MAX_TABLE_ENTRIES = 600000000;
constexpr uint64_t MAX_TABLE_WORK = 8000000000;

NodeId
FindAnchor(const Topology& topology, NodeId node)
{
    const auto& ports = topology.GetPorts(node);
    const bool isStub =
        topology.IsHost(node) && !ports.empty() && !topology.IsHost(ports[0].peer) &&
        std::all_of(ports.begin(), ports.end(), [&](const Adjacency& port) {
            return port.peer == ports[0].peer && !topology.GetLinks()[port.link].directed;
        });
    return isStub ? ports[0].peer : node;
}

} // namespace

Backbone::Backbone(const Topology& topology, const std::vector<bool>& linkUp)
{
    NumberVertices(topology);
    m_out.resize(GetNVertices());
    m_in.resize(GetNVertices());
    const Link* previous = nullptr;
    for (Vertex vertex = 0; vertex < GetNVertices(); ++vertex)
    {
        m_forwards.push_back(topology.Forwards(m_nodes[vertex]));
        const auto& ports = topology.GetPorts(m_nodes[vertex]);
        for (PortId port = 0; port < ports.size(); ++port)
        {
            const Adjacency& next = ports[port];
            if (next.outgoing && !IsStub(next.peer) && (linkUp.empty() || linkUp[next.link]))
            {
                m_out[vertex].push_back({m_vertices[next.peer], port, next.link});
                m_in[m_vertices[next.peer]].push_back({vertex, port, next.link});
                const Link& link = topology.GetLinks()[next.link];
                m_uniform =
                    m_uniform &&
                    (!previous || (link.rate == previous->rate && link.delay == previous->delay));
                previous = &link;
            }
        }
    }
}

void
Backbone::NumberVertices(const Topology& topology)
{
    const uint32_t nodes = topology.GetNNodes();
    std::vector<NodeId> anchorOf(nodes);
    std::vector<bool> isAnchor(nodes);
    for (NodeId node = 0; node < nodes; ++node)
    {
        anchorOf[node] = FindAnchor(topology, node);
        if (topology.IsHost(node))
        {
            isAnchor[anchorOf[node]] = true;
        }
        if (anchorOf[node] == node)
        {
            m_nodes.push_back(node);
        }
    }
    std::stable_partition(m_nodes.begin(), m_nodes.end(), [&](NodeId n) { return isAnchor[n]; });
    m_anchors = std::count(isAnchor.begin(), isAnchor.end(), true);

    m_vertices.resize(nodes);
    for (Vertex vertex = 0; vertex < GetNVertices(); ++vertex)
    {
        m_vertices[m_nodes[vertex]] = vertex;
    }
    for (NodeId host : topology.GetHosts())
    {
        m_vertices[host] = m_vertices[anchorOf[host]];
    }
}

void
Backbone::SearchTo(Vertex target, BreadthFirstSearch& search) const
{
    search.Run(GetNVertices(), target, [&](Vertex vertex, auto reach) {
        if (vertex == target || m_forwards[vertex])
        {
            for (const Arc& arc : m_in[vertex])
            {
                reach(arc.peer);
            }
        }
    });
}

std::vector<Backbone::Vertex>
Backbone::FindTransitComponents() const
{
    std::vector<WeightedArc> arcs;
    for (Vertex vertex = 0; vertex < GetNVertices(); ++vertex)
    {
        for (const Arc& arc : m_out[vertex])
        {
            if (Forwards(vertex))
            {
                arcs.push_back({vertex, arc.peer});
            }
        }
    }
    return FindStrongComponents(GetNVertices(), arcs);
}

void
Backbone::CheckTableSize() const
{
    const auto check = [this](uint64_t count, const char* what, uint64_t limit) {
        if (count * m_anchors > limit)
        {
            throw InputError("routing tables for " + std::to_string(m_anchors) +
                             " destinations and " + std::to_string(count) + what +
                             " are too large: the product may be at most " + std::to_string(limit) +
                             ". Use fewer switches, with more hosts on each");
        }
    };
    uint64_t arcs = 0;
    for (const std::vector<Arc>& out : m_out)
    {
        arcs += out.size();
    }
    check(GetNVertices(), " nodes", MAX_TABLE_ENTRIES);
    check(arcs, " ports between them", MAX_TABLE_WORK);
}

} // namespace ns3::rdma
