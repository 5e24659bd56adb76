// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_CONFIG_H
#define RDMA_WORMHOLE_CONFIG_H

#include "ns3/rdma-cube.h"

namespace ns3::rdma
{

/// The lanes that a head flit may take from a router.
struct WormholeRoute
{
    Cube::Directions directions; ///< Where it may take adaptive lanes; none at its destination.
    Cube::Step escape;
};

/// How the routers of a wormhole network are built. Delays are in cycles.
struct WormholeConfig
{
    static constexpr uint32_t MAX_LANES = 16;
    static constexpr uint32_t MAX_FLITS = 65535; ///< Of a message, and of a buffer.
    static constexpr uint32_t MAX_DELAY = 1000;

    /// Virtual channels of each physical channel. The first are the cube's dateline lanes.
    uint32_t lanes{3};
    /// Whether the other lanes are open in every minimal direction, or in dimension order only.
    bool adaptive{true};
    uint32_t bufferDepth{0};  ///< Flits of each lane, or 0 for the fewest that sustain full rate.
    uint32_t hopDelay{1};     ///< From a flit's leaving a router until it may leave the next.
    uint32_t routingDelay{0}; ///< What a head flit waits at a router on top of that.
    uint32_t creditDelay{1};  ///< From a flit's leaving a buffer until its place may be filled.
    /// Whether flits leave through one more channel, or vanish on reaching their last router.
    bool ejectionChannel{false};
    /// Whether a message that has taken a dateline lane keeps to those for the rest of its way.
    bool stayOnEscape{false};

    /// @throw InputError for a value out of range, or too few lanes to route on @p cube
    void Check(const Cube& cube) const;

    /// @throw InputError unless a message may have @p flits
    static void CheckFlits(uint32_t flits);

    /// @return the flits that each lane holds, with 0 resolved
    uint32_t GetBufferDepth() const
    {
        return bufferDepth > 0 ? bufferDepth : hopDelay + creditDelay;
    }

    WormholeRoute Route(const Cube& cube, uint32_t router, uint32_t destination) const
    {
        if (router == destination)
        {
            return {};
        }
        const Cube::Step escape = cube.GetDimensionOrderStep(router, destination);
        return {adaptive ? cube.GetMinimalDirections(router, destination)
                         : Cube::Directions{1} << escape.direction,
                escape};
    }

    /// @return the cycles that a lone message takes from its creation until its tail is out
    double GetZeroLoadLatency(double hops, uint32_t flits) const;
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_CONFIG_H
