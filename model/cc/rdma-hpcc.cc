// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Hpcc);

TypeId
Hpcc::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Hpcc")
            .SetParent<CongestionOps>()
            .SetGroupName("Rdma")
            .AddConstructor<Hpcc>()
            .AddAttribute("TargetLoad",
                          "Eta, the share of the busiest link to aim at.",
                          DoubleValue(0.95),
                          MakeDoubleAccessor(&Hpcc::m_targetLoad),
                          MakeDoubleChecker<double>(0.01, 10))
            .AddAttribute("MaxStage",
                          "Rounds of additive increase before a multiplicative one.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&Hpcc::m_maxStage),
                          MakeUintegerChecker<uint32_t>())
            .AddAttribute("AdditiveIncrease",
                          "The rate's step. 0 gives 0.04% of the line rate.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&Hpcc::m_additiveIncrease),
                          MakeDataRateChecker())
            .AddAttribute("FastReact",
                          "Whether to react to every ACK, not just once a round.",
                          BooleanValue(true),
                          MakeBooleanAccessor(&Hpcc::m_fastReact),
                          MakeBooleanChecker())
            .AddAttribute("RatePerHop",
                          "Whether to keep a rate for each hop and use the lowest.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Hpcc::m_ratePerHop),
                          MakeBooleanChecker())
            .AddAttribute("SampleFeedback",
                          "Whether, within a round, to pass over hops with no queue.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&Hpcc::m_sampleFeedback),
                          MakeBooleanChecker())
            .AddAttribute("SentUnit",
                          "The bytes in which telemetry counts what a port has sent.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Hpcc::m_sentUnit),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("QueueUnit",
                          "The bytes in which telemetry counts a queue.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Hpcc::m_queueUnit),
                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

Ptr<CongestionOps>
Hpcc::Fork()
{
    return CopyObject<Hpcc>(this);
}

CongestionNeeds
Hpcc::GetNeeds() const
{
    return {CongestionNeeds::TELEMETRY | CongestionNeeds::CLOCK_FREE, WINDOW_SCALED};
}

void
Hpcc::Start(CongestionState& state)
{
    m_path.reference = state.rate;
}

Hpcc::Load
Hpcc::Measure(const TelemetryHop& hop, TelemetryHop& last, double windowTime) const
{
    const uint64_t sentBytes = hop.sentBytes - hop.sentBytes % m_sentUnit;
    const uint64_t queueBytes = hop.queueBytes - hop.queueBytes % m_queueUnit;
    Load load;
    if (hop.Follows(last))
    {
        load.interval = hop.time - last.time;
        load.share =
            hop.byteTime * (static_cast<double>(sentBytes - last.sentBytes) / load.interval +
                            std::min(queueBytes, last.queueBytes) / windowTime);
    }
    last = hop;
    last.sentBytes = sentBytes;
    last.queueBytes = queueBytes;
    return load;
}

double
Hpcc::Step(Loop& loop, const Load& load, bool newRound, const CongestionState& state) const
{
    const double weight = std::min(1.0, static_cast<double>(load.interval) / state.baseRtt);
    loop.load += weight * (load.share - loop.load);
    const bool scale = loop.load >= m_targetLoad || loop.stage >= m_maxStage;
    const double rate = state.Clamp(loop.reference * (scale ? m_targetLoad / loop.load : 1) +
                                    OrShare(m_additiveIncrease, 0.0004, state));
    if (newRound)
    {
        loop.reference = rate;
        loop.stage = scale ? 0 : loop.stage + 1;
    }
    return rate;
}

void
Hpcc::OnAck(CongestionState& state, const AckSample& ack)
{
    const bool newRound = m_rounds.Advance(state);
    if (!newRound && !m_fastReact)
    {
        return;
    }
    m_last.resize(ack.hops.size());
    m_hopLoops.resize(m_ratePerHop ? ack.hops.size() : 0, {state.rate});
    const double windowTime = state.bdp * ByteTime(state.lineRate);
    Load busiest;
    double lowest = state.lineRate;
    for (size_t i = 0; i < ack.hops.size(); ++i)
    {
        const bool heeded = newRound || !m_sampleFeedback || ack.hops[i].queueBytes >= m_queueUnit;
        const Load load = heeded ? Measure(ack.hops[i], m_last[i], windowTime) : Load();
        if (load.interval > 0 && (load.share > busiest.share || busiest.interval == 0))
        {
            busiest = load;
        }
        if (m_ratePerHop)
        {
            lowest = std::min(lowest,
                              load.interval > 0 ? Step(m_hopLoops[i], load, newRound, state)
                                                : m_hopLoops[i].reference);
        }
    }
    if (busiest.interval > 0)
    {
        state.rate = m_ratePerHop ? lowest : Step(m_path, busiest, newRound, state);
    }
}

void
Hpcc::MoveRate(CongestionState& state, double rate)
{
    state.rate = m_path.reference = rate;
    for (Loop& loop : m_hopLoops)
    {
        loop.reference = rate;
    }
}

} // namespace ns3::rdma
