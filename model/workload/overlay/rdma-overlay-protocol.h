// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_PROTOCOL_H
#define RDMA_OVERLAY_PROTOCOL_H

#include "rdma-overlay-transport.h"

#include "ns3/rdma-binomial-graph.h"

#include <map>
#include <set>

namespace ns3::rdma
{

/**
 * One node's part in fault-tolerant unicast, multicast and broadcast on a binomial graph. It has
 * no clock and does no input or output.
 *
 * A node that hands destinations to a neighbour answers for them until that neighbour replies. If
 * the neighbour fails, or sends some back, it tries the next best. So each destination is the goal
 * of a depth-first search, which finds any path that stays up.
 */
class OverlayProtocol
{
  public:
    using DeliveryHandler = std::function<void(const OverlayMessage&)>;
    /// Also takes the destinations that no path led to, ascending.
    using FinishHandler =
        std::function<void(const OverlayMessage&, const std::vector<OverlayRank>&)>;

    /**
     * @param graph must outlive it, as must @p transport
     * @param deliver called once for each message to this node
     * @param finish called once for each message from this node
     */
    OverlayProtocol(const BinomialGraph& graph,
                    OverlayRank self,
                    OverlayTransport& transport,
                    DeliveryHandler deliver,
                    FinishHandler finish);

    /// @param destinations ranks of the graph. One that is named twice gets one copy.
    void Multicast(std::vector<OverlayRank> destinations, uint64_t bytes, uint64_t tag);
    /// Send to every other node.
    void Broadcast(uint64_t bytes, uint64_t tag);

    /// Do what a neighbour's OverlayTransport::Call asks, and then call @p reply.
    void Serve(OverlayRequest request, std::function<void(OverlayReply)> reply);

  private:
    /// A request that is being served.
    struct Task
    {
        OverlayMessage message;
        uint64_t oldestOpen;
        std::function<void(OverlayReply)> reply;
        OverlayReply unreached{};
        uint32_t pending{1}; ///< Calls that have not ended, and one for Serve itself.
    };

    /// What has come from one source.
    struct History
    {
        uint64_t oldestOpen{0};
        std::set<uint64_t> delivered; ///< From oldestOpen on.
    };

    using TaskPointer = std::shared_ptr<Task>;
    using Ranks = std::vector<OverlayRank>;

    void Originate(uint32_t span, Ranks destinations, uint64_t bytes, uint64_t tag);
    void Accept(const Task& task);
    /// Send to the children in the binomial tree of the @p span ranks from this one on.
    void Spread(const TaskPointer& task, uint32_t span);
    /// Reach by multicast the subtree of a child that does not answer.
    void Adopt(const TaskPointer& task, OverlayRank child, uint32_t span);
    /// Divide the targets among the neighbours, leaving out the @p failed ones.
    void Dispatch(const TaskPointer& task, const OverlaySearch& search, const Ranks& failed);
    void Delegate(const TaskPointer& task,
                  OverlayRank neighbour,
                  const OverlaySearch& search,
                  const Ranks& failed);
    std::optional<OverlayRank> ChooseHop(OverlayRank target,
                                         const Ranks& open,
                                         const std::vector<bool>& visited) const;
    static void Settle(Task& task);

    const BinomialGraph& m_graph;
    OverlayRank m_self;
    OverlayTransport& m_transport;
    DeliveryHandler m_deliver;
    FinishHandler m_finish;
    uint64_t m_nextSequence{0};
    std::set<uint64_t> m_open; ///< This node's own messages that have not finished.
    std::map<OverlayRank, History> m_histories;
};

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_PROTOCOL_H
