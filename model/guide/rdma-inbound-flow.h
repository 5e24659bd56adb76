// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_INBOUND_FLOW_H
#define RDMA_INBOUND_FLOW_H

#include "ns3/rdma-frame.h"

namespace ns3::rdma
{

/// What a receiving NIC knows of one connection's requests, and the guide that it gives them.
class InboundFlow
{
  public:
    /// The state of the receiver's link in an interval.
    struct Link
    {
        double capacity; ///< Bits per second.
        bool contended;  ///< Whether several flows used it.
        bool full;
    };

    /// @param rtt the path's base RTT, as the ends agreed it @param rate the first guide
    InboundFlow(Picoseconds now, Picoseconds rtt, double rate);

    /// Take note of a request that carries data.
    void Receive(const Frame& frame, Picoseconds now);

    /// End an interval: measure the flow against its guide, and give it a verdict.
    void Review(Picoseconds now, const Link& link);

    void SetGuide(Picoseconds now, double rate, double capacity);

    RateGuide GetGuide() const
    {
        return {m_guide, m_verdict};
    }

    /// @return whether it needs a share: false once its sender must have sent all of the message
    bool WantsShare() const
    {
        return m_streams || (!m_ended && !m_allSent);
    }

    /// @return whether it has been silent for so long that it can be forgotten
    bool IsGone(Picoseconds now, Picoseconds interval) const;

    /// @return the bytes left by the RETH or, for a message with none, as many as have come
    double GetRemaining() const
    {
        return m_length > m_arrived ? m_length - m_arrived : m_arrived;
    }

    /// @return whether something other than the guide holds it back
    bool IsLimited() const
    {
        return m_limited;
    }

    /// @return bits per second, as last measured
    double GetRate() const
    {
        return m_rate;
    }

  private:
    /// Add what the guide has allowed up to @p now.
    void Accrue(Picoseconds now);

    Picoseconds m_rtt;
    Picoseconds m_lastArrival;
    uint64_t m_length{0}; ///< Of the message, or 0 if unknown.
    uint64_t m_arrived{0};
    double m_guide;
    double m_usable; ///< The guide, up to the link's capacity.
    double m_rate;
    RateGuide::Verdict m_verdict{RateGuide::CLEAR};
    bool m_limited{false};
    bool m_allSent{false};
    bool m_ended{false};
    bool m_lengthReached{false}; ///< By the last frame.
    bool m_streams{false}; ///< Data has followed the end of a message, so an end means little.
    uint32_t m_frameBytes{0};

    // Since the last measurement.
    Picoseconds m_measuredAt;
    Picoseconds m_accruedAt;
    Picoseconds m_longestGap{0};
    double m_allowedBytes{0};
    double m_allowedBefore{0}; ///< Bits per second, in the measurement before.
    uint64_t m_bytes{0};
    bool m_marked{false};
};

} // namespace ns3::rdma

#endif // RDMA_INBOUND_FLOW_H
