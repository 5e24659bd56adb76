// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCOREBOARD_H
#define RDMA_SCOREBOARD_H

#include "ns3/rdma-fifo.h"
#include "ns3/rdma-units.h"

namespace ns3::rdma
{

/**
 * Selective repeat's record of the packets in flight, by packet number.
 *
 * A packet is taken to be lost when one that was sent later by more than an allowance has arrived.
 * That finds lost retransmissions too.
 */
class Scoreboard
{
  public:
    /// @param first the number of the first packet to be sent
    explicit Scoreboard(uint64_t first)
        : m_first(first),
          m_executed(first)
    {
    }

    /// Record a transmission of the next new packet, or of the one that TakeLost gave.
    void NoteSent(uint64_t packet, bool isRead, Picoseconds now);
    /// A selective NAK or a READ response has named @p packet.
    void NoteReceived(uint64_t packet);
    /// The peer has executed all requests before @p end. A READ still needs its response.
    void NoteExecuted(uint64_t end);
    /// Have @p packet sent again, even if the peer has said that it holds it.
    void NoteLost(uint64_t packet);

    /// Take all that was last sent before @p time and has not arrived as lost. @return if any was
    bool ExpireBefore(Picoseconds time);

    bool HasLost() const
    {
        return !m_lost.empty();
    }

    uint64_t PeekLost() const
    {
        return m_lost.front();
    }

    uint64_t TakeLost();

    /// @return the first packet that is not finished
    uint64_t GetFirst() const
    {
        return m_first;
    }

  private:
    enum State : uint8_t
    {
        IN_FLIGHT,
        LOST,
        RECEIVED,
    };

    struct Entry
    {
        Picoseconds sentAt;
        State state;
        bool isRead;
    };

    struct Transmission
    {
        uint64_t packet;
        Picoseconds time;
    };

    /// @return null if the packet is finished or has not been sent
    Entry* Find(uint64_t packet);
    /// @return whether @p sent is the latest transmission of a packet that may yet arrive
    bool IsPending(const Transmission& sent);
    /// Forget what is finished, so that the head of each queue is live.
    void Tidy();

    uint64_t m_first;
    uint64_t m_executed;
    Fifo<Entry> m_entries;              ///< From m_first on.
    Fifo<Transmission> m_transmissions; ///< In order of time.
    Fifo<uint64_t> m_lost;
};

} // namespace ns3::rdma

#endif // RDMA_SCOREBOARD_H
