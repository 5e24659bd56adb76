// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-power-tcp.h"

#include "ns3/double.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(PowerTcp);

TypeId
PowerTcp::GetTypeId()
{
    static TypeId tid = TypeId("ns3::rdma::PowerTcp")
                            .SetParent<CongestionOps>()
                            .SetGroupName("Rdma")
                            .AddConstructor<PowerTcp>()
                            .AddAttribute("TargetPower",
                                          "Eta, the power to aim at.",
                                          DoubleValue(0.95),
                                          MakeDoubleAccessor(&PowerTcp::m_targetPower),
                                          MakeDoubleChecker<double>(0.01, 10))
                            .AddAttribute("Gamma",
                                          "The weight of the new rate against the round's first.",
                                          DoubleValue(0.9),
                                          MakeDoubleAccessor(&PowerTcp::m_gamma),
                                          MakeDoubleChecker<double>(0, 1))
                            .AddAttribute("AdditiveIncrease",
                                          "The rate's step. 0 gives 0.6% of the line rate, which "
                                          "is the authors' 150 Mb/s at their 25 Gb/s.",
                                          DataRateValue(0),
                                          MakeDataRateAccessor(&PowerTcp::m_additiveIncrease),
                                          MakeDataRateChecker());
    return tid;
}

Ptr<CongestionOps>
PowerTcp::Fork()
{
    return CopyObject<PowerTcp>(this);
}

CongestionNeeds
PowerTcp::GetNeeds() const
{
    return {CongestionNeeds::TELEMETRY | CongestionNeeds::CLOCK_FREE, WINDOW_SCALED};
}

void
PowerTcp::Start(CongestionState& state)
{
    m_reference = state.rate;
}

void
PowerTcp::OnAck(CongestionState& state, const AckSample& ack)
{
    const bool newRound = m_rounds.Advance(state);
    m_last.resize(ack.hops.size());
    double highest = 0;
    double interval = 0;
    for (size_t i = 0; i < ack.hops.size(); ++i)
    {
        const TelemetryHop& hop = ack.hops[i];
        const TelemetryHop last = std::exchange(m_last[i], hop);
        if (!hop.Follows(last))
        {
            continue;
        }
        const double elapsed = hop.time - last.time;
        const double arrived = static_cast<double>(hop.sentBytes + hop.queueBytes) -
                               (last.sentBytes + last.queueBytes);
        const double current = std::max(0.5, arrived * hop.byteTime / elapsed);
        const double power = current * (1 + hop.queueBytes * hop.byteTime / state.baseRtt);
        if (power > highest)
        {
            highest = power;
            interval = elapsed;
        }
    }
    if (interval == 0)
    {
        return;
    }
    m_power += std::min(1.0, interval / state.baseRtt) * (highest - m_power);
    const double wanted =
        m_reference * m_targetPower / m_power + OrShare(m_additiveIncrease, 0.006, state);
    state.rate = state.Clamp(m_gamma * wanted + (1 - m_gamma) * m_reference);
    if (newRound)
    {
        m_reference = state.rate;
    }
}

void
PowerTcp::MoveRate(CongestionState& state, double rate)
{
    state.rate = m_reference = rate;
}

} // namespace ns3::rdma
