// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RESPONDER_H
#define RDMA_RESPONDER_H

#include "rdma-target-flow.h"
#include "rdma-verbs.h"

#include "ns3/rdma-fifo.h"
#include "ns3/rdma-frame.h"

namespace ns3::rdma
{

class ReceiveQueue;

/// The receiving side of a connection: it executes requests once and in order, and answers them.
class Responder
{
  public:
    explicit Responder(Connection& connection)
        : m_connection(connection)
    {
    }

    /// Expect packets numbered from @p first.
    void Start(uint64_t first)
    {
        m_expected = first;
    }

    /// @param queue the one that data passes through to the host, or null
    void Meet(ReceiveQueue* queue);

    void PostRecv(uint64_t bytes, uint64_t id)
    {
        m_recvs.Push({bytes, id});
    }

    bool HasRecvs() const
    {
        return !m_recvs.empty();
    }

    /// Take a request, and free or reuse its frame.
    void Receive(Frame* frame);

    /// @return false only if @p request cannot end a RECV
    bool MayComplete(const Frame& request) const;

    /// @return whether READ responses wait for their turn on the link
    bool HasReplies() const
    {
        return !m_replies.empty();
    }

    /// Make the next READ response.
    void Emit(Frame& frame);

    /// Send the last ACK again, as a signal.
    void RepeatAck();

    /// End all RECVs as FLUSHED, and forget what is unsent.
    void Flush();

    /// @return the payload of all requests executed
    uint64_t GetReceivedBytes() const
    {
        return m_receivedBytes;
    }

    /// @return the payload that has reached the host
    uint64_t GetDeliveredBytes() const;

  private:
    struct Recv
    {
        uint64_t bytes;
        uint64_t id;
    };

    /// What executing a packet needs of it.
    struct Request
    {
        Opcode opcode;
        bool present; ///< False for a gap among those that are held.
        uint32_t payload;
        uint32_t immediate;
    };

    /// The responses to one READ request, or an ACK that must not overtake those before it.
    struct Reply
    {
        Frame* ack;
        uint64_t first;
        uint64_t next;
        uint64_t end;
        uint64_t bytesLeft;
        Picoseconds requestedAt;
    };

    void ReceiveRead(Frame* frame, uint64_t packet);
    void ReceiveEarly(Frame* frame, uint64_t packet);
    void Hold(uint64_t packet, const Request& request);
    /// Execute the expected packet. @return the syndrome to answer with
    uint8_t Execute(const Request& request);
    /// Execute the held packets that are now in order. @return the syndrome to answer with
    uint8_t ExecuteHeld();
    uint8_t CompleteRecv(const Request& request);
    /// Turn a request's frame into its ACK or NAK, and send it.
    void Answer(Frame* frame, uint8_t syndrome, bool selective = false);
    /// Send an ACK, behind any READ responses.
    void SendInTurn(Frame* ack);
    /// Put a request that is new into the receive queue. @return false if it has been refused
    bool Store(Frame* frame, uint64_t packet);
    bool IsPacing() const;
    void DropReplies();

    Connection& m_connection;
    uint64_t m_expected{0};
    uint64_t m_messageBytes{0}; ///< Of the message under way.
    uint64_t m_receivedBytes{0};
    uint32_t m_msn{0};
    uint32_t m_heldCompletions{0}; ///< Held packets that would end a RECV.
    bool m_nakSent{false};         ///< For the expected packet.
    bool m_marked{false};          ///< Since the last ACK.
    ReceiveQueue* m_queue{nullptr};
    Ptr<TargetFlow> m_flow;
    uint64_t m_ackedUpTo{0}; ///< What the last plain ACK said.
    Fifo<Request> m_held;    ///< For selective repeat, from m_expected on.
    Fifo<Reply> m_replies;
    Fifo<Recv, 1> m_recvs;
    /// The last packet that came early, went into the receive queue, and then found no RECV.
    uint64_t m_refusedButStored{UINT64_MAX};
};

} // namespace ns3::rdma

#endif // RDMA_RESPONDER_H
