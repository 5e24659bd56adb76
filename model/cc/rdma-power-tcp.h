// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_POWER_TCP_H
#define RDMA_POWER_TCP_H

#include "rdma-congestion-ops.h"

namespace ns3::rdma
{

/// PowerTCP: the rate follows the busiest hop's power, its arrival rate times its bytes in flight.
class PowerTcp : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void Start(CongestionState& state) override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void MoveRate(CongestionState& state, double rate) override;

  private:
    RoundCounter m_rounds;
    double m_reference{0}; ///< The rate that the round began with.
    double m_power{1};     ///< Smoothed. It is 1 on a full link with no queue.
    std::vector<TelemetryHop> m_last;

    // Attributes.
    double m_targetPower{0};
    double m_gamma{0};
    DataRate m_additiveIncrease;
};

} // namespace ns3::rdma

#endif // RDMA_POWER_TCP_H
