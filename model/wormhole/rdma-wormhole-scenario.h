// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_SCENARIO_H
#define RDMA_WORMHOLE_SCENARIO_H

#include "rdma-wormhole-config.h"

#include "ns3/rdma-traffic-pattern.h"

#include <functional>

namespace ns3::rdma
{

/// A wormhole network and its traffic but for the rate: all that a curve of latency depends on.
struct WormholeScenario
{
    Cube cube;
    TrafficPattern pattern;
    uint32_t flits; ///< Of every message.
    WormholeConfig config;

    /// @throw InputError if the parts do not fit together
    void Check() const;

    /// @throw InputError unless @p rate, in messages per node and cycle, is from 0 to 1
    static void CheckRate(double rate);

    /// @return the mean hops between two different nodes
    double GetUniformDistance() const;
    /// @return the mean hops to its partner over the nodes that have one, or 0 if none has
    double GetPartnerDistance() const;
    /// @return the mean hops of the messages sent
    double GetMeanDistance() const;
    /// @return the messages sent for each that is generated, as a mean over the nodes
    double GetSendingShare() const;
    /// @return the mean cycles that a message takes in an empty network
    double GetZeroLoadLatency() const;
    /// @return a rate that cannot be exceeded, at which channels or sources would never be idle
    double GetCapacity() const;
};

/// @return @p rate to four digits, so that a run can be repeated from a printed rate
double RoundWormholeRate(double rate);

/**
 * Find a saturation rate by bisection. Unlike Boost's, it tries only rates of four digits.
 * @param capacity a rate known to be too high
 * @param tolerance how close to come, as a share of the result, and at least 0.002
 * @param isStable whether a rate is below saturation
 * @return the highest rate found stable
 */
double FindHighestStableRate(double capacity,
                             double tolerance,
                             const std::function<bool(double)>& isStable);

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_SCENARIO_H
