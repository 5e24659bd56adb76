// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-cube.h"
#include "rdma-fat-cube.h"
#include "rdma-graph-figures.h"

#include "ns3/rdma-hash.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <set>

namespace ns3::rdma
{

namespace
{

constexpr uint32_t MAX_EXHAUSTIVE_ROUTERS = 24;
/// A limit on the links that all the passes of the heuristic may visit.
constexpr double REFINEMENT_WORK = 3e6;
constexpr uint32_t SEARCHED_STARTS = 8;

/// The routers on two sides, and the links between the sides.
class Partition
{
  public:
    explicit Partition(const RouterGraph& graph)
        : m_graph(graph),
          m_peers(graph.GetNRouters()),
          m_side(graph.GetNRouters()),
          m_gain(graph.GetNRouters())
    {
        for (const WeightedArc& link : graph.GetLinks())
        {
            m_peers[link.from].push_back(link.to);
            m_peers[link.to].push_back(link.from);
        }
        for (uint32_t router = 0; router < graph.GetNRouters(); ++router)
        {
            m_gain[router] = -static_cast<int64_t>(m_peers[router].size());
            m_excess += graph.HasHost(router);
        }
    }

    int64_t GetCut() const
    {
        return m_cut;
    }

    bool IsBalanced() const
    {
        return std::abs(m_excess) <= 1;
    }

    void Move(uint32_t router)
    {
        m_cut -= m_gain[router];
        m_gain[router] = -m_gain[router];
        m_side[router] ^= 1;
        m_excess += m_graph.HasHost(router) * (m_side[router] ? -2 : 2);
        for (uint32_t peer : m_peers[router])
        {
            m_gain[peer] += m_side[peer] == m_side[router] ? -2 : 2;
        }
    }

    /// Starting with all on one side, move routers in ascending order of @p key until balanced.
    void Split(const std::function<uint32_t(uint32_t)>& key)
    {
        std::vector<std::pair<uint32_t, uint32_t>> order(m_side.size());
        for (uint32_t router = 0; router < order.size(); ++router)
        {
            order[router] = {key(router), router};
        }
        std::sort(order.begin(), order.end());
        for (size_t next = 0; !IsBalanced(); ++next)
        {
            Move(order[next].second);
        }
    }

    /// A pass of Fiduccia and Mattheyses: move each router once, best first, then keep the best
    /// balanced stage. @return whether the cut shrank
    bool Refine()
    {
        Candidates candidates;
        for (uint32_t router = 0; router < m_side.size(); ++router)
        {
            Enter(candidates, router);
        }
        std::vector<uint32_t> moved;
        int64_t least = m_cut;
        size_t kept = 0;
        while (const auto router = TakeBest(candidates))
        {
            MoveAmong(candidates, *router);
            moved.push_back(*router);
            if (IsBalanced() && m_cut < least)
            {
                least = m_cut;
                kept = moved.size();
            }
        }
        std::for_each(moved.begin() + kept, moved.end(), [this](uint32_t r) { Move(r); });
        return kept != 0;
    }

  private:
    /// By loss: the routers with hosts on each side, and then those without.
    using Candidates = std::array<std::set<std::pair<int64_t, uint32_t>>, 3>;

    size_t GetGroup(uint32_t router) const
    {
        return m_graph.HasHost(router) ? m_side[router] : 2;
    }

    void Enter(Candidates& candidates, uint32_t router) const
    {
        candidates[GetGroup(router)].emplace(-m_gain[router], router);
    }

    std::optional<uint32_t> TakeBest(Candidates& candidates) const
    {
        const std::array<bool, 3> allowed{m_excess >= 0, m_excess <= 0, true};
        Candidates::value_type* best = nullptr;
        for (size_t group = 0; group < candidates.size(); ++group)
        {
            if (allowed[group] && !candidates[group].empty() &&
                (!best || *candidates[group].begin() < *best->begin()))
            {
                best = &candidates[group];
            }
        }
        return best ? std::optional(best->extract(best->begin()).value().second) : std::nullopt;
    }

