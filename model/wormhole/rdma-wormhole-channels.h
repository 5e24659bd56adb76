// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_CHANNELS_H
#define RDMA_WORMHOLE_CHANNELS_H

#include "rdma-wormhole-config.h"

#include <vector>

namespace ns3::rdma
{

/**
 * The physical channels of a wormhole network: credit flow control, and the sharing of each
 * channel among its lanes, round robin and a flit a cycle. It knows neither topology nor routing.
 *
 * A lane's buffer lies at the far end of its channel and belongs to one message from its head
 * until the credit of its tail is back. So a buffer is a count, and a worm is a chain of lanes.
 */
class WormholeChannels
{
  public:
    using LaneId = uint32_t;
    using LaneSet = uint32_t; ///< Bit v stands for a channel's lane v.

    /// What the start of a cycle brought.
    struct Events
    {
        std::vector<LaneId> heads; ///< A head flit arrived that needs a lane to go on.
        std::vector<LaneId> tails; ///< A tail flit left the network.
        std::vector<LaneId> freed;
    };

    /// What one cycle put under way.
    struct Departures
    {
        std::vector<LaneId> injected; ///< Flits that pass no router, and so take one cycle.
        std::vector<LaneId> forwarded;
        std::vector<LaneId> credits;
    };

    /// Stands for the source of a message, which holds all its flits from the start.
    static constexpr LaneId SOURCE = ~0U;

    /// @throw InputError if so many @p channels would need too much memory
    WormholeChannels(uint32_t channels, const WormholeConfig& config);

    /// @return a bound on all lane numbers
    uint32_t GetNLaneIds() const
    {
        return m_lanes.size();
    }

    LaneId GetLane(uint32_t channel, uint32_t index) const
    {
        return channel << m_laneBits | index;
    }

    uint32_t GetChannel(LaneId lane) const
    {
        return lane >> m_laneBits;
    }

    uint32_t GetIndex(LaneId lane) const
    {
        return lane & ((1U << m_laneBits) - 1);
    }

    LaneSet GetFreeLanes(uint32_t channel) const
    {
        return m_channels[channel].free;
    }

    /// @return the flits of its message that have yet to cross @p lane
    uint32_t GetUnsent(LaneId lane) const
    {
        return m_lanes[lane].unsent;
    }

    /// @return whether no lane is held, so that cycles may be skipped
    bool IsIdle() const
    {
        return m_heldLanes == 0;
    }

    /**
     * Lengthen a worm.
     * @param from the lane that holds its head, or SOURCE
     * @param to a free lane
     * @param flits the length of the message
     * @param last whether its flits leave the network at the end of @p to
     */
    void Extend(LaneId from, LaneId to, uint32_t flits, bool last);

    /// Send a flit on each channel that can. @return their lanes, valid until the next cycle
    const Departures& Transmit();

    /// Take in the flits and credits due. @return what came of it, valid until the next call
    const Events& BeginNextCycle();

  private:
    // What Lane::next holds when it is not a lane.
    static constexpr LaneId SINK = ~0U;
    static constexpr LaneId HEAD_EXPECTED = SINK - 1;
    static constexpr LaneId HEAD_WAITING = SINK - 2;

    struct Lane
    {
        LaneId previous;
        LaneId next;
        uint16_t waiting; ///< Flits in the previous buffer.
        uint16_t credits;
        uint16_t unsent;
        uint16_t count; ///< Flits behind a waiting head and itself, or flits yet to reach the SINK.
    };

    struct Channel
    {
        uint16_t ready; ///< Lanes with a flit and a credit.
        uint16_t free;
        uint16_t afterLast; ///< Lanes above the one that sent last.
    };

    Departures& GetDepartures(uint32_t cyclesAgo)
    {
        return m_departures[(m_cycle - cyclesAgo) & (m_departures.size() - 1)];
    }

    void MarkReady(LaneId lane, bool ready);
    void ReceiveFlit(LaneId id);
    void ReceiveCredit(LaneId id);

    WormholeConfig m_config;
    uint16_t m_depth;
    uint32_t m_laneBits;
    std::vector<Lane> m_lanes;
    std::vector<Channel> m_channels;
    std::vector<uint64_t> m_readyChannels; ///< A bit each, so that idle ones cost next to nothing.
    std::vector<Departures> m_departures;  ///< A ring, by cycle.
    Events m_events;
    uint32_t m_cycle{0};
    uint32_t m_heldLanes{0};
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_CHANNELS_H
