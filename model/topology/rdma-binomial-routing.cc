// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-binomial-routing.h"

#include <algorithm>
#include <cstdlib>

namespace ns3::rdma
{

namespace
{

/// @return the jump of the lowest power that starts a shortest path from node 0 to @p to
uint32_t
FindFirstJump(const BinomialGraph& graph, uint32_t to)
{
    const uint32_t n = graph.GetNNodes();
    for (uint32_t power = 1;; power *= 2)
    {
        // Mirror images choose opposite signs, which loads both directions of a link alike.
        const uint32_t preferred = 2 * to < n ? power : n - power;
        for (uint32_t jump : {preferred, n - preferred})
        {
            if (graph.GetDistance(jump, to) < graph.GetDistance(0, to))
            {
                return jump;
            }
        }
    }
}

} // namespace

BinomialRouting::BinomialRouting(const Topology& topology, const BinomialGraph& graph)
    : m_graph(graph),
      m_steps(PlanSteps(graph)),
      m_lanes(CountLanes()),
      m_hops(topology,
             graph.GetNNodes(),
             graph.GetDegree(),
             m_lanes,
             [&](uint32_t router, uint32_t direction) {
                 return graph.GetNeighbour(router, graph.GetOffsets()[direction]);
             })
{
}

std::vector<BinomialRouting::Step>
BinomialRouting::PlanSteps(const BinomialGraph& graph)
{
    const auto n = static_cast<int32_t>(graph.GetNNodes());
    const auto& offsets = graph.GetOffsets();
    std::vector<Step> steps(n);
    for (int32_t to = 1; to < n; ++to)
    {
        const auto jump = static_cast<int32_t>(FindFirstJump(graph, to));
        steps[to].direction = std::find(offsets.begin(), offsets.end(), jump) - offsets.begin();
        const uint32_t rest = graph.GetOffset(jump, to);
        if (rest != 0 && FindFirstJump(graph, rest) == offsets[steps[to].direction])
        {
            steps[to].repeats =
                int32_t(graph.GetDistance(0, rest)) * (2 * jump < n ? jump : jump - n);
        }
    }
    return steps;
}

uint8_t
BinomialRouting::CountLanes() const
{
    uint32_t farthest = 0;
    for (const Step& step : m_steps)
    {
        farthest = std::max<uint32_t>(farthest, std::abs(step.repeats));
    }
    return (m_graph.GetNNodes() - 1 + farthest) / m_graph.GetNNodes() + 1;
}

Hops
BinomialRouting::GetHops(const RouteQuery& query, std::vector<Hop>& /* scratch */) const
{
    return m_hops.Route(query, [this](uint32_t at, uint32_t to) {
        const Step step = m_steps[m_graph.GetOffset(at, to)];
        if (step.repeats == 0)
        {
            return std::pair(step.direction, 0U);
        }
        // The lane counts the times that the jump will pass node 0 and then be taken again.
        const uint32_t n = m_graph.GetNNodes();
        const uint32_t position = step.repeats > 0 ? at : n - 1 - at;
        return std::pair(step.direction, (position + std::abs(step.repeats)) / n);
    });
}

uint8_t
BinomialRouting::GetNLanes() const
{
    return m_lanes;
}

RoutingTraits
BinomialRouting::GetTraits() const
{
    return {/* minimal */ true, /* deadlockFree */ true, /* byAnchor */ true};
}

} // namespace ns3::rdma
