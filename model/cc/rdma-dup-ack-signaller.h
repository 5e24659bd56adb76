// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DUP_ACK_SIGNALLER_H
#define RDMA_DUP_ACK_SIGNALLER_H

#include "ns3/rdma-target-flow.h"

#include <boost/intrusive/list.hpp>

namespace ns3::rdma
{

/**
 * The target's half of duplicate-ACK pacing. DupAckPacer is the sender's.
 *
 * From when its queue passes a threshold until it is empty, the target repeats each of its answers
 * at once, which holds the sender. As packets drain it sends further repeats to its senders in
 * turn, each of which lets one packet come. It sends one for each packet drained at the threshold,
 * more below it, and none from three round trips' worth above it.
 *
 * Its re-ACK of a duplicate request has another credit count, so that it is no repeat.
 */
class DupAckSignaller
{
  public:
    /**
     * @param threshold bytes, or 0 to follow the paths
     * @param queueSize bytes
     * @param burst the bytes that can arrive at once, on all ports
     */
    void Configure(uint64_t threshold, uint64_t queueSize, uint64_t burst);

    /// A connection has been made whose path holds @p bdp bytes.
    void NotePath(double bdp);

    bool IsPacing() const
    {
        return m_pacing;
    }

    uint64_t GetThreshold() const
    {
        return m_threshold;
    }

    /// A packet of @p flow joins @p queueBytes in the queue.
    void NoteArrival(TargetFlow& flow, uint64_t queueBytes);
    /// A request of @p flow has come, to be stored or not.
    void NoteRequest(TargetFlow& flow, Picoseconds now);
    /// A packet of @p bytes has drained while pacing, and left @p queueBytes.
    void NoteDrained(uint32_t bytes, uint64_t queueBytes, Picoseconds now);

  private:
    void Grant(Picoseconds now);

    boost::intrusive::list<TargetFlow, boost::intrusive::constant_time_size<false>>
        m_senders; ///< In the order of their turns.
    bool m_pacing{false};
    double m_owed{0}; ///< Credits.
    double m_bdp{1};
    double m_drained{0};       ///< Bytes, since pacing began.
    double m_highestExcess{0}; ///< Bytes over the threshold, since pacing began.
    /// What drained while the queue still rose. That takes a round trip, queues in switches
    /// included.
    double m_loopBytes{0};
    uint64_t m_threshold{0};
    uint64_t m_requestedThreshold{0};
    uint64_t m_queueSize{0};
    uint64_t m_burst{0};
};

} // namespace ns3::rdma

#endif // RDMA_DUP_ACK_SIGNALLER_H
