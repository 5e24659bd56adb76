// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RETRY_TIMER_H
#define RDMA_RETRY_TIMER_H

#include "ns3/rdma-time-heap.h"

namespace ns3::rdma
{

class Connection;

/**
 * A connection's retransmission timer and retry count.
 *
 * With Nic::RetransmitTimeout set, it is InfiniBand's. Otherwise it does not run until the
 * connection has lost something. Then it starts at a few round trips and doubles up to the longest
 * possible queueing, and only timeouts of that length use up retries.
 */
class RetryTimer : public Alarm
{
  public:
    explicit RetryTimer(Connection& connection);

    /// Wait for an answer from @p time on.
    void Start(Picoseconds time);
    /// The peer has answered: forget earlier timeouts, and wait afresh.
    void NoteProgress();
    void Stop();

    /// Let the default timer run from now on.
    void ExpectLosses();

    bool ExpectsLosses() const
    {
        return m_expectsLosses;
    }

    void NoteRtt(Picoseconds rtt)
    {
        m_rtt = rtt;
    }

    /// @return the latest round-trip time, or that of an empty path
    Picoseconds GetRtt() const;

    /// @return false if no retry is left
    bool UseRetry();

    /// @return whether the peer has been silent for so long that one packet at a time will do
    bool IsProbing() const
    {
        return m_doublings >= 2;
    }

    void Ring() override;

  private:
    Picoseconds GetLongest() const;
    Picoseconds GetTimeout() const;
    /// The alarm is moved only to make it earlier, since most deadlines are never reached.
    void RingBy(Picoseconds time);

    Connection& m_connection;
    Picoseconds m_startedAt{0};
    Picoseconds m_ringAt{NEVER};
    Picoseconds m_rtt{0};
    bool m_expectsLosses{false};
    uint8_t m_doublings{0};
    uint8_t m_retriesUsed{0};
};

} // namespace ns3::rdma

#endif // RDMA_RETRY_TIMER_H
