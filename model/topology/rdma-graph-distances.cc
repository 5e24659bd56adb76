// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-graph-figures.h"

#include "ns3/rdma-hash.h"

#include <algorithm>
#include <boost/math/special_functions/binomial.hpp>
#include <numeric>

namespace ns3::rdma
{

namespace
{

/// Limits on the arcs that searches may visit in all.
constexpr double DISTANCE_WORK = 5e8;
constexpr double EXHAUSTIVE_FAULT_WORK = 3e8;
constexpr double SAMPLED_FAULT_WORK = 1e8;
constexpr double MAX_FAULT_SAMPLES = 20000;

double
GetSearchWork(const RouterGraph& graph)
{
    return double(graph.GetArcs().size()) + 4.0 * graph.GetNRouters();
}

uint64_t
GetEccentricity(const RouterGraph& graph, uint32_t source, const std::vector<uint32_t>& failed)
{
    uint32_t farthest = 0;
    for (uint32_t distance : graph.GetDistances(source, failed))
    {
        farthest = distance == RouterGraph::UNREACHED ? farthest : std::max(farthest, distance);
    }
    return farthest;
}

/// @return the number of ways, or infinity
double
Choose(uint32_t n, uint32_t k)
{
    using namespace boost::math::policies;
    return boost::math::binomial_coefficient<double>(n, k, policy<overflow_error<ignore_error>>());
}

uint64_t
TryEveryFault(const RouterGraph& graph, uint32_t source, uint32_t failures)
{
    std::vector<uint8_t> fails(graph.GetNRouters() - 1);
    std::fill_n(fails.begin(), failures, 1);
    uint64_t worst = 0;
    std::vector<uint32_t> failed;
    do
    {
        failed.clear();
        for (uint32_t other = 0; other < fails.size(); ++other)
        {
            if (fails[other])
            {
                failed.push_back(other < source ? other : other + 1);
            }
        }
        worst = std::max(worst, GetEccentricity(graph, source, failed));
    } while (std::prev_permutation(fails.begin(), fails.end()));
    return worst;
}

/// Paths grow most when a router loses nearly all its neighbours, so most failures fall on those.
uint64_t
TryRandomFault(const RouterGraph& graph, uint64_t sample, uint32_t failures)
{
    uint64_t counter = sample << 32;
    const auto draw = [&](size_t count) { return Pick(Scramble(++counter), count); };
    const uint32_t source = draw(graph.GetNRouters());
    const auto& neighbours = graph.GetOut(source);
    const uint32_t nearby = sample % 2 == 0 ? failures : draw(failures + 1);
    std::vector<uint32_t> failed;
    std::vector<bool> taken(graph.GetNRouters());
    taken[source] = true;
    while (failed.size() < failures)
    {
        const uint32_t router =
            failed.size() < nearby ? neighbours[draw(neighbours.size())] : draw(taken.size());
        if (!taken[router])
        {
            taken[router] = true;
            failed.push_back(router);
        }
    }
    return GetEccentricity(graph, source, failed);
}

} // namespace

DistanceFigures
MeasureDistances(const RouterGraph& graph)
{
    const uint32_t routers = graph.GetNRouters();
    if (routers < 2 || !graph.IsConnected())
    {
        return {{routers == 1 ? std::optional<uint64_t>(0) : std::nullopt}, {}};
    }
    const uint32_t needed = graph.IsTransitive() ? 1 : routers;
    const uint32_t sources = std::min<double>(needed, DISTANCE_WORK / GetSearchWork(graph));
    const bool exact = sources == needed;
    uint32_t diameter = 0;
    double total = 0;
    for (uint32_t i = 0; i < sources; ++i)
    {
        const auto distances = graph.GetDistances(exact ? i : Pick(Scramble(i), routers));
        diameter = std::max(diameter, *std::max_element(distances.begin(), distances.end()));
        total += std::accumulate(distances.begin(), distances.end(), uint64_t{0});
    }
    return {{diameter, exact ? Exactness::EXACT : Exactness::LOWER_BOUND},
            {total / sources / (routers - 1), exact ? Exactness::EXACT : Exactness::SAMPLED}};
}

GraphFigure<uint64_t>
MeasureFaultDiameter(const RouterGraph& graph,
                     const GraphFigure<uint64_t>& nodeConnectivity,
                     const GraphFigure<uint64_t>& diameter)
{
    if (nodeConnectivity.value.value_or(0) == 0)
    {
        return {};
    }
    const uint32_t failures = *nodeConnectivity.value - 1;
    if (failures == 0)
    {
        return diameter;
    }
    const bool knowsFailures = nodeConnectivity.exactness == Exactness::EXACT;
    const uint32_t sources = graph.IsTransitive() ? 1 : graph.GetNRouters();
    const double work = GetSearchWork(graph);
    uint64_t worst = diameter.value.value_or(0);
    if (knowsFailures &&
        Choose(graph.GetNRouters() - 1, failures) * sources * work <= EXHAUSTIVE_FAULT_WORK)
    {
        for (uint32_t source = 0; source < sources; ++source)
        {
            worst = std::max(worst, TryEveryFault(graph, source, failures));
        }
        return {worst};
    }
    const auto samples =
        static_cast<uint64_t>(std::min(MAX_FAULT_SAMPLES, SAMPLED_FAULT_WORK / work));
    for (uint64_t sample = 0; sample <= samples; ++sample)
    {
        worst = std::max(worst, TryRandomFault(graph, sample, failures));
    }
    return {worst, knowsFailures ? Exactness::LOWER_BOUND : Exactness::SAMPLED};
}

} // namespace ns3::rdma
