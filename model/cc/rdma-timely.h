// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TIMELY_H
#define RDMA_TIMELY_H

#include "rdma-congestion-ops.h"

#include "ns3/nstime.h"

namespace ns3::rdma
{

/// TIMELY: once a round, the rate follows the round-trip time and its gradient.
class Timely : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void OnAck(CongestionState& state, const AckSample& ack) override;

  private:
    RoundCounter m_rounds;
    Picoseconds m_lastRtt{0};
    double m_rttChange{0};   ///< Smoothed, in picoseconds.
    uint32_t m_increases{0}; ///< In a row.

    // Attributes.
    double m_gain{0};
    double m_beta{0};
    Time m_lowRtt;
    Time m_highRtt;
    Time m_minRtt;
    DataRate m_additiveIncrease;
    DataRate m_hyperIncrease;
};

} // namespace ns3::rdma

#endif // RDMA_TIMELY_H
