// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-channel-model.h"

#include "rdma-wormhole-wait.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::rdma
{

namespace
{

constexpr int MAX_ITERATIONS = 400;
constexpr int ITERATIONS_PER_SPREAD = 4; ///< Following every pair costs the most and changes least.
constexpr double TOLERANCE = 1e-4;       ///< Of the change in latency, for a whole such round.

const WormholeScenario&
Checked(const WormholeScenario& scenario)
{
    scenario.Check();
    if (scenario.config.stayOnEscape)
    {
        throw InputError(
            "the channel model does not describe messages that stay on escape channels");
    }
    return scenario;
}

} // namespace

WormholeChannelModel::WormholeChannelModel(const WormholeScenario& scenario)
    : m_scenario(Checked(scenario)),
      m_flows(scenario),
      m_estimate{scenario.config.lanes, {}, {}, GetWormholeFirstMeetings(scenario)},
      m_zeroLoadLatency(scenario.GetZeroLoadLatency()),
      m_senders(scenario.cube.GetNRouters() * scenario.GetSendingShare())
{
    const WormholeSharing sharing(scenario, scenario.GetMeanDistance());
    m_estimate.channels.reserve(m_flows.GetNChannels());
    for (uint32_t channel = 0; channel < m_flows.GetNChannels(); ++channel)
    {
        const uint32_t escapes =
            m_flows.JoinsRouters(channel) ? scenario.cube.GetNDatelineLanes() : 0;
        m_estimate.channels.push_back(
            {WormholeOccupancy(scenario.config.lanes, escapes, sharing.GetMeanHoldingTime()),
             sharing});
    }
    for (const WormholeFlows::Router& router : m_flows.GetRouters())
    {
        for (uint32_t input : router.inputs)
        {
            for (uint32_t output : router.outputs)
            {
                m_estimate.turns.push_back({input, output});
            }
        }
    }
}

double
WormholeChannelModel::GetLatency(double rate)
{
    WormholeScenario::CheckRate(rate);
    if (rate == 0)
    {
        return m_zeroLoadLatency;
    }
    if (rate >= m_scenario.GetCapacity())
    {
        return INFINITY;
    }
    if (const auto known = m_latencies.find(rate); known != m_latencies.end())
    {
        return known->second;
    }
    WormholeEstimate estimate = m_estimate;
    const std::vector<double> odds = m_flows.SaveOdds();
    const double latency = Solve(rate);
    if (!std::isfinite(latency))
    {
        // A congested network is a fixed point of its own, so do not start from one.
        m_estimate = std::move(estimate);
        m_flows.Restore(odds);
    }
    return m_latencies[rate] = latency;
}

double
WormholeChannelModel::GetSaturationRate()
{
    return FindHighestStableRate(m_scenario.GetCapacity(), 0.01, [this](double rate) {
        return std::isfinite(GetLatency(rate));
    });
}

double
WormholeChannelModel::Solve(double rate)
{
    double latency = 0;
    int calm = 0;
    int overloaded = 0;
    for (int iteration = 1; iteration <= MAX_ITERATIONS; ++iteration)
    {
        const double previous = std::exchange(latency, Iterate(rate));
        calm = std::abs(latency - previous) < TOLERANCE * latency ? calm + 1 : 0;
        if (calm >= ITERATIONS_PER_SPREAD)
        {
            return IsOverloaded(m_estimate.channels.size()) ? INFINITY : latency;
        }
        // Sources may be overloaded for a while, until the routing has adapted.
        overloaded = IsOverloaded(m_scenario.cube.GetNRouters()) ? overloaded + 1 : 0;
        if (overloaded > ITERATIONS_PER_SPREAD || !std::isfinite(latency))
        {
            break;
        }
        if (iteration % ITERATIONS_PER_SPREAD == 0)
        {
            m_flows.Spread();
        }
    }
    return INFINITY;
}

double
WormholeChannelModel::Iterate(double rate)
{
    EstimateWormholeRouters(m_estimate, m_flows, rate);
    double waiting = Inject(rate);
    for (WormholeEstimate::Channel& channel : m_estimate.channels)
    {
        channel.occupancy.Balance(channel.sharing.GetHoldingTimes());
        waiting += channel.onward * channel.wait;
    }
    EstimateWormholePaths(m_estimate, m_flows, m_scenario);
    const double slowed =
        m_estimate.meanSlowdown - m_estimate.channels[0].sharing.GetLoneSlowdown();
    return m_zeroLoadLatency + m_scenario.flits * slowed + waiting / (rate * m_senders);
}

double
WormholeChannelModel::Inject(double rate)
{
    WormholeByCount unbiased;
    unbiased.fill(1);
    double waiting = 0;
    for (uint32_t node = 0; node < m_scenario.cube.GetNRouters(); ++node)
    {
        WormholeEstimate::Channel& channel = m_estimate.channels[node];
        const double flow = rate * m_scenario.pattern.GetSendingProbability(node);
        WormholeOccupancy::Demand demand;
        demand.adaptive.fill(flow);
        demand.awaitAdaptive.fill(flow);
        channel.occupancy.Offer(demand, unbiased);

        WormholeWait wait;
        wait.Add(channel, m_estimate.lanes, channel.occupancy.GetRelease());
        waiting += flow * channel.occupancy.GetBusy()[m_estimate.lanes] * wait.GetMean(1);
    }
    return waiting;
}

bool
WormholeChannelModel::IsOverloaded(size_t channels) const
{
    const auto first = m_estimate.channels.begin();
    return std::any_of(first, first + channels, [](const WormholeEstimate::Channel& channel) {
        return std::max(channel.occupancy.GetRelease(0).retaken,
                        channel.occupancy.GetRelease(1).retaken) >= WormholeOccupancy::OVERLOAD;
    });
}

} // namespace ns3::rdma