    void MoveAmong(Candidates& candidates, uint32_t router)
    {
        std::vector<uint32_t> affected;
        for (uint32_t peer : m_peers[router])
        {
            if (candidates[GetGroup(peer)].erase({-m_gain[peer], peer}))
            {
                affected.push_back(peer);
            }
        }
        Move(router);
        for (uint32_t peer : affected)
        {
            Enter(candidates, peer);
        }
    }

    const RouterGraph& m_graph;
    std::vector<std::vector<uint32_t>> m_peers;
    std::vector<uint8_t> m_side;
    std::vector<int64_t> m_gain; ///< By how much moving a router would shrink the cut.
    int64_t m_cut{0};
    int64_t m_excess{0}; ///< Of routers with hosts on side 0 over those on side 1.
};

/// Halving the longest dimension, if it is even, meets the bound from all-to-all traffic's load.
std::optional<uint64_t>
FindInClosedForm(const Topology& topology)
{
    if (const auto* fat = topology.GetShape<FatCube>())
    {
        return fat->GetBisection();
    }
    if (const auto* cube = topology.GetShape<Cube>())
    {
        const auto& radices = cube->GetRadices();
        const auto longest = std::max_element(radices.begin(), radices.end());
        if (*longest % 2 == 0)
        {
            return cube->GetNRouters() / *longest *
                   (cube->Wraps(longest - radices.begin()) ? 2 : 1);
        }
    }
    return std::nullopt;
}

uint64_t
TryEveryPartition(const RouterGraph& graph)
{
    Partition partition(graph);
    int64_t least = graph.GetLinks().size();
    for (uint32_t step = 1; step < 1U << (graph.GetNRouters() - 1); ++step)
    {
        partition.Move(__builtin_ctz(step)); // A Gray code.
        least = partition.IsBalanced() ? std::min(least, partition.GetCut()) : least;
    }
    return least;
}

/// @return the number that @p router would have if the longest dimensions were the most significant
uint32_t
NumberLongestFirst(const Cube& cube, uint32_t router)
{
    const auto& radices = cube.GetRadices();
    std::vector<uint32_t> dimensions(radices.size());
    std::iota(dimensions.begin(), dimensions.end(), 0);
    std::stable_sort(dimensions.begin(), dimensions.end(), [&](uint32_t a, uint32_t b) {
        return radices[a] > radices[b];
    });
    uint32_t number = 0;
    for (uint32_t dimension : dimensions)
    {
        number = number * radices[dimension] + cube.GetCoordinate(router, dimension);
    }
    return number;
}

uint64_t
SearchPartitions(const RouterGraph& graph)
{
    const Partition whole(graph);
    int64_t least = graph.GetLinks().size();
    double passes = REFINEMENT_WORK / (graph.GetLinks().size() + graph.GetNRouters());
    const auto tryOrder = [&](const std::function<uint32_t(uint32_t)>& key) {
        Partition partition = whole;
        partition.Split(key);
        while (--passes >= 0 && partition.Refine())
        {
        }
        least = std::min(least, partition.GetCut());
    };
    const auto* cube = graph.GetTopology().GetShape<Cube>();
    tryOrder([&](uint32_t router) { return cube ? NumberLongestFirst(*cube, router) : router; });
    tryOrder([](uint32_t router) { return router % 2; });
    for (uint32_t start = 0; start < SEARCHED_STARTS; ++start)
    {
        const auto distances = graph.GetDistances(Pick(Scramble(start), graph.GetNRouters()));
        tryOrder([&](uint32_t router) { return distances[router]; });
    }
    return least;
}

} // namespace

GraphFigure<uint64_t>
MeasureBisection(const RouterGraph& graph)
{
    if (Partition(graph).IsBalanced())
    {
        return {}; // Fewer than two routers have hosts.
    }
    if (const auto known = FindInClosedForm(graph.GetTopology()))
    {
        return {known};
    }
    if (graph.GetNRouters() <= MAX_EXHAUSTIVE_ROUTERS)
    {
        return {TryEveryPartition(graph)};
    }
    return {SearchPartitions(graph), Exactness::UPPER_BOUND};
}

} // namespace ns3::rdma
