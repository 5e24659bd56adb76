// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-occupancy.h"

#include <algorithm>
#include <numeric>

namespace ns3::rdma
{

namespace
{

/// Sweeps of Gauss-Seidel in each Balance. The model's own iteration does the rest.
constexpr int SWEEPS = 4;

/// @return the rate at which lanes that are released at @p rate stay free
double
LessRetaken(double rate, double retaken)
{
    return std::max((1 - WormholeOccupancy::OVERLOAD) * rate, rate - retaken);
}

} // namespace

WormholeOccupancy::WormholeOccupancy(uint32_t lanes, uint32_t escapeLanes, double holdingTime)
    : m_adaptive(lanes - escapeLanes),
      m_escapes(escapeLanes),
      m_states((m_adaptive + 1) << escapeLanes),
      m_release{1 / holdingTime, 0},
      m_escapeRelease{m_release, m_release}
{
    for (uint32_t index = 0; index < m_states.size(); ++index)
    {
        State& state = m_states[index];
        state.adaptive = index >> m_escapes;
        state.busy = state.adaptive + __builtin_popcount(index & ((1U << m_escapes) - 1));
    }
    m_states[0].probability = 1;
}

WormholeOccupancy::Prospect
WormholeOccupancy::GetProspect(const WormholeByCount& bias) const
{
    Prospect prospect;
    for (size_t index = 0; index < m_states.size(); ++index)
    {
        const State& state = m_states[index];
        const double found = state.probability * bias[state.busy];
        prospect.freeAdaptive[m_adaptive - state.adaptive] += found;
        for (uint32_t lane = 0; state.adaptive == m_adaptive && lane < 2; ++lane)
        {
            prospect.blocked[lane] += lane >= m_escapes || IsEscapeBusy(index, lane) ? found : 0;
        }
    }
    return prospect;
}

WormholeOccupancy::Entries
WormholeOccupancy::Offer(const Demand& demand, const WormholeByCount& bias)
{
    Entries entries;
    for (size_t index = 0; index < m_states.size(); ++index)
    {
        State& state = m_states[index];
        const double weight = bias[state.busy];
        const auto add = [&](double& offered, WormholeByCount& entered, double rate) {
            offered += weight * rate;
            entered[state.busy] += state.probability * rate;
        };
        if (state.adaptive < m_adaptive)
        {
            add(state.takeAdaptive, entries.atOnce, demand.adaptive[m_adaptive - state.adaptive]);
            continue;
        }
        add(state.retakeAdaptive,
            entries.afterWaiting,
            HasEscape() ? demand.awaitAsAlternative : demand.awaitAdaptive[0]);
        for (uint32_t lane = 0; lane < m_escapes; ++lane)
        {
            if (IsEscapeBusy(index, lane))
            {
                add(state.retakeAdaptive, entries.afterWaiting, demand.awaitAdaptive[lane]);
                add(state.takeEscape[lane], entries.afterWaiting, demand.awaitEscape[lane]);
            }
            else
            {
                add(state.takeEscape[lane], entries.atOnce, demand.escape[lane]);
            }
        }
    }
    for (uint32_t company = 0; company < m_adaptive + m_escapes; ++company)
    {
        m_offeredCompany[company] += entries.atOnce[company] * bias[company] +
                                     entries.afterWaiting[company + 1] * bias[company + 1];
    }
    return entries;
}

WormholeOccupancy::Release
WormholeOccupancy::MeasureRelease(const WormholeByCount& holdingTimes, uint32_t busyEscapes) const
{
    double probability = 0;
    double released = 0;
    double retaken = 0;
    for (size_t index = m_adaptive << m_escapes; index < m_states.size(); ++index)
    {
        if ((index & busyEscapes) != busyEscapes)
        {
            continue;
        }
        const State& state = m_states[index];
        const double weight = state.probability + 1e-100; // States never reached count alike.
        probability += weight;
        released += weight / holdingTimes[std::max<uint8_t>(state.busy, 1)];
        retaken += weight * state.retakeAdaptive;
        retaken += busyEscapes != 0 ? weight * state.takeEscape[__builtin_ctz(busyEscapes)] : 0;
    }
    const uint32_t lanes = std::max(1U, m_adaptive + (busyEscapes != 0 ? 1 : 0));
    return {released / probability, std::min(OVERLOAD, retaken / released / lanes)};
}

std::vector<double>
WormholeOccupancy::Solve(const WormholeByCount& holdingTimes) const
{
    struct Transition
    {
        uint8_t from;
        double rate;
    };

    // At most an adaptive lane taken or released, and either escape lane, lead to a state.
    struct Neighbours
    {
        std::array<Transition, 4> in{};
        double out{0};
    };

    std::vector<Neighbours> neighbours(m_states.size());
    std::vector<double> probabilities;
    probabilities.reserve(m_states.size());
    const size_t step = size_t{1} << m_escapes;
    for (size_t from = 0; from < m_states.size(); ++from)
    {
        const State& state = m_states[from];
        const auto link = [&](size_t to, size_t kind, double rate) {
            neighbours[to].in[kind] = {static_cast<uint8_t>(from), rate};
            neighbours[from].out += rate;
        };
        const double release = state.busy > 0 ? 1 / holdingTimes[state.busy] : 0;
        for (uint32_t lane = 0; lane < m_escapes; ++lane)
        {
            const double take = state.takeEscape[lane];
            link(from ^ (1U << lane),
                 lane,
                 IsEscapeBusy(from, lane) ? LessRetaken(release, take) : take);
        }
        if (state.adaptive < m_adaptive)
        {
            link(from + step, 2, state.takeAdaptive);
        }
        if (state.adaptive > 0)
        {
            link(from - step, 3, LessRetaken(state.adaptive * release, state.retakeAdaptive));
        }
        probabilities.push_back(state.probability);
    }
    for (int sweep = 0; sweep < SWEEPS; ++sweep)
    {
        for (size_t to = 0; to < m_states.size(); ++to)
        {
            double in = 0;
            for (const Transition& transition : neighbours[to].in)
            {
                in += probabilities[transition.from] * transition.rate;
            }
            // The empty state keeps its weight until something flows back into it.
            if (neighbours[to].out > 0 && (in > 0 || to > 0))
            {
                probabilities[to] = in / neighbours[to].out;
            }
        }
    }
    return probabilities;
}

void
WormholeOccupancy::Balance(const WormholeByCount& holdingTimes)
{
    m_release = MeasureRelease(holdingTimes, 0);
    for (uint32_t lane = 0; lane < m_escapes; ++lane)
    {
        m_escapeRelease[lane] = MeasureRelease(holdingTimes, 1U << lane);
    }

    const std::vector<double> solved = Solve(holdingTimes);
    const double total = std::accumulate(solved.begin(), solved.end(), 0.0);
    m_busy = {};
    for (size_t index = 0; index < m_states.size(); ++index)
    {
        State& state = m_states[index];
        state.probability += WORMHOLE_DAMPING * (solved[index] / total - state.probability);
        m_busy[state.busy] += state.probability;
        state = {state.adaptive, state.busy, state.probability, 0, 0, {}};
    }

    const double entering = std::accumulate(m_offeredCompany.begin(), m_offeredCompany.end(), 0.0);
    for (size_t company = 0; entering > 0 && company < m_company.size(); ++company)
    {
        m_company[company] = m_offeredCompany[company] / entering;
    }
    m_offeredCompany = {};
}

} // namespace ns3::rdma
