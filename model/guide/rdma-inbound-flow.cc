// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-inbound-flow.h"

#include <utility>

namespace ns3::rdma
{

namespace
{

/// A flow that uses less than this share of its guide is held back by something else.
constexpr double KEEPING_UP = 0.8;
/// The frames that a guide must have allowed before the flow's rate says anything.
constexpr int LEAST_FRAMES = 8;
/// Intervals of silence after which an unfinished message loses its share.
constexpr int PATIENCE = 8;

constexpr bool
StartsMessage(Opcode opcode)
{
    return HasReth(opcode) ||
           IsAnyOf<Opcode::SEND_FIRST, Opcode::SEND_ONLY, Opcode::SEND_ONLY_IMMEDIATE>(opcode);
}

} // namespace

InboundFlow::InboundFlow(Picoseconds now, Picoseconds rtt, double rate)
    : m_rtt(rtt),
      m_lastArrival(now),
      m_guide(rate),
      m_usable(rate),
      m_rate(std::numeric_limits<double>::infinity()),
      m_measuredAt(now),
      m_accruedAt(now)
{
}

void
InboundFlow::Receive(const Frame& frame, Picoseconds now)
{
    // Resent frames, or a WRITE that is too long for its RETH, reach the length before the end.
    if (std::exchange(m_lengthReached, false) || StartsMessage(frame.opcode))
    {
        m_streams |= std::exchange(m_ended, false);
        m_length = frame.opcode == Opcode::WRITE_FIRST ? frame.length : 0;
    }
    m_arrived += frame.payload;
    // Where frames may overtake each other, the last to come need not be the message's last.
    if (m_length ? m_arrived >= m_length : EndsMessage(frame.opcode))
    {
        m_ended = true;
        m_lengthReached = m_length > 0;
        m_length = m_arrived = 0;
    }
    // Handing on its share only at the end would leave the link idle for a round trip.
    const double rate = std::min(m_usable, m_rate);
    m_allSent |= m_length && (m_length - m_arrived) * ByteTime(rate) <= m_rtt;

    m_longestGap = std::max(m_longestGap, now - std::exchange(m_lastArrival, now));
    m_frameBytes = std::max<uint32_t>(m_frameBytes, frame.size);
    m_bytes += frame.size;
    m_marked |= (frame.flags & Frame::MARKED) != 0;
}

void
InboundFlow::Accrue(Picoseconds now)
{
    m_allowedBytes += (now - std::exchange(m_accruedAt, now)) / ByteTime(m_usable);
}

void
InboundFlow::SetGuide(Picoseconds now, double rate, double capacity)
{
    Accrue(now);
    m_guide = rate;
    m_usable = std::min(rate, capacity);
}

void
InboundFlow::Review(Picoseconds now, const Link& link)
{
    Accrue(now);
    const Picoseconds elapsed = now - m_measuredAt;
    const bool measurable = m_allowedBytes >= LEAST_FRAMES * m_frameBytes && 2 * elapsed >= m_rtt;
    if (measurable)
    {
        m_rate = m_bytes * ByteTime(elapsed);
        // A guide that has just risen has had no time to act.
        const double allowed = m_allowedBytes * ByteTime(elapsed);
        const bool keepsUp =
            m_rate >= KEEPING_UP * std::min(allowed, std::exchange(m_allowedBefore, allowed));
        // On a full link a flow may be slow only because it waits in this link's queue.
        m_limited = !keepsUp && (m_limited || !link.full);
    }
    if (link.contended && !m_limited && link.full)
    {
        m_verdict = RateGuide::CONGESTED;
    }
    else if (measurable)
    {
        // A queue spaces a flow's frames evenly, while pauses stop it dead between bursts.
        const bool paused = m_longestGap > m_rtt / 2 &&
                            m_longestGap * m_bytes > 1.0 * LEAST_FRAMES * m_frameBytes * elapsed;
        m_verdict = paused && m_limited ? RateGuide::VICTIM
                    : m_marked          ? RateGuide::ELSEWHERE
                                        : RateGuide::CLEAR;
    }
    if (measurable)
    {
        m_measuredAt = now;
        m_longestGap = 0;
        m_allowedBytes = 0;
        m_bytes = 0;
        m_marked = false;
    }
}

bool
InboundFlow::IsGone(Picoseconds now, Picoseconds interval) const
{
    const double spacing = m_frameBytes * ByteTime(m_usable);
    return now - m_lastArrival > (m_ended ? interval + spacing : PATIENCE * (interval + spacing));
}

} // namespace ns3::rdma
