// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_CONNECTION_H
#define RDMA_OVERLAY_CONNECTION_H

#include "rdma-overlay-transport.h"

#include "ns3/event-id.h"
#include "ns3/nstime.h"
#include "ns3/rdma-nic.h"

#include <deque>
#include <map>
#include <memory>
#include <variant>

namespace ns3::rdma
{

/**
 * One end of a reliable connection between neighbours in an overlay. Requests go one way as SENDs,
 * and their replies come back as SENDs.
 *
 * An end fails when a work request does, or when nothing that it sent is acknowledged for a whole
 * timeout. While it awaits a reply it keeps sending empty WRITEs, so that it also learns of a
 * neighbour that fails after taking a request. The other end is not told, and finds out likewise.
 */
class OverlayConnection : public std::enable_shared_from_this<OverlayConnection>
{
  public:
    using Server = std::function<void(OverlayRequest, std::function<void(OverlayReply)>)>;

    /**
     * @param ends new, and used for nothing else
     * @param serve takes the requests at the remote end
     * @param failed called if the local end fails, before the handlers of its calls
     * @return the local end. Each end lives as long as its queue pair is open.
     */
    static std::shared_ptr<OverlayConnection> Open(const Nic::Ends& ends,
                                                   const Time& timeout,
                                                   Server serve,
                                                   std::function<void()> failed);

    /// @see Open
    OverlayConnection(Ptr<QueuePair> queuePair, Time timeout);

    /// @see OverlayTransport::Call
    void Call(OverlayRequest request, OverlayReplyHandler handler);

    /// Close this end, and end all its calls with no reply.
    void Fail();

    /// @return the bytes of the SEND that carries @p request
    static uint64_t GetSize(const OverlayRequest& request);

  private:
    /// What a SEND says. The fabric carries only its size.
    struct Envelope
    {
        uint64_t call;
        std::variant<OverlayRequest, OverlayReply> content;
    };

    void Listen();
    void Send(Envelope envelope, uint64_t bytes);
    void Complete(const Completion& completion);
    void Receive();
    void Watch();
    void Check();

    Ptr<QueuePair> m_queuePair; ///< Null once this end has failed.
    Time m_timeout;
    std::weak_ptr<OverlayConnection> m_peer;
    Server m_serve;
    std::function<void()> m_failed;
    std::deque<Envelope> m_inbound; ///< Sent by the peer, and read as each RECV completes.
    std::map<uint64_t, OverlayReplyHandler> m_calls;
    uint64_t m_nextCall{0};
    uint64_t m_posted{0};
    uint64_t m_completed{0};
    uint64_t m_progress{0}; ///< Work requests and bytes acknowledged when the timer was set.
    EventId m_timer;
};

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_CONNECTION_H
