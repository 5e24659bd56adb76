// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_WAIT_H
#define RDMA_WORMHOLE_WAIT_H

#include "rdma-wormhole-estimate.h"

namespace ns3::rdma
{

/// The mean wait of a head for the first of several busy lanes.
class WormholeWait
{
  public:
    /// Let the head wait for @p lanes of @p channel too. @return the rate at which they come free
    double Add(const WormholeEstimate::Channel& channel,
               uint32_t lanes,
               WormholeOccupancy::Release release)
    {
        const uint32_t busy =
            channel.occupancy.GetNAdaptive() + (channel.occupancy.HasEscape() ? 1 : 0);
        const double rate = lanes * release.rate;
        m_lanes += lanes;
        m_rate += rate;
        m_retaken += rate * release.retaken;
        m_variability += rate * channel.sharing.GetVariability(busy);
        return rate;
    }

    /// @return the rate at which any lane comes free
    double GetRate() const
    {
        return m_rate;
    }

    /// @param rivals the share of the channel's heads that can be ahead of this one in the queue
    double GetMean(double rivals) const
    {
        // In units of the time between releases. The first comes after s/(s+1) of that if holding
        // times are constant, and after 1 if they are exponential. Then the heads ahead take
        // theirs.
        const double variability = m_variability / m_rate;
        const double first = (m_lanes + variability) / (m_lanes + 1);
        const double ahead = rivals * m_retaken / (m_rate - m_retaken);
        return (first + ahead * (1 + variability) / 2) / m_rate;
    }

  private:
    double m_lanes{0};
    double m_rate{0};
    // Weighted by rate.
    double m_retaken{0};
    double m_variability{0};
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_WAIT_H
