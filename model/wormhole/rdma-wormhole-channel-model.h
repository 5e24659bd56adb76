// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_CHANNEL_MODEL_H
#define RDMA_WORMHOLE_CHANNEL_MODEL_H

#include "rdma-wormhole-estimate.h"

#include <map>

namespace ns3::rdma
{

/**
 * An analytical model of a wormhole network that follows the load channel by channel.
 *
 * It iterates to a fixed point of where messages go, which lanes they find busy, and how long
 * they hold them. Saturation is where that fixed point ceases to exist. Each call starts from the
 * last fixed point found, so the order of calls can change a result slightly, most near saturation.
 */
class WormholeChannelModel
{
  public:
    /// @param scenario must outlive the model @throw InputError if it is bad or too large
    explicit WormholeChannelModel(const WormholeScenario& scenario);

    /// @return the mean latency in cycles at @p rate, or infinity if that is past saturation
    double GetLatency(double rate);

    /// @return the highest rate with a finite latency, to 1%, in messages per node and cycle
    double GetSaturationRate();

  private:
    /// @return the latency at the fixed point, or infinity
    double Solve(double rate);
    /// @return the latency after one more iteration
    double Iterate(double rate);
    /// Offer the sources' messages to the injection channels. @return those waiting, in all
    double Inject(double rate);
    /// @return whether one of the first @p channels is asked for more than it can carry
    bool IsOverloaded(size_t channels) const;

    const WormholeScenario& m_scenario;
    WormholeFlows m_flows;
    WormholeEstimate m_estimate;
    double m_zeroLoadLatency;
    double m_senders;
    std::map<double, double> m_latencies; ///< By rate, so that a rate never gets two answers.
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_CHANNEL_MODEL_H
