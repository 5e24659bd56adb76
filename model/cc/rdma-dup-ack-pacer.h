// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DUP_ACK_PACER_H
#define RDMA_DUP_ACK_PACER_H

#include "ns3/rdma-units.h"

namespace ns3::rdma
{

/**
 * The sender's half of duplicate-ACK pacing. DupAckSignaller is the target's.
 *
 * A first repeated ACK makes the sender need a credit for each packet. An answer that is repeated
 * at once earns nothing. A repeat that follows no answer earns one credit. An answer that is not
 * repeated earns two, so the rate doubles each round trip until credits no longer limit it.
 */
class DupAckPacer
{
  public:
    /// @param baseRtt of the path @param bdpPackets the packets that it holds
    DupAckPacer(Picoseconds baseRtt, double bdpPackets);

    /// @param end the packet after the last that a plain ACK covers
    void NoteAck(uint64_t end, Picoseconds now);
    /// A NAK or the re-ACK of a duplicate request, neither of which is ever a repeat.
    void NoteAnswer(Picoseconds now);

    void NoteSend(Picoseconds now);

    bool IsPacing() const
    {
        return m_pacing;
    }

    /// @return the time from which a packet may leave
    Picoseconds GetReadyTime() const
    {
        return !m_pacing || m_credits > 0 ? 0 : m_unrepeated > 0 ? m_confirmAt : m_probeAt;
    }

  private:
    /// @return whether an ACK up to @p end has come before, as far as can be told
    bool Remember(uint64_t end);
    /// Turn the answers that have not been repeated in time into credits.
    void Confirm(Picoseconds now);
    void DelayProbe(Picoseconds now);

    Picoseconds m_baseRtt;
    uint64_t m_ampleCredits;
    bool m_pacing{false};
    uint64_t m_credits{0};
    uint64_t m_unrepeated{0}; ///< Answers.
    Picoseconds m_confirmAt{0};
    Picoseconds m_probeAt{0}; ///< When to send without a credit, in case all signals were lost.
    uint8_t m_probes{0};      ///< Since the last credit.
    uint64_t m_newest{0};
    uint64_t m_seen{0}; ///< Bit n stands for the ACK up to m_newest - n, since ACKs may reorder.
};

} // namespace ns3::rdma

#endif // RDMA_DUP_ACK_PACER_H
