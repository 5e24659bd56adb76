// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-convergence-meter.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr size_t HOLD = 4;
constexpr size_t SHORTEST_PHASE = 4 * HOLD;
/// Of the link's rate, of which headers take about 8%.
constexpr double FILLED = 0.75;
/// Near is within this much of a fair share, or of the flow's own mean if that is more.
constexpr double NEAR = 0.2;

} // namespace

void
ConvergenceMeter::Add(const std::vector<Sample>& samples)
{
    std::map<NodeId, Phase> now;
    for (const Sample& sample : samples)
    {
        now[sample.receiver].flows.push_back(sample.flow);
        now[sample.receiver].shares.push_back(sample.share);
    }
    for (auto& [receiver, phase] : m_open)
    {
        const auto next = now.find(receiver);
        if (next != now.end() && next->second.flows == phase.flows)
        {
            phase.shares.insert(phase.shares.end(),
                                next->second.shares.begin(),
                                next->second.shares.end());
            next->second = std::move(phase);
            continue;
        }
        Judge(phase);
        if (next != now.end())
        {
            next->second.contended = phase.flows.size() > 1;
        }
    }
    m_open = std::move(now);
}

void
ConvergenceMeter::Judge(const Phase& phase)
{
    const size_t flows = phase.flows.size();
    const size_t periods = phase.shares.size() / flows;
    if (periods < SHORTEST_PHASE || (flows == 1 && !phase.contended))
    {
        return;
    }
    std::vector<double> settled(flows);
    const size_t quarter = periods / 4;
    for (size_t i = (periods - quarter) * flows; i < phase.shares.size(); ++i)
    {
        settled[i % flows] += phase.shares[i] / quarter;
    }
    size_t period = 0;
    size_t held = 0;
    for (; period < periods && held < HOLD; ++period)
    {
        double total = 0;
        bool near = true;
        for (size_t flow = 0; flow < flows; ++flow)
        {
            const double share = phase.shares[period * flows + flow];
            total += share;
            near &= std::abs(share - settled[flow]) <= NEAR * std::max(1.0 / flows, settled[flow]);
        }
        held = near && total >= FILLED ? held + 1 : 0;
    }
    // The change fell in the first period, so that one counts even if it passed.
    m_periods += held == HOLD ? period - HOLD + 1 : periods;
    ++m_phases;
}

} // namespace ns3::rdma
