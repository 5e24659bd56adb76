// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_MEASUREMENT_H
#define RDMA_WORMHOLE_MEASUREMENT_H

#include "ns3/rdma-wormhole-scenario.h"

namespace ns3::rdma
{

/// What a simulation at one rate showed. Times are means in cycles, and void if saturated.
struct WormholeMeasurement
{
    bool saturated;    ///< Queues grew without bound, so that there is no mean latency.
    double latency;    ///< From a message's creation until its tail is out.
    double ci95;       ///< Half the width of the latency's 95% confidence interval.
    double sourceWait; ///< The part of the latency spent in the source's queue.
    uint64_t cycles;   ///< Simulated in all.
};

/// @return @p messages, or the default for 0 @throw InputError if too few to tell saturation
uint64_t GetWormholeRunLength(const WormholeScenario& scenario, uint64_t messages);

/**
 * Simulate Poisson sources at one rate, by the method of batch means.
 *
 * It runs and destroys ns-3's simulator, so call it outside any other simulation.
 *
 * @param scenario the network and its traffic
 * @param rate messages per node and cycle; at 0 the result is the exact zero-load latency
 * @param messages how many to measure, after a warm-up of a quarter as many; 0 for the default
 * @throw InputError for a bad scenario or rate, or too few messages to tell saturation
 */
WormholeMeasurement MeasureWormhole(const WormholeScenario& scenario,
                                    double rate,
                                    uint64_t messages = 0);

/// @return the highest rate, to 1%, at which MeasureWormhole finds the network not saturated
double FindWormholeSaturation(const WormholeScenario& scenario, uint64_t messages = 0);

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_MEASUREMENT_H
