// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-turn-order.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

using Vertex = Backbone::Vertex;

constexpr size_t MAX_ROOTS_TRIED = 32;

/// @return whether hosts send straight to @p vertex. On a Clos fabric such a root forbids no path.
bool
IsAtEdge(const Backbone& backbone, Vertex vertex)
{
    const auto& arcs = backbone.GetIn(vertex);
    return vertex < backbone.GetNAnchors() ||
           std::any_of(arcs.begin(), arcs.end(), [&](const Backbone::Arc& arc) {
               return !backbone.Forwards(arc.peer);
           });
}

} // namespace

TurnOrder::TurnOrder(const Backbone& backbone)
    : m_components(backbone.FindTransitComponents())
{
    const uint32_t vertices = backbone.GetNVertices();
    m_ranks.fill(std::vector<uint32_t>(vertices));
    std::vector<std::vector<Vertex>> members(vertices);
    for (Vertex vertex = 0; vertex < vertices; ++vertex)
    {
        members[m_components[vertex]].push_back(vertex);
    }
    BreadthFirstSearch search;
    for (std::vector<Vertex>& component : members)
    {
        if (component.empty())
        {
            continue;
        }
        const auto edgeEnd = std::stable_partition(component.begin(),
                                                   component.end(),
                                                   [&](Vertex v) { return IsAtEdge(backbone, v); });
        const size_t candidates = std::max<size_t>(1, edgeEnd - component.begin());
        std::pair<uint64_t, Vertex> central{std::numeric_limits<uint64_t>::max(), 0};
        for (size_t i = 0; i < candidates; i += 1 + candidates / MAX_ROOTS_TRIED)
        {
            SearchComponent(backbone, component[i], 0, search);
            uint64_t total = 0;
            for (Vertex vertex : component)
            {
                total += search.distance[vertex];
            }
            central = std::min(central, {total, component[i]});
        }
        for (size_t parity = 0; parity < m_ranks.size(); ++parity)
        {
            SearchComponent(backbone, central.second, parity, search);
            Rank(search, parity);
        }
    }
}

void
TurnOrder::SearchComponent(const Backbone& backbone,
                           Vertex root,
                           size_t parity,
                           BreadthFirstSearch& search) const
{
    search.Run(backbone.GetNVertices(), root, [&](Vertex vertex, auto reach) {
        for (const auto& arc : parity == 0 ? backbone.GetIn(vertex) : backbone.GetOut(vertex))
        {
            if (m_components[arc.peer] == m_components[root])
            {
                reach(arc.peer);
            }
        }
    });
}

void
TurnOrder::Rank(const BreadthFirstSearch& search, size_t parity)
{
    // Ties go by number, so that both rankings of an undirected graph are the same.
    std::vector<Vertex> ranked = search.order;
    std::sort(ranked.begin(), ranked.end(), [&](Vertex a, Vertex b) {
        return std::pair(search.distance[a], a) < std::pair(search.distance[b], b);
    });
    for (uint32_t rank = 0; rank < ranked.size(); ++rank)
    {
        m_ranks[parity][ranked[rank]] = rank;
    }
}

uint8_t
TurnOrder::GetLeastLanes(const Topology& topology)
{
    const auto isOneWay = [&](const Link& link) {
        return link.directed && topology.Forwards(link.a) && topology.Forwards(link.b);
    };
    return std::any_of(topology.GetLinks().begin(), topology.GetLinks().end(), isOneWay) ? 2 : 1;
}

bool
TurnOrder::ReachesRoots(const Backbone& backbone) const
{
    for (Vertex vertex = 0; vertex < backbone.GetNVertices(); ++vertex)
    {
        for (size_t parity = 0; parity < m_ranks.size(); ++parity)
        {
            const auto isAbove = [&](const Backbone::Arc& arc) {
                return m_components[arc.peer] == m_components[vertex] &&
                       m_ranks[parity][arc.peer] < m_ranks[parity][vertex];
            };
            const auto& arcs = parity == 0 ? backbone.GetOut(vertex) : backbone.GetIn(vertex);
            if (m_ranks[parity][vertex] != 0 && std::none_of(arcs.begin(), arcs.end(), isAbove))
            {
                return false;
            }
        }
    }
    return true;
}

void
TurnOrder::Update(const Backbone& backbone)
{
    if (backbone.FindTransitComponents() != m_components || !ReachesRoots(backbone))
    {
        *this = TurnOrder(backbone);
    }
}

uint32_t
TurnOrder::CountLanesForAllPaths(const Backbone& backbone) const
{
    Phase highest = 0;
    BreadthFirstSearch search;
    std::vector<Phase> worst;
    for (Vertex to = 0; to < backbone.GetNAnchors(); ++to)
    {
        backbone.SearchTo(to, search);
        worst.assign(backbone.GetNVertices(), 0);
        for (size_t i = search.order.size() - 1; i > 0; --i)
        {
            const Vertex at = search.order[i];
            backbone.ForEachNearer(at, search.distance, [&](const Backbone::Arc& arc) {
                const Phase phase = Advance(worst[at], GetSlope(at, arc.peer));
                worst[arc.peer] = std::max(worst[arc.peer], phase);
                highest = std::max(highest, phase);
            });
        }
    }
    return highest / 2 + 1;
}

} // namespace ns3::rdma
