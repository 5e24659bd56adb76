// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-timely.h"

#include "ns3/double.h"
#include "ns3/rdma-time.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Timely);

TypeId
Timely::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Timely")
            .SetParent<CongestionOps>()
            .SetGroupName("Rdma")
            .AddConstructor<Timely>()
            .AddAttribute("Gain",
                          "The weight of a new sample in the RTT's change.",
                          DoubleValue(0.875),
                          MakeDoubleAccessor(&Timely::m_gain),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("Beta",
                          "The strength of a decrease.",
                          DoubleValue(0.8),
                          MakeDoubleAccessor(&Timely::m_beta),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("LowRtt",
                          "Below this RTT the rate always rises.",
                          TimeValue(MicroSeconds(50)),
                          MakeTimeAccessor(&Timely::m_lowRtt),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("HighRtt",
                          "Above this RTT the rate always falls.",
                          TimeValue(MicroSeconds(500)),
                          MakeTimeAccessor(&Timely::m_highRtt),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("MinRtt",
                          "The change in RTT that is a gradient of 1.",
                          TimeValue(MicroSeconds(20)),
                          MakeTimeAccessor(&Timely::m_minRtt),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("AdditiveIncrease",
                          "The rate's step. 0 gives 0.1% of the line rate.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&Timely::m_additiveIncrease),
                          MakeDataRateChecker())
            .AddAttribute("HyperIncrease",
                          "The step after five in a row. 0 gives 0.5% of the line rate.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&Timely::m_hyperIncrease),
                          MakeDataRateChecker());
    return tid;
}

Ptr<CongestionOps>
Timely::Fork()
{
    return CopyObject<Timely>(this);
}

CongestionNeeds
Timely::GetNeeds() const
{
    return {CongestionNeeds::TIMESTAMPS | CongestionNeeds::CLOCK_FREE};
}

void
Timely::OnAck(CongestionState& state, const AckSample& ack)
{
    constexpr uint32_t INCREASES_BEFORE_HYPER = 5;
    if (!m_rounds.Advance(state))
    {
        return;
    }
    const Picoseconds change = ack.rtt - std::exchange(m_lastRtt, ack.rtt);
    if (m_rounds.IsFirst())
    {
        return;
    }
    m_rttChange = (1 - m_gain) * m_rttChange + m_gain * change;
    const double highRtt = ToPicoseconds(m_highRtt);
    const double excess =
        ack.rtt > highRtt ? 1 - highRtt / ack.rtt : m_rttChange / ToInterval(m_minRtt);
    if (ack.rtt < ToPicoseconds(m_lowRtt) || excess <= 0)
    {
        state.rate += m_increases++ < INCREASES_BEFORE_HYPER
                          ? OrShare(m_additiveIncrease, 0.001, state)
                          : OrShare(m_hyperIncrease, 0.005, state);
    }
    else
    {
        state.rate *= 1 - m_beta * excess;
        m_increases = 0;
    }
}

} // namespace ns3::rdma
