// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-router-graph.h"

#include "rdma-binomial-graph.h"
#include "rdma-cube.h"
#include "rdma-fat-cube.h"

#include <algorithm>

namespace ns3::rdma
{

RouterGraph::RouterGraph(const Topology& topology)
    : m_topology(topology)
{
    std::vector<uint32_t> routerOf(topology.GetNNodes(), UNREACHED);
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        if (topology.Forwards(node))
        {
            const auto& ports = topology.GetPorts(node);
            const auto isToHost = [&](const Adjacency& port) { return topology.IsHost(port.peer); };
            routerOf[node] = m_hasHost.size();
            m_hasHost.push_back(topology.IsHost(node) ||
                                std::any_of(ports.begin(), ports.end(), isToHost));
        }
    }
    for (const Link& link : topology.GetLinks())
    {
        if (topology.Forwards(link.a) && topology.Forwards(link.b))
        {
            m_links.push_back({routerOf[link.a], routerOf[link.b]});
            m_arcs.push_back(m_links.back());
            if (!link.directed)
            {
                m_arcs.push_back({routerOf[link.b], routerOf[link.a]});
            }
        }
    }
    m_out.resize(m_hasHost.size());
    m_in.resize(m_hasHost.size());
    for (const WeightedArc& arc : m_arcs)
    {
        m_out[arc.from].push_back(arc.to);
        m_in[arc.to].push_back(arc.from);
    }
    for (auto* lists : {&m_out, &m_in})
    {
        for (std::vector<uint32_t>& list : *lists)
        {
            std::sort(list.begin(), list.end());
            list.erase(std::unique(list.begin(), list.end()), list.end());
        }
    }
}

std::vector<uint32_t>
RouterGraph::GetDegrees() const
{
    std::vector<uint32_t> degrees(GetNRouters());
    for (const WeightedArc& arc : m_arcs)
    {
        ++degrees[arc.from];
    }
    return degrees;
}

bool
RouterGraph::IsConnected() const
{
    const auto components = FindStrongComponents(GetNRouters(), m_arcs);
    return std::all_of(components.begin(), components.end(), [](uint32_t c) { return c == 0; });
}

bool
RouterGraph::IsTransitive() const
{
    if (const auto* cube = m_topology.GetShape<Cube>())
    {
        return cube->GetWiring() != Cube::Wiring::MESH ||
               cube->GetNRouters() == 1U << cube->GetNDimensions();
    }
    return m_topology.GetShape<FatCube>() || m_topology.GetShape<BinomialGraph>();
}

std::vector<uint32_t>
RouterGraph::GetDistances(uint32_t source, const std::vector<uint32_t>& failed) const
{
    std::vector<bool> hasFailed(GetNRouters());
    for (uint32_t router : failed)
    {
        hasFailed[router] = true;
    }
    BreadthFirstSearch search;
    search.Run(GetNRouters(), source, [&](uint32_t router, auto reach) {
        if (!hasFailed[router])
        {
            std::for_each(m_out[router].begin(), m_out[router].end(), reach);
        }
    });
    for (uint32_t router : failed)
    {
        search.distance[router] = UNREACHED;
    }
    return std::move(search.distance);
}

} // namespace ns3::rdma
