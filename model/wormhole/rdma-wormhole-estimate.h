// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_ESTIMATE_H
#define RDMA_WORMHOLE_ESTIMATE_H

#include "rdma-wormhole-flows.h"
#include "rdma-wormhole-sharing.h"

namespace ns3::rdma
{

/// What the channel model holds true of a network in one iteration. Flows are messages a cycle.
struct WormholeEstimate
{
    struct Channel
    {
        WormholeOccupancy occupancy;
        WormholeSharing sharing;
        double flow{0};
        double onward{0}; ///< The part of the flow that needs another channel after this.
        double wait{0};   ///< Mean cycles for which that part is blocked at the channel's end.
    };

    /// The messages that go from one channel to another through a router.
    struct Turn
    {
        uint32_t from;
        uint32_t to;
        double flow{0};
        /// By level: the probability that a slowdown within it until now stays within it.
        WormholeByCount within{};
    };

    uint32_t lanes;
    std::vector<Channel> channels;
    std::vector<Turn> turns; ///< In order of router, input and output.
    double firstMeetings;    ///< The share of meetings of two messages that are their first.
    double meanWait{0};      ///< Cycles, of a head that is blocked.
    double meanSlowdown{1};  ///< Of a message.
};

/**
 * Work out each router: which lanes heads find free, which they take, and how long they wait.
 * It sets the odds of @p flows, and the flows, waits and turns of @p estimate, and offers each
 * channel its heads.
 * @param rate of the sources
 */
void EstimateWormholeRouters(WormholeEstimate& estimate, WormholeFlows& flows, double rate);

/// Carry slowdowns and waits along the paths, and update how each channel is shared.
void EstimateWormholePaths(WormholeEstimate& estimate,
                           const WormholeFlows& flows,
                           const WormholeScenario& scenario);

/**
 * Two messages may part and meet again, around a ring or by adaptive routing, and slow each other
 * only once. This is a matter of geometry, averaged over a fixed sample of paths.
 * @return WormholeEstimate::firstMeetings
 */
double GetWormholeFirstMeetings(const WormholeScenario& scenario);

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_ESTIMATE_H
