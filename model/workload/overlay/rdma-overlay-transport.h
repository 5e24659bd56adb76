// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_TRANSPORT_H
#define RDMA_OVERLAY_TRANSPORT_H

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace ns3::rdma
{

/// A node of an overlay's graph, from 0.
using OverlayRank = uint32_t;

/// What a user sends through an overlay. Only its size is modelled.
struct OverlayMessage
{
    OverlayRank source;
    uint64_t sequence; ///< Counts the messages of its source, from 0.
    uint64_t bytes;
    uint64_t tag; ///< Of the sender's choice.
};

/// Destinations that have travelled together so far.
struct OverlaySearch
{
    std::vector<OverlayRank> targets;
    /// By rank: who has held all of them. Empty if that does not matter.
    std::vector<bool> visited;
};

/// A copy of a message, and what its receiver is to do with it.
struct OverlayRequest
{
    OverlayMessage message;
    uint64_t oldestOpen;  ///< The source has finished with every sequence number below this.
    uint32_t span;        ///< If not 0, broadcast to this many ranks, from the receiver's on.
    OverlaySearch search; ///< Otherwise, reach these.
};

/// The end of a request: all its destinations have the message, but for these.
using OverlayReply = std::vector<OverlaySearch>;

/// Takes the reply to a request, or nothing if the neighbour or the way to it has failed.
using OverlayReplyHandler = std::function<void(std::optional<OverlayReply>)>;

/// One node's links to its neighbours. It is all that the node knows of failures.
class OverlayTransport
{
  public:
    virtual ~OverlayTransport() = default;

    /**
     * Have a neighbour serve @p request.
     * @param handler called once, later, also if the neighbour fails after taking the request
     */
    virtual void Call(OverlayRank neighbour,
                      OverlayRequest request,
                      OverlayReplyHandler handler) = 0;

    /// @return whether this node has itself found that @p neighbour does not answer
    virtual bool Suspects(OverlayRank neighbour) const = 0;
};

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_TRANSPORT_H
