// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_SHARING_H
#define RDMA_WORMHOLE_SHARING_H

#include "rdma-wormhole-occupancy.h"
#include "rdma-wormhole-scenario.h"

namespace ns3::rdma
{

/// Element [n][x] is the probability of x successes in n trials. Boost gives one element at a time.
class WormholeBinomials
{
  public:
    WormholeBinomials(uint32_t maxTrials, double probability);

    const WormholeByCount& operator[](uint32_t trials) const
    {
        return m_rows[trials];
    }

  private:
    std::array<WormholeByCount, WormholeConfig::MAX_LANES + 1> m_rows;
};

/**
 * How the messages on one channel share it, in the channel model, and so how long they hold lanes.
 *
 * A message's slowdown is the cycles between its flits. It moves at the pace of the most crowded
 * channel on its path, and what it cannot use of a channel goes to the others there. Slowdowns
 * are distributed over whole numbers, with element t the probability of at most t.
 */
class WormholeSharing
{
  public:
    /// What the rest of their paths does to the messages on a channel.
    struct Surroundings
    {
        WormholeByCount slowdown; ///< By the other channels alone.
        double stalled;           ///< Mean cycles that a lane is held for a head that stands still.
        double meanWait;          ///< Of a head that is blocked.
    };

    /// @param scenario gives the routers and the messages @param distance the mean hops
    WormholeSharing(const WormholeScenario& scenario, double distance);

    /// @param surroundings of this channel @param company WormholeOccupancy::GetCompany
    void Update(const Surroundings& surroundings, const WormholeByCount& company);

    /// @return the slowdown by this channel alone, for a message with @p others beside it
    const WormholeByCount& GetSlowdown(uint32_t others) const
    {
        return m_slowdowns[others];
    }

    /**
     * @param slowdown what a message near this channel meets as it starts
     * @param least a slowdown that holds throughout
     * @return its mean slowdown, as the others come and go
     */
    double GetMeanSlowdown(const WormholeByCount& slowdown, uint32_t least = 1) const;

    /// @return the slowdown of a lone message, which is above 1 if buffers are shallow
    double GetLoneSlowdown() const
    {
        return m_loneSlowdown;
    }

    /// @return the cycles for which a message holds a lane, by the number of busy lanes
    const WormholeByCount& GetHoldingTimes() const
    {
        return m_holdingTimes;
    }

    /// @return the variance over the squared mean of the holding time with @p busy lanes
    double GetVariability(uint32_t busy) const
    {
        return m_variance / (m_holdingTimes[busy] * m_holdingTimes[busy]);
    }

    /// @return the mean of the holding time over the messages that enter
    double GetMeanHoldingTime() const
    {
        return m_meanHoldingTime;
    }

  private:
    double GetFairSlowdown(uint32_t others, const WormholeByCount& elsewhere) const;

    uint32_t m_lanes;
    double m_flits;
    double m_turnaround; ///< Cycles that a lane is held beyond its flits.
    double m_loneSlowdown;
    double m_buffered; ///< The share of a message that buffers hold between two of its channels.

    std::vector<WormholeByCount> m_slowdowns;
    WormholeByCount m_meanSlowdowns{}; ///< By busy lanes.
    WormholeByCount m_holdingTimes{};
    double m_meanHoldingTime;
    double m_variance{0};
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_SHARING_H
