// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_CLASSICAL_MODEL_H
#define RDMA_WORMHOLE_CLASSICAL_MODEL_H

#include "rdma-wormhole-scenario.h"

namespace ns3::rdma
{

/**
 * The usual queueing model of adaptive wormhole routing, in which all channels are alike: an M/G/1
 * queue at each channel and source, and one factor for the sharing of a channel by its lanes.
 */
class WormholeClassicalModel
{
  public:
    /// @return whether it describes @p scenario: a one-way torus, with the default routers
    static bool Covers(const WormholeScenario& scenario);

    /// @throw InputError for a scenario that is bad or not covered
    explicit WormholeClassicalModel(const WormholeScenario& scenario);

    /// @return the mean latency in cycles at @p rate, or infinity if that is past saturation
    double GetLatency(double rate) const;

    /// @return the highest rate with a finite latency, in messages per node and cycle
    double GetSaturationRate() const;

  private:
    /// @return for each number of lanes, the probability that a channel has so many busy
    std::vector<double> GetBusyLanes(double utilization) const;
    /// @return how often a message is blocked on its way, on average
    double CountBlockings(double utilization) const;
    /// @return the mean wait of an M/G/1 queue whose service varies as much as it exceeds M
    double GetWait(double rate, double service) const;

    uint32_t m_lanes;
    double m_flits;
    double m_distance{0};
    /// Element i is the mean number of hops that a message takes with i + 1 dimensions unfinished.
    std::vector<double> m_hops;
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_CLASSICAL_MODEL_H
