// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-retry-timer.h"

#include "rdma-connection.h"

namespace ns3::rdma
{

RetryTimer::RetryTimer(Connection& connection)
    : m_connection(connection)
{
}

Picoseconds
RetryTimer::GetRtt() const
{
    return std::max(m_rtt, m_connection.pacer.GetState().baseRtt);
}

Picoseconds
RetryTimer::GetLongest() const
{
    return m_connection.station->GetSettings().longestWait + m_connection.settings.minTimeout +
           3 * m_connection.pacer.GetState().baseRtt;
}

Picoseconds
RetryTimer::GetTimeout() const
{
    const TransportSettings& settings = m_connection.settings;
    if (settings.timeout)
    {
        return settings.timeout;
    }
    // Before the first sample, nothing is known of the queues on the path.
    const Picoseconds first = std::max(settings.minTimeout * (m_rtt ? 1 : 10), 3 * GetRtt());
    const Picoseconds longest = GetLongest();
    return first > longest >> m_doublings ? longest : first << m_doublings;
}

void
RetryTimer::RingBy(Picoseconds time)
{
    if (time < m_ringAt)
    {
        m_ringAt = time;
        m_connection.station->SetAlarm(*this, time);
    }
}

void
RetryTimer::Start(Picoseconds time)
{
    m_startedAt = std::max(m_startedAt, time);
    if (m_expectsLosses || m_connection.settings.timeout)
    {
        RingBy(std::max(m_startedAt + GetTimeout(), m_connection.station->GetNow()));
    }
}

void
RetryTimer::ExpectLosses()
{
    if (!std::exchange(m_expectsLosses, true) && m_connection.requester.AwaitsAnswer())
    {
        Start(m_startedAt);
    }
}

void
RetryTimer::NoteProgress()
{
    m_doublings = 0;
    m_retriesUsed = 0;
    Start(m_connection.station->GetNow());
}

void
RetryTimer::Stop()
{
    m_ringAt = NEVER;
    m_connection.station->SetAlarm(*this, NEVER);
}

bool
RetryTimer::UseRetry()
{
    return m_retriesUsed++ < m_connection.settings.retryCount;
}

void
RetryTimer::Ring()
{
    m_ringAt = NEVER;
    if (!m_connection.requester.AwaitsAnswer())
    {
        return;
    }
    const Station& station = *m_connection.station;
    const Picoseconds waited = station.GetNow() - m_startedAt;
    const Picoseconds timeout = GetTimeout();
    const bool fixed = m_connection.settings.timeout;
    if (waited < timeout)
    {
        RingBy(m_startedAt + timeout);
    }
    else
    {
        const bool counts = fixed || timeout == GetLongest();
        m_doublings += !counts;
        m_connection.requester.TimeOut(!counts || UseRetry());
    }
}

} // namespace ns3::rdma
