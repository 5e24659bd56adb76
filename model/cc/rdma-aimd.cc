// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-aimd.h"

#include "ns3/double.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Aimd);

TypeId
Aimd::GetTypeId()
{
    static TypeId tid = TypeId("ns3::rdma::Aimd")
                            .SetParent<CongestionOps>()
                            .SetGroupName("Rdma")
                            .AddConstructor<Aimd>()
                            .AddAttribute("Increase",
                                          "Packets added to the window in a round.",
                                          DoubleValue(1),
                                          MakeDoubleAccessor(&Aimd::m_increase),
                                          MakeDoubleChecker<double>(0))
                            .AddAttribute("Decrease",
                                          "The share of the window that a loss leaves.",
                                          DoubleValue(0.5),
                                          MakeDoubleAccessor(&Aimd::m_decrease),
                                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

Ptr<CongestionOps>
Aimd::Fork()
{
    return CopyObject<Aimd>(this);
}

CongestionNeeds
Aimd::GetNeeds() const
{
    return {CongestionNeeds::CLOCK_FREE, WINDOW_FIXED};
}

void
Aimd::Apply(CongestionState& state) const
{
    state.rate = state.window < state.mtu ? state.Clamp(state.window * 8 * SECOND / state.baseRtt)
                                          : state.lineRate;
}

void
Aimd::OnAck(CongestionState& state, const AckSample& ack)
{
    m_rtt = ack.rtt;
    // A window that is not in use has not been shown to be safe.
    if (state.sentBytes - state.ackedBytes + ack.ackedBytes + state.mtu >= state.window)
    {
        // Below one packet, it grows by a tenth for each that gets through.
        state.window +=
            m_increase * ack.ackedBytes *
            (state.window < state.mtu ? state.window / state.mtu / 10 : state.mtu / state.window);
        Apply(state);
    }
}

void
Aimd::OnLoss(CongestionState& state, bool timeout)
{
    if (timeout || state.ackedBytes >= m_recoveredAt)
    {
        m_recoveredAt = state.sentBytes;
        state.window = std::max(state.window * m_decrease, state.mtu / 100.0);
        Apply(state);
    }
}

void
Aimd::MoveRate(CongestionState& state, double rate)
{
    state.window = m_rtt / ByteTime(rate);
    Apply(state);
}

} // namespace ns3::rdma
