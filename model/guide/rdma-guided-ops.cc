// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guided-ops.h"

namespace ns3::rdma
{

namespace
{

/// An RTT within this multiple of the base RTT shows a path with no queue to speak of.
constexpr double EMPTY_PATH = 1.25;
/// The share of the guide that a flow on such a path regains in a round trip.
constexpr double RECOVERY = 0.25;
/// Base RTTs for which an idle queue pair keeps its guide.
constexpr int GUIDE_LIFE = 32;

} // namespace

GuidedOps::GuidedOps(Ptr<CongestionOps> base, WindowMode window, const GuideSettings& settings)
    : m_base(base),
      m_baseMode(window),
      m_settings(settings),
      m_seesPath(base->GetNeeds().Has(CongestionNeeds::TELEMETRY))
{
}

Ptr<CongestionOps>
GuidedOps::Fork()
{
    return CreateObject<GuidedOps>(m_base->Fork(), m_baseMode, m_settings);
}

CongestionNeeds
GuidedOps::GetNeeds() const
{
    CongestionNeeds needs = m_base->GetNeeds();
    needs.window = WINDOW_FIXED;
    return needs;
}

inline void
GuidedOps::Enter(CongestionState& state) const
{
    state.rate = m_rate;
    state.window = m_window;
    state.minRate = m_minRate;
}

inline void
GuidedOps::Leave(CongestionState& state)
{
    m_rate = state.rate = state.Clamp(state.rate);
    m_window = state.window;
    m_minRate = state.minRate;

    double limit = state.bdp;
    if (m_guide)
    {
        state.rate = std::min(m_rate, m_guide.GetRate());
        state.minRate = std::min(m_minRate, state.rate);
        limit = m_settings.windowGain * state.baseRtt / ByteTime(m_guide.GetRate());
    }
    limit = m_settings.windowGain > 0 ? limit : std::numeric_limits<double>::infinity();
    state.window = m_baseMode == WINDOW_FIXED ? std::min(limit, m_window)
                   : m_baseMode == WINDOW_SCALED
                       ? std::min(limit, m_window * m_rate / state.lineRate)
                       : limit;
}

void
GuidedOps::Start(CongestionState& state)
{
    m_base->Start(state);
    Leave(state);
}

void
GuidedOps::OnSend(CongestionState& state, uint32_t bytes)
{
    Enter(state);
    if (state.now > m_expiry && std::exchange(m_guide, {}).GetVerdict() == RateGuide::CONGESTED)
    {
        // The algorithm's rate was the guide's doing, and is as stale.
        m_base->MoveRate(state, state.lineRate);
    }
    m_base->OnSend(state, bytes);
    Leave(state);
}

void
GuidedOps::Obey(CongestionState& state, const AckSample& ack)
{
    const double guide = std::min(ack.guide.GetRate(), state.lineRate);
    const RateGuide::Verdict verdict = ack.guide.GetVerdict();
    // Behind a slower link, a scaled window lets through only this share of the algorithm's rate.
    const double yield = m_baseMode == WINDOW_SCALED
                             ? std::min(1.0, state.bdp / (state.baseRtt / ByteTime(state.lineRate)))
                             : 1;
    const double rate = m_baseMode == WINDOW_FIXED
                            ? std::min(state.rate, state.window * ByteTime(ack.rtt))
                            : state.rate * yield;
    const auto moveTo = [&](double wanted) {
        m_base->MoveRate(state, std::min(wanted / yield, state.lineRate));
    };
    if (verdict == RateGuide::CONGESTED)
    {
        moveTo(guide);
    }
    else if (verdict != RateGuide::ELSEWHERE && !m_seesPath && rate < guide &&
             ack.rtt < EMPTY_PATH * state.baseRtt)
    {
        const double rounds = std::min(1.0, ack.ackedBytes * ByteTime(rate) / state.baseRtt);
        moveTo(std::min(guide, rate + RECOVERY * guide * rounds));
    }
}

void
GuidedOps::OnAck(CongestionState& state, const AckSample& ack)
{
    Enter(state);
    m_base->OnAck(state, ack);
    m_guide = ack.guide;
    if (m_guide)
    {
        Obey(state, ack);
    }
    Leave(state);
    m_expiry = state.sentBytes > state.ackedBytes
                   ? NEVER
                   : state.now + GUIDE_LIFE * state.baseRtt +
                         SerializationTime(2 * state.mtu, ByteTime(state.rate));
}

void
GuidedOps::OnCnp(CongestionState& state)
{
    // A victim's marks come from the queues that others' pauses have built.
    if (m_guide.GetVerdict() != RateGuide::VICTIM)
    {
        Enter(state);
        m_base->OnCnp(state);
        Leave(state);
    }
}

void
GuidedOps::OnLoss(CongestionState& state, bool timeout)
{
    Enter(state);
    m_base->OnLoss(state, timeout);
    Leave(state);
}

} // namespace ns3::rdma
