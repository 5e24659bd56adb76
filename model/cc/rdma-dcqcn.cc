// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dcqcn.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/rdma-time.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Dcqcn);

TypeId
Dcqcn::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Dcqcn")
            .SetParent<CongestionOps>()
            .SetGroupName("Rdma")
            .AddConstructor<Dcqcn>()
            .AddAttribute("Gain",
                          "g, the weight of a new sample in alpha.",
                          DoubleValue(1.0 / 256),
                          MakeDoubleAccessor(&Dcqcn::m_gain),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("AlphaInterval",
                          "The period of alpha's update.",
                          TimeValue(MicroSeconds(1)),
                          MakeTimeAccessor(&Dcqcn::m_alphaInterval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("DecreaseInterval",
                          "The period of the check that cuts the rate.",
                          TimeValue(MicroSeconds(4)),
                          MakeTimeAccessor(&Dcqcn::m_decreaseInterval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("IncreaseInterval",
                          "The period of increases since the last cut.",
                          TimeValue(MicroSeconds(300)),
                          MakeTimeAccessor(&Dcqcn::m_increaseInterval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("CnpInterval",
                          "The least time between a receiver's CNPs for one connection.",
                          TimeValue(MicroSeconds(4)),
                          MakeTimeAccessor(&Dcqcn::m_cnpInterval),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("FastRecoveryStages",
                          "Increases that leave the target rate as it is.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&Dcqcn::m_fastRecoveryStages),
                          MakeUintegerChecker<uint32_t>())
            .AddAttribute("AdditiveIncrease",
                          "The target's first step. 0 gives 0.02% of the line rate.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&Dcqcn::m_additiveIncrease),
                          MakeDataRateChecker())
            .AddAttribute("HyperIncrease",
                          "The target's later steps. 0 gives 0.2% of the line rate.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&Dcqcn::m_hyperIncrease),
                          MakeDataRateChecker())
            .AddAttribute(
                "ClampTargetRate",
                "Whether every cut resets the target, not just the first after an increase.",
                BooleanValue(false),
                MakeBooleanAccessor(&Dcqcn::m_clampTarget),
                MakeBooleanChecker());
    return tid;
}

Ptr<CongestionOps>
Dcqcn::Fork()
{
    return CopyObject<Dcqcn>(this);
}

CongestionNeeds
Dcqcn::GetNeeds() const
{
    return {CongestionNeeds::CNPS | CongestionNeeds::CLOCK_FREE,
            WINDOW_NONE,
            ToPicoseconds(m_cnpInterval)};
}

void
Dcqcn::Start(CongestionState& state)
{
    m_target = state.rate;
}

void
Dcqcn::OnSend(CongestionState& state, uint32_t)
{
    CatchUp(state);
}

void
Dcqcn::OnAck(CongestionState& state, const AckSample&)
{
    CatchUp(state);
}

void
Dcqcn::OnCnp(CongestionState& state)
{
    CatchUp(state);
    if (m_alphaAt == NEVER)
    {
        m_firstCnpAt = state.now;
        m_alphaAt = state.now + ToInterval(m_alphaInterval);
    }
    else
    {
        UpdateAlpha(state.now);
        m_notified = true;
    }
    if (m_cutAt == NEVER)
    {
        // Checks fall a nanosecond after alpha's ticks, so that they see the new value.
        const Picoseconds interval = ToInterval(m_decreaseInterval);
        const Picoseconds origin = m_firstCnpAt + NANOSECOND;
        m_cutAt = origin + (std::max<Picoseconds>(state.now - origin, 0) / interval + 1) * interval;
    }
}

void
Dcqcn::CatchUp(CongestionState& state)
{
    while (std::min(m_cutAt, m_increaseAt) <= state.now)
    {
        if (m_cutAt <= m_increaseAt)
        {
            Cut(state);
        }
        else
        {
            Increase(state);
        }
    }
}

void
Dcqcn::UpdateAlpha(Picoseconds until)
{
    if (until < m_alphaAt)
    {
        return;
    }
    const Picoseconds interval = ToInterval(m_alphaInterval);
    const int64_t quietTicks = (until - m_alphaAt) / interval;
    m_alpha =
        ((1 - m_gain) * m_alpha + (m_notified ? m_gain : 0)) * std::pow(1 - m_gain, quietTicks);
    m_notified = false;
    m_alphaAt += (quietTicks + 1) * interval;
}

void
Dcqcn::Cut(CongestionState& state)
{
    UpdateAlpha(m_cutAt);
    // With no timer running, the target is the line rate of its time, which may have changed.
    if (m_clampTarget || m_stage > 0 || m_increaseAt == NEVER)
    {
        m_target = state.rate;
    }
    state.rate = state.Clamp(state.rate * (1 - m_alpha / 2));
    m_stage = 0;
    m_increaseAt = m_cutAt + ToInterval(m_increaseInterval);
    m_cutAt = NEVER;
}

void
Dcqcn::Increase(CongestionState& state)
{
    if (m_stage >= m_fastRecoveryStages)
    {
        const double step = m_stage == m_fastRecoveryStages
                                ? OrShare(m_additiveIncrease, 0.0002, state)
                                : OrShare(m_hyperIncrease, 0.002, state);
        m_target = state.Clamp(m_target + step);
    }
    state.rate = (state.rate + m_target) / 2;
    ++m_stage;
    // At line rate, further increases would change nothing.
    m_increaseAt =
        state.rate < state.lineRate - 1 ? m_increaseAt + ToInterval(m_increaseInterval) : NEVER;
}

void
Dcqcn::MoveRate(CongestionState& state, double rate)
{
    state.rate = m_target = rate;
    // Its timer stops at line rate, and only a cut would start it again.
    if (m_increaseAt == NEVER && rate < state.lineRate)
    {
        m_increaseAt = state.now + ToInterval(m_increaseInterval);
    }
}

} // namespace ns3::rdma
