// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_REQUESTER_H
#define RDMA_REQUESTER_H

#include "rdma-retry-timer.h"
#include "rdma-scoreboard.h"
#include "rdma-verbs.h"

#include "ns3/rdma-dup-ack-pacer.h"
#include "ns3/rdma-frame.h"

namespace ns3::rdma
{

/**
 * The send queue of a connection: it cuts messages into packets, and recovers from their loss.
 * Packets are numbered in 64 bits, of which the wire carries 24.
 */
class Requester
{
  public:
    explicit Requester(Connection& connection);

    /// Number packets from @p first. @param selectiveCap see the attribute of Nic
    void Start(uint64_t first, double selectiveCap);

    /// Take repeated ACKs as pacing from now on.
    void HeedRepeats();

    /// Append a message that may leave from @p time on.
    void Post(Verb verb, uint64_t bytes, uint64_t id, uint32_t immediate, Picoseconds time);

    /// @return the time from which it has a packet that the window allows, or NEVER
    Picoseconds GetReadyTime() const;

    /// Make the next packet, which GetReadyTime has promised.
    void Emit(Frame& frame);

    void ReceiveAck(const Frame& frame);
    void ReceiveReadResponse(const Frame& frame);

    /// @return false only if @p frame, an ACK or a READ response, cannot end a message
    bool MayComplete(const Frame& frame) const;

    /// @return whether the peer owes an ACK or a response
    bool AwaitsAnswer() const
    {
        return m_answerDueUpTo > m_unacked;
    }

    bool HasSentAll() const
    {
        return m_next == m_end;
    }

    /// Something has been lost, or may be discarded.
    void ExpectLosses()
    {
        m_timer.ExpectLosses();
    }

    void TimeOut(bool mayRetry);

    /// End all messages as FLUSHED.
    void Flush();

    uint64_t GetRetransmissions() const
    {
        return m_retransmissions;
    }

  private:
    struct Message
    {
        uint64_t first; ///< Packet number.
        uint64_t end;
        uint64_t firstByte; ///< In all that the connection has posted.
        uint64_t bytes;
        uint64_t id;
        Picoseconds readyAt;
        uint32_t immediate;
        Verb verb;
    };

    const Message& Find(uint64_t packet) const;
    /// @return the position of the first byte of @p packet, which is in @p message or just after
    uint64_t GetByte(const Message& message, uint64_t packet) const;
    bool IsWindowOpen() const;
    /// @return when a slow target lets a packet of @p message come
    Picoseconds GetPacedTime(const Message& message) const;
    /// Give an ACK or a NAK to the congestion control.
    void Sample(const Frame& frame, uint64_t ackedBytes);
    /// @return how many packet numbers the request takes
    uint64_t WriteReadRequest(Frame& frame, const Message& message, uint64_t packet) const;
    void WriteData(Frame& frame, const Message& message, uint64_t packet) const;
    /// Note that the peer has executed all before @p end. @return whether READ data is missing
    bool Acknowledge(uint64_t end);
    /// Finish all before @p end.
    void Retire(uint64_t end);
    void Rewind();
    void RecoverFromGap();
    void FindLosses(const Frame& frame);
    void ReceiveRnrNak(const Frame& frame, uint64_t packet);
    /// End the message of @p packet with @p status, and put the connection in the error state.
    void Fail(uint64_t packet, CompletionStatus status);
    void Complete(CompletionStatus status);

    Connection& m_connection;
    uint64_t m_unacked{0}; ///< The first packet that is not finished.
    uint64_t m_next{0};
    uint64_t m_neverSent{0}; ///< The first packet that has not been sent at all.
    uint64_t m_end{0};       ///< Of all that is posted.
    uint64_t m_answerDueUpTo{0};
    uint64_t m_packetCap{0};
    size_t m_current{0};        ///< The index of m_next's message.
    Picoseconds m_heldUntil{0}; ///< By an RNR NAK.
    Fifo<Message, 1> m_messages;
    std::unique_ptr<Scoreboard> m_scoreboard; ///< Null for go-back-N.
    std::unique_ptr<DupAckPacer> m_repeats;   ///< Null unless the peer paces with duplicate ACKs.
    RetryTimer m_timer;
    uint32_t m_sinceAckRequest{0};
    uint8_t m_rnrRetriesUsed{0};
    uint64_t m_postedBytes{0};
    uint64_t m_gapAt{0}; ///< The m_unacked at which missing READ data was last asked for again.
    uint64_t m_responsesUpTo{0};
    uint64_t m_retransmissions{0};
};

} // namespace ns3::rdma

#endif // RDMA_REQUESTER_H
