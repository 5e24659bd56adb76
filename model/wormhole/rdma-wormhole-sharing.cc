// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-sharing.h"

#include <algorithm>
#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr double NEGLIGIBLE = 1e-12;

} // namespace

WormholeBinomials::WormholeBinomials(uint32_t maxTrials, double probability)
{
    m_rows[0][0] = 1;
    for (uint32_t n = 1; n <= maxTrials; ++n)
    {
        m_rows[n][0] = m_rows[n - 1][0] * (1 - probability);
        for (uint32_t x = 1; x < n; ++x)
        {
            m_rows[n][x] =
                m_rows[n - 1][x] * (1 - probability) + m_rows[n - 1][x - 1] * probability;
        }
        m_rows[n][n] = m_rows[n - 1][n - 1] * probability;
    }
}

WormholeSharing::WormholeSharing(const WormholeScenario& scenario, double distance)
    : m_lanes(scenario.config.lanes),
      m_flits(scenario.flits),
      m_turnaround(scenario.config.hopDelay + scenario.config.creditDelay - 1),
      m_loneSlowdown(std::max(1.0, (m_turnaround + 1) / scenario.config.GetBufferDepth())),
      // Two places on a path are a third of its length apart, on average.
      m_buffered(1 - std::exp(-(distance / 3) * scenario.config.GetBufferDepth() / m_flits)),
      m_slowdowns(m_lanes)
{
    m_meanSlowdowns.fill(1);
    Surroundings empty{{}, 0, 0};
    std::fill(empty.slowdown.begin() + 1, empty.slowdown.end(), 1);
    for (uint32_t others = 0; others < m_lanes; ++others)
    {
        std::fill(m_slowdowns[others].begin() + others + 1, m_slowdowns[others].end(), 1);
    }
    Update(empty, {1});
}

double
WormholeSharing::GetMeanSlowdown(const WormholeByCount& slowdown, uint32_t least) const
{
    // The slowdown is a birth-death process that starts in its equilibrium and falls more slowly
    // while this message slows the others. The time spent at each level solves a tridiagonal
    // system. On one channel alone this gives processor sharing exactly.
    WormholeByCount share;
    WormholeByCount ofNext{};
    WormholeByCount constant{};
    double flux = 0;
    double drag = 0;
    for (uint32_t level = 1; level <= m_lanes; ++level)
    {
        const double below = flux;
        const double atMost = std::clamp(slowdown[level], NEGLIGIBLE, 1.0);
        share[level] = std::max(NEGLIGIBLE, slowdown[level] - slowdown[level - 1]);
        double diagonal = share[level] / std::max<double>(std::max(least, level), m_loneSlowdown) +
                          below * (drag - ofNext[level - 1]);
        // Crowds above this level are a Poisson number, and each ends when a member leaves.
        flux = level < m_lanes ? -atMost * std::log(atMost) * level / m_meanSlowdowns[level] : 0;
        drag = level < m_lanes ? m_meanSlowdowns[level] / m_meanSlowdowns[level + 1] : 0;
        diagonal += flux;
        ofNext[level] = flux * drag / diagonal;
        constant[level] = (share[level] + below * constant[level - 1]) / diagonal;
    }
    double mean = 0;
    double time = 0;
    for (uint32_t level = m_lanes; level >= 1; --level)
    {
        time = constant[level] + ofNext[level] * time;
        mean += share[level] * time;
    }

    // With two crowds on the path, half the time the later one is upstream of the earlier, and
    // the flits that are buffered between them escape it.
    const double none = std::max(slowdown[1], NEGLIGIBLE);
    const double twoCrowds = least > 1 ? 1 - none : 1 - none * (1 - std::log(none));
    return mean - std::min(1.0, mean - m_loneSlowdown) * twoCrowds / 2 * m_buffered;
}

double
WormholeSharing::GetFairSlowdown(uint32_t others, const WormholeByCount& elsewhere) const
{
    // Max-min fairness: those who are held below the fair rate leave the rest to be shared again.
    double used = 0;
    double sharers = others + 1;
    for (uint32_t level = m_lanes; level >= 1; --level)
    {
        const double rate = 1 / std::max<double>(level, m_loneSlowdown);
        if (rate * sharers >= 1 - used)
        {
            break;
        }
        const double held = others * (elsewhere[level] - elsewhere[level - 1]);
        used += held * rate;
        sharers -= held;
    }
    return sharers / (1 - used);
}

void
WormholeSharing::Update(const Surroundings& surroundings, const WormholeByCount& company)
{
    WormholeByCount meanAtLeast;
    for (uint32_t least = 1; least <= m_lanes; ++least)
    {
        meanAtLeast[least] = GetMeanSlowdown(surroundings.slowdown, least);
    }
    m_meanHoldingTime = 0;
    for (uint32_t busy = 1; busy <= m_lanes; ++busy)
    {
        const WormholeByCount& here = m_slowdowns[busy - 1];
        m_meanSlowdowns[busy] = 0;
        for (uint32_t level = 1; level <= m_lanes; ++level)
        {
            m_meanSlowdowns[busy] += (here[level] - here[level - 1]) * meanAtLeast[level];
        }
        m_holdingTimes[busy] =
            m_flits * m_meanSlowdowns[busy] + m_turnaround + surroundings.stalled;
        m_meanHoldingTime += company[busy - 1] * m_holdingTimes[busy];
    }
    // Stalls are rare and about exponential. The time for the flits varies little beside them.
    m_variance = 2 * surroundings.stalled * surroundings.meanWait;

    // Only the others that are not stalled compete. As in mean value analysis, a message finds
    // them as they would be without it.
    WormholeByCount fair;
    for (uint32_t others = 0; others < m_lanes; ++others)
    {
        fair[others] = GetFairSlowdown(others, surroundings.slowdown);
        const WormholeBinomials moving(
            others,
            others > 0 ? 1 - surroundings.stalled / m_holdingTimes[others] : 1);
        m_slowdowns[others] = {};
        for (uint32_t competitors = 0; competitors <= others; ++competitors)
        {
            for (uint32_t level = 1; level <= m_lanes; ++level)
            {
                m_slowdowns[others][level] += moving[others][competitors] *
                                              std::clamp(level + 1 - fair[competitors], 0.0, 1.0);
            }
        }
    }
}

} // namespace ns3::rdma
