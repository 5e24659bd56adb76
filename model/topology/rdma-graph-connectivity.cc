// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-cube.h"
#include "rdma-fat-cube.h"
#include "rdma-graph-figures.h"

#include "ns3/rdma-hash.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

using RouterPairs = std::vector<std::pair<uint32_t, uint32_t>>;

/// A limit on the arcs of all the flow problems solved.
constexpr double FLOW_WORK = 3e7;

/// @return whether it is a product of paths or of rings, whose weakest cut is round one router
bool
IsCube(const RouterGraph& graph)
{
    return graph.GetTopology().GetShape<Cube>() || graph.GetTopology().GetShape<FatCube>();
}

/// @return the least of @p known and the flows between @p pairs, or as many as there is time for
GraphFigure<uint64_t>
FindLeastFlow(uint32_t vertices,
              const std::vector<WeightedArc>& arcs,
              const RouterPairs& pairs,
              int64_t known)
{
    const size_t count = std::min<double>(pairs.size(), FLOW_WORK / arcs.size());
    const bool all = count == pairs.size();
    FlowNetwork network(vertices, arcs);
    // The graph is connected, so nothing beats a cut of 1.
    for (size_t i = 0; i < count && known > 1; ++i)
    {
        const auto [source, sink] = pairs[all ? i : Pick(Scramble(i), pairs.size())];
        known = std::min(known, network.GetMaxFlow(source, sink));
    }
    return {known, all || known == 1 ? Exactness::EXACT : Exactness::UPPER_BOUND};
}

/**
 * @return pairs of which a least cut of routers must part one (after Esfahanian and Hakimi). Either
 * the cut holds @p pivot, and parts two of its neighbours, or it parts the pivot from some router.
 * In a transitive graph some least cut holds the pivot.
 */
RouterPairs
ListPairsToSeparate(const RouterGraph& graph, uint32_t pivot)
{
    RouterPairs pairs;
    const auto add = [&](uint32_t from, uint32_t to) {
        const auto& out = graph.GetOut(from);
        if (from != to && !std::binary_search(out.begin(), out.end(), to))
        {
            pairs.emplace_back(from, to);
        }
    };
    for (uint32_t before : graph.GetIn(pivot))
    {
        for (uint32_t after : graph.GetOut(pivot))
        {
            if (before < after || graph.IsDirected())
            {
                add(before, after);
            }
        }
    }
    for (uint32_t other = 0; !graph.IsTransitive() && other < graph.GetNRouters(); ++other)
    {
        add(pivot, other);
        if (graph.IsDirected())
        {
            add(other, pivot);
        }
    }
    return pairs;
}

} // namespace

GraphFigure<uint64_t>
MeasureNodeConnectivity(const RouterGraph& graph)
{
    const uint32_t routers = graph.GetNRouters();
    if (routers < 2 || !graph.IsConnected())
    {
        return {0};
    }
    uint32_t pivot = 0;
    for (uint32_t router = 0; router < routers; ++router)
    {
        pivot = graph.GetOut(router).size() < graph.GetOut(pivot).size() ? router : pivot;
    }
    if (IsCube(graph))
    {
        return {graph.GetOut(pivot).size()};
    }
    // Each router becomes an entry and an exit, with room for one path between them.
    std::vector<WeightedArc> arcs;
    for (uint32_t router = 0; router < routers; ++router)
    {
        arcs.push_back({router, routers + router});
        for (uint32_t peer : graph.GetOut(router))
        {
            arcs.push_back({routers + router, peer});
        }
    }
    RouterPairs pairs = ListPairsToSeparate(graph, pivot);
    for (auto& pair : pairs)
    {
        pair.first += routers;
    }
    return FindLeastFlow(2 * routers, arcs, pairs, graph.GetOut(pivot).size());
}

GraphFigure<uint64_t>
MeasureLinkConnectivity(const RouterGraph& graph)
{
    const uint32_t routers = graph.GetNRouters();
    if (routers < 2 || !graph.IsConnected())
    {
        return {0};
    }
    const auto degrees = graph.GetDegrees();
    const uint32_t leastDegree = *std::min_element(degrees.begin(), degrees.end());
    if (IsCube(graph))
    {
        return {leastDegree};
    }
    // Any cut parts some router from the next, and in a transitive graph router 0 from a neighbour.
    RouterPairs pairs;
    if (graph.IsTransitive())
    {
        for (uint32_t peer : graph.GetOut(0))
        {
            pairs.emplace_back(0, peer);
        }
    }
    else
    {
        for (uint32_t router = 0; router < routers; ++router)
        {
            pairs.emplace_back(router, (router + 1) % routers);
        }
    }
    return FindLeastFlow(routers, graph.GetArcs(), pairs, leastDegree);
}

} // namespace ns3::rdma
