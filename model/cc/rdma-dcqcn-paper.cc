// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dcqcn-paper.h"

#include "ns3/double.h"
#include "ns3/rdma-time.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(DcqcnPaper);

TypeId
DcqcnPaper::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::DcqcnPaper")
            .SetParent<CongestionOps>()
            .SetGroupName("Rdma")
            .AddConstructor<DcqcnPaper>()
            .AddAttribute("Gain",
                          "g, the weight of a new sample in alpha.",
                          DoubleValue(1.0 / 256),
                          MakeDoubleAccessor(&DcqcnPaper::m_gain),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("AlphaInterval",
                          "Alpha decays after each such time without a CNP.",
                          TimeValue(MicroSeconds(55)),
                          MakeTimeAccessor(&DcqcnPaper::m_alphaInterval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("IncreaseInterval",
                          "The time that earns an increase.",
                          TimeValue(MicroSeconds(55)),
                          MakeTimeAccessor(&DcqcnPaper::m_increaseInterval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("IncreaseBytes",
                          "The bytes sent that earn an increase.",
                          UintegerValue(10000000),
                          MakeUintegerAccessor(&DcqcnPaper::m_increaseBytes),
                          MakeUintegerChecker<uint64_t>(1))
            .AddAttribute("CnpInterval",
                          "The least time between a receiver's CNPs for one connection.",
                          TimeValue(MicroSeconds(50)),
                          MakeTimeAccessor(&DcqcnPaper::m_cnpInterval),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("FastRecoveryStages",
                          "F: the target rises once either count reaches it.",
                          UintegerValue(5),
                          MakeUintegerAccessor(&DcqcnPaper::m_fastRecoveryStages),
                          MakeUintegerChecker<uint32_t>())
            .AddAttribute("AdditiveIncrease",
                          "The target's step. 0 gives 0.1% of the line rate, which is the paper's "
                          "40 Mb/s at its 40 Gb/s.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&DcqcnPaper::m_additiveIncrease),
                          MakeDataRateChecker())
            .AddAttribute("HyperIncrease",
                          "The unit of the step once both counts have reached F. 0 gives 1% of the "
                          "line rate.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&DcqcnPaper::m_hyperIncrease),
                          MakeDataRateChecker());
    return tid;
}

Ptr<CongestionOps>
DcqcnPaper::Fork()
{
    return CopyObject<DcqcnPaper>(this);
}

CongestionNeeds
DcqcnPaper::GetNeeds() const
{
    constexpr double PAPER_GBPS = 40;
    return {CongestionNeeds::CNPS | CongestionNeeds::CLOCK_FREE,
            WINDOW_NONE,
            ToPicoseconds(m_cnpInterval),
            {5000 / PAPER_GBPS, 200000 / PAPER_GBPS, 0.01}};
}

void
DcqcnPaper::OnSend(CongestionState& state, uint32_t bytes)
{
    CatchUp(state);
    for (m_countedBytes += bytes; m_increaseAt != NEVER && m_countedBytes >= m_increaseBytes;
         m_countedBytes -= m_increaseBytes)
    {
        ++m_byteStage;
        Increase(state);
    }
}

void
DcqcnPaper::OnCnp(CongestionState& state)
{
    CatchUp(state);
    if (m_lastCnpAt != NEVER)
    {
        const int64_t quietIntervals = (state.now - m_lastCnpAt) / ToInterval(m_alphaInterval);
        m_alpha *= std::pow(1 - m_gain, quietIntervals);
    }
    m_target = state.rate;
    state.rate = state.Clamp(state.rate * (1 - m_alpha / 2));
    m_alpha = (1 - m_gain) * m_alpha + m_gain;
    m_lastCnpAt = state.now;
    m_increaseAt = state.now + ToInterval(m_increaseInterval);
    m_countedBytes = 0;
    m_timeStage = 0;
    m_byteStage = 0;
}

void
DcqcnPaper::CatchUp(CongestionState& state)
{
    while (m_increaseAt <= state.now)
    {
        m_increaseAt += ToInterval(m_increaseInterval);
        ++m_timeStage;
        Increase(state);
    }
}

void
DcqcnPaper::Increase(CongestionState& state)
{
    const auto [fewer, more] = std::minmax(m_timeStage, m_byteStage);
    if (fewer >= m_fastRecoveryStages)
    {
        m_target += OrShare(m_hyperIncrease, 0.01, state) * (fewer - m_fastRecoveryStages + 1);
    }
    else if (more >= m_fastRecoveryStages)
    {
        m_target += OrShare(m_additiveIncrease, 0.001, state);
    }
    m_target = state.Clamp(m_target);
    state.rate = (state.rate + m_target) / 2;
    if (state.rate >= state.lineRate - 1)
    {
        m_increaseAt = NEVER;
    }
}

void
DcqcnPaper::MoveRate(CongestionState& state, double rate)
{
    state.rate = m_target = rate;
    if (m_increaseAt == NEVER && rate < state.lineRate)
    {
        m_increaseAt = state.now + ToInterval(m_increaseInterval);
    }
}

} // namespace ns3::rdma
