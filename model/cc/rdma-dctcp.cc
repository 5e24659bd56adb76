// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dctcp.h"

#include "ns3/double.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Dctcp);

TypeId
Dctcp::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Dctcp")
            .SetParent<CongestionOps>()
            .SetGroupName("Rdma")
            .AddConstructor<Dctcp>()
            .AddAttribute("Gain",
                          "g, the weight of a round's share of marks in alpha.",
                          DoubleValue(1.0 / 16),
                          MakeDoubleAccessor(&Dctcp::m_gain),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("AdditiveIncrease",
                          "The rate's step in a round. 0 gives one packet for each base RTT.",
                          DataRateValue(0),
                          MakeDataRateAccessor(&Dctcp::m_additiveIncrease),
                          MakeDataRateChecker());
    return tid;
}

Ptr<CongestionOps>
Dctcp::Fork()
{
    return CopyObject<Dctcp>(this);
}

CongestionNeeds
Dctcp::GetNeeds() const
{
    return {CongestionNeeds::MARK_ECHO | CongestionNeeds::CLOCK_FREE,
            WINDOW_SCALED,
            0,
            {3000, 3000, 1}};
}

void
Dctcp::Cut(CongestionState& state, double factor)
{
    if (state.ackedBytes >= m_recoveredAt)
    {
        state.rate *= factor;
        m_recoveredAt = state.sentBytes + 1;
    }
}

void
Dctcp::OnAck(CongestionState& state, const AckSample& ack)
{
    // In bytes, since packets may be short. An answer that acknowledges nothing stands for one.
    const uint64_t bytes = ack.ackedBytes ? ack.ackedBytes : state.mtu;
    m_markedBytes += ack.marked ? bytes : 0;
    const bool newRound = m_rounds.Advance(state);
    if (newRound)
    {
        if (!m_rounds.IsFirst())
        {
            const double share = std::min(1.0, static_cast<double>(m_markedBytes) / m_roundBytes);
            m_alpha = (1 - m_gain) * m_alpha + m_gain * share;
            m_markedBytes = 0;
        }
        m_roundBytes = state.sentBytes - state.ackedBytes + std::min<uint64_t>(bytes, state.mtu);
    }
    if (ack.marked)
    {
        Cut(state, 1 - m_alpha / 2);
    }
    else if (newRound && state.ackedBytes >= m_recoveredAt)
    {
        state.rate += OrShare(m_additiveIncrease, state.mtu / state.bdp, state);
    }
}

void
Dctcp::OnLoss(CongestionState& state, bool)
{
    Cut(state, 0.5);
}

} // namespace ns3::rdma
