// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dup-ack-signaller.h"

#include "ns3/rdma-connection.h"

namespace ns3::rdma
{

namespace
{

/// @return whether a sender that had something to send would have been heard from by @p now
bool
IsSilent(const TargetFlow& flow, Picoseconds now, int roundTrips)
{
    return now - flow.heardAt > roundTrips * flow.connection->peer.baseRtt;
}

} // namespace

void
DupAckSignaller::Configure(uint64_t threshold, uint64_t queueSize, uint64_t burst)
{
    m_requestedThreshold = threshold;
    m_queueSize = queueSize;
    m_burst = burst;
    NotePath(0);
}

void
DupAckSignaller::NotePath(double bdp)
{
    m_bdp = std::max(m_bdp, bdp);
    // Enough to ride out the control's undershoot, and more than a target that keeps up ever holds.
    const uint64_t usual = std::min(std::max<uint64_t>(m_bdp / 4, 4 * m_burst), m_queueSize / 2);
    m_threshold = m_requestedThreshold ? m_requestedThreshold : usual;
}

void
DupAckSignaller::NoteRequest(TargetFlow& flow, Picoseconds now)
{
    flow.heardAt = now;
    flow.unusedCredits = 0;
    if (!flow.is_linked())
    {
        m_senders.push_back(flow);
    }
}

void
DupAckSignaller::NoteArrival(TargetFlow& flow, uint64_t queueBytes)
{
    if (m_pacing || queueBytes <= m_threshold)
    {
        return;
    }
    m_pacing = true;
    m_owed = 0;
    m_drained = 0;
    m_highestExcess = 0;
    m_loopBytes /= 2;
    // Hold all senders now. One that is passed over is held by the answer to its next packet.
    m_senders.remove_if([&](const TargetFlow& other) { return IsSilent(other, flow.heardAt, 8); });
    for (TargetFlow& other : m_senders)
    {
        if (&other != &flow)
        {
            other.connection->responder.RepeatAck();
        }
    }
}

void
DupAckSignaller::Grant(Picoseconds now)
{
    // After three, since one or two may have been lost. The sender keeps those that came.
    while (!m_senders.empty() && m_senders.front().unusedCredits >= 3 &&
           IsSilent(m_senders.front(), now, 2))
    {
        m_senders.pop_front();
    }
    if (!m_senders.empty())
    {
        TargetFlow& flow = m_senders.front();
        m_senders.shift_forward(1);
        ++flow.unusedCredits;
        flow.connection->responder.RepeatAck();
    }
}

void
DupAckSignaller::NoteDrained(uint32_t bytes, uint64_t queueBytes, Picoseconds now)
{
    if (queueBytes > 0)
    {
        const double excess = static_cast<double>(queueBytes) - m_threshold;
        m_drained += bytes;
        if (excess > m_highestExcess)
        {
            m_highestExcess = excess;
            m_loopBytes = std::max(m_loopBytes, m_drained);
        }
        // Gently above the threshold: with the loop's delay, a gain over 1/e would overshoot.
        const double span = excess > 0 ? 3 * std::max(m_bdp, m_loopBytes) : m_bdp;
        for (m_owed += std::clamp(1 - excess / span, 0.0, 2.0); m_owed >= 1; --m_owed)
        {
            Grant(now);
        }
        return;
    }
    // Answers that are not repeated will speed the senders up, once they have something to send.
    m_pacing = false;
    for (TargetFlow& flow : m_senders)
    {
        flow.connection->responder.RepeatAck();
        flow.connection->responder.RepeatAck();
    }
}

} // namespace ns3::rdma
