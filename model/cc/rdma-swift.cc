// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-swift.h"

#include "ns3/double.h"
#include "ns3/rdma-time.h"

#include <cmath>

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Swift);

TypeId
Swift::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Swift")
            .SetParent<CongestionOps>()
            .SetGroupName("Rdma")
            .AddConstructor<Swift>()
            .AddAttribute("AdditiveIncrease",
                          "Packets added to the window in a round.",
                          DoubleValue(1),
                          MakeDoubleAccessor(&Swift::m_additiveIncrease),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("Beta",
                          "The strength of a decrease.",
                          DoubleValue(0.8),
                          MakeDoubleAccessor(&Swift::m_beta),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("MaxDecrease",
                          "The largest share of the window that one decrease takes.",
                          DoubleValue(0.5),
                          MakeDoubleAccessor(&Swift::m_maxDecrease),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("BaseTarget",
                          "The target RTT before scaling. 0 gives 20 us, or the path's base RTT if "
                          "that is more.",
                          TimeValue(Time(0)),
                          MakeTimeAccessor(&Swift::m_baseTarget),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("HopScale",
                          "What each switch adds to the target, as a share of the base.",
                          DoubleValue(1 / 6.55),
                          MakeDoubleAccessor(&Swift::m_hopScale),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("FlowScale",
                          "What the smallest window adds to the target, as a multiple of the base.",
                          DoubleValue(5),
                          MakeDoubleAccessor(&Swift::m_flowScale),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("MinWindow",
                          "The smallest window, in packets.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&Swift::m_minWindow),
                          MakeDoubleChecker<double>(1e-6, 1))
            .AddAttribute(
                "ScaleWindow",
                "The window, in packets, from which nothing is added to the target. 0 gives 100, "
                "or if it is more, twice what the line rate sends in the base target.",
                DoubleValue(0),
                MakeDoubleAccessor(&Swift::m_scaleWindow),
                MakeDoubleChecker<double>(0));
    return tid;
}

Ptr<CongestionOps>
Swift::Fork()
{
    return CopyObject<Swift>(this);
}

CongestionNeeds
Swift::GetNeeds() const
{
    return {CongestionNeeds::TIMESTAMPS | CongestionNeeds::CLOCK_FREE, WINDOW_FIXED};
}

void
Swift::Start(CongestionState& state)
{
    m_packets = state.bdp / state.mtu;
    m_rtt = state.baseRtt;
    m_base = m_baseTarget.IsZero() ? std::max(20 * MICROSECOND, state.baseRtt)
                                   : ToPicoseconds(m_baseTarget);
    // It is the scaling that evens out shares, so it must reach the largest windows.
    const double reach = m_scaleWindow > 0
                             ? std::max(m_scaleWindow, 2.0)
                             : std::max(100.0, 2 * m_base / ByteTime(state.lineRate) / state.mtu);
    m_unscaled = 1 / std::sqrt(reach);
    // Its own floor is the smallest window.
    state.minRate = 1;
}

double
Swift::GetTarget(const CongestionState& state) const
{
    const double smallness =
        (1 / std::sqrt(m_packets) - m_unscaled) / (1 / std::sqrt(m_minWindow) - m_unscaled);
    return m_base *
           (1 + m_hopScale * state.switches + m_flowScale * std::clamp(smallness, 0.0, 1.0));
}

void
Swift::Decrease(const CongestionState& state, double factor)
{
    if (state.now - m_decreasedAt >= m_rtt)
    {
        m_packets *= std::max(factor, 1 - m_maxDecrease);
        m_decreasedAt = state.now;
    }
}

void
Swift::Apply(CongestionState& state)
{
    m_packets = std::max(m_packets, m_minWindow);
    state.window = m_packets * state.mtu;
    state.rate = m_packets < 1 ? state.window * 8 * SECOND / m_rtt : state.lineRate;
}

void
Swift::OnAck(CongestionState& state, const AckSample& ack)
{
    m_rtt = ack.rtt;
    const double target = GetTarget(state);
    if (ack.rtt >= target)
    {
        Decrease(state, 1 - m_beta * (ack.rtt - target) / ack.rtt);
    }
    // A window that the line rate cannot fill within the target would only burst later.
    else if (state.window * ByteTime(state.lineRate) < target)
    {
        m_packets += m_additiveIncrease * ack.ackedBytes / state.mtu / std::max(m_packets, 1.0);
    }
    Apply(state);
}

void
Swift::OnLoss(CongestionState& state, bool)
{
    Decrease(state, 0);
    Apply(state);
}

void
Swift::MoveRate(CongestionState& state, double rate)
{
    m_packets = m_rtt / ByteTime(rate) / state.mtu;
    Apply(state);
}

} // namespace ns3::rdma
