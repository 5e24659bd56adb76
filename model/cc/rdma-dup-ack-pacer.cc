// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dup-ack-pacer.h"

#include <algorithm>
#include <utility>

namespace ns3::rdma
{

namespace
{

/// What a held sender may save up, and so send in a burst.
constexpr uint64_t MOST_SAVED = 2;

} // namespace

DupAckPacer::DupAckPacer(Picoseconds baseRtt, double bdpPackets)
    : m_baseRtt(baseRtt),
      m_ampleCredits(2 * bdpPackets + 2 * MOST_SAVED)
{
}

bool
DupAckPacer::Remember(uint64_t end)
{
    if (end > m_newest)
    {
        m_seen = end - m_newest < 64 ? m_seen << (end - m_newest) : 0;
        m_newest = end;
    }
    const uint64_t bit = m_newest - end < 64 ? uint64_t{1} << (m_newest - end) : 0;
    return std::exchange(m_seen, m_seen | bit) & bit;
}

void
DupAckPacer::Confirm(Picoseconds now)
{
    if (m_unrepeated > 0 && now >= m_confirmAt)
    {
        m_credits += 2 * std::exchange(m_unrepeated, 0);
        m_probes = 0;
        m_pacing = m_credits < m_ampleCredits;
    }
}

void
DupAckPacer::DelayProbe(Picoseconds now)
{
    // Long, since a probe takes room in the queue, and a sender may wait many round trips for its
    // turn.
    m_probeAt = now + (std::min(256 * m_baseRtt, 100 * SECOND) << std::min<uint8_t>(m_probes, 10));
}

void
DupAckPacer::NoteAnswer(Picoseconds now)
{
    Confirm(now);
    if (m_pacing && m_unrepeated++ == 0)
    {
        m_confirmAt = now + m_baseRtt / 2;
    }
}

void
DupAckPacer::NoteAck(uint64_t end, Picoseconds now)
{
    if (!Remember(end))
    {
        NoteAnswer(now);
        return;
    }
    Confirm(now);
    if (!std::exchange(m_pacing, true))
    {
        m_credits = 0;
    }
    else if (m_unrepeated > 0)
    {
        --m_unrepeated;
        m_confirmAt = now + m_baseRtt / 2;
    }
    else
    {
        ++m_credits;
        m_probes = 0;
    }
    m_credits = std::min(m_credits, MOST_SAVED);
    DelayProbe(now);
}

void
DupAckPacer::NoteSend(Picoseconds now)
{
    Confirm(now);
    if (m_credits > 0)
    {
        --m_credits;
    }
    else if (m_pacing && m_probes < UINT8_MAX)
    {
        ++m_probes;
    }
    DelayProbe(now);
}

} // namespace ns3::rdma
