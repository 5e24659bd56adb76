// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_ROUTERS_H
#define RDMA_WORMHOLE_ROUTERS_H

#include "rdma-wormhole-channels.h"

#include "ns3/random-variable-stream.h"

#include <deque>
#include <list>
#include <optional>

namespace ns3::rdma
{

/// A message of a wormhole network. Times are in cycles.
struct WormholeMessage
{
    uint64_t id; ///< From 0, in the order sent.
    uint32_t source;
    uint32_t destination;
    uint32_t flits;
    uint32_t hops;     ///< Channels between routers that its head has taken.
    uint64_t created;  ///< The first cycle in which it could have left.
    uint64_t injected; ///< When it left its source's queue.
    uint64_t blocked;  ///< How long its head has waited for lanes since.
};

/// A flit that starts across a channel.
struct WormholeFlit
{
    uint64_t message; ///< WormholeMessage::id.
    uint32_t index;   ///< 0 for the head.
    uint32_t router;  ///< The router that it leaves, or enters from the source.
    uint32_t port;    ///< A Cube::Direction; for n dimensions, 2n to inject and 2n + 1 to eject.
    uint32_t lane;
};

/**
 * The routers and source queues of a wormhole cube, which hand lanes to the heads of messages.
 *
 * A head takes one of the free adaptive lanes in its permitted directions at random, or failing
 * that its dateline lane in dimension order (Duato's protocol). With neither free it waits for
 * any of them, and a router serves waiting heads in the order in which they came.
 */
class WormholeRouters
{
  public:
    /// @throw InputError for a @p config that does not suit the cube
    WormholeRouters(const Cube& cube,
                    const WormholeConfig& config,
                    Ptr<UniformRandomVariable> random);

    /// Put @p message at the back of its source's queue.
    void Enqueue(const WormholeMessage& message);

    /// @return the messages at @p source that have no lane yet
    size_t GetQueueLength(uint32_t source) const
    {
        return m_routers[source].queue.size();
    }

    /// @return whether nothing happens until the next Enqueue
    bool IsIdle() const
    {
        return m_channels.IsIdle() && m_toServe.empty();
    }

    /// Run the first half of @p cycle. @return the lanes that sent a flit, for Describe
    const WormholeChannels::Departures& Transmit(uint64_t cycle);

    WormholeFlit Describe(WormholeChannels::LaneId lane) const;

    /// Run the second half. @return the messages delivered, valid until the next call
    const std::vector<WormholeMessage>& Receive(uint64_t cycle);

  private:
    using LaneId = WormholeChannels::LaneId;

    /// A head flit in a router's buffer.
    struct Head
    {
        LaneId lane;
        uint32_t router;
        uint64_t routed; ///< The cycle from which it may go on.
        WormholeRoute route;
        WormholeChannels::LaneSet adaptiveLanes; ///< Those that it may take.
    };

    struct Router
    {
        std::list<WormholeMessage> queue;
        std::vector<Head> heads;
        bool toServe{false};
    };

    uint32_t GetChannel(uint32_t router, uint32_t port) const
    {
        return router * m_ports + port;
    }

    /// Have @p router try its waiting heads and messages in the coming cycle.
    void Wake(uint32_t router);
    void Inject(uint32_t router, uint64_t cycle);
    Head Route(LaneId lane, uint64_t cycle) const;
    /// @return a free lane that @p head may take, if there is one
    std::optional<LaneId> SelectLane(const Head& head);
    std::optional<LaneId> GetLowestFreeLane(uint32_t channel,
                                            WormholeChannels::LaneSet lanes) const;
    /// @return whether @p head found a lane
    bool Advance(const Head& head, uint64_t cycle);

    Cube m_cube;
    WormholeConfig m_config;
    uint32_t m_injectionPort;
    uint32_t m_ports;
    WormholeChannels::LaneSet m_adaptiveLanes;
    WormholeChannels m_channels;
    Ptr<UniformRandomVariable> m_random;

    std::vector<Router> m_routers;
    std::vector<uint32_t> m_toServe;
    std::deque<Head> m_routing; ///< Heads within their routing delay.
    std::vector<WormholeMessage> m_messages;
    std::vector<uint32_t> m_unusedMessages;
    std::vector<uint32_t> m_messageOfLane;
    std::vector<WormholeMessage> m_delivered;
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_ROUTERS_H
