// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DCQCN_H
#define RDMA_DCQCN_H

#include "rdma-congestion-ops.h"

#include "ns3/nstime.h"

namespace ns3::rdma
{

/**
 * DCQCN as Mellanox NICs run it. A CNP only raises flags. One periodic check moves alpha, another
 * cuts the rate, and a timer that each cut restarts raises it again.
 */
class Dcqcn : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void Start(CongestionState& state) override;
    void OnSend(CongestionState& state, uint32_t bytes) override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void OnCnp(CongestionState& state) override;
    void MoveRate(CongestionState& state, double rate) override;

  private:
    /// Do what the timers would have done up to now.
    void CatchUp(CongestionState& state);
    void UpdateAlpha(Picoseconds until);
    void Cut(CongestionState& state);
    void Increase(CongestionState& state);

    Picoseconds m_cutAt{NEVER};
    Picoseconds m_increaseAt{NEVER};
    Picoseconds m_alphaAt{NEVER}; ///< The next tick.
    Picoseconds m_firstCnpAt{0};
    double m_alpha{1};
    double m_target{0};
    uint32_t m_stage{0};
    bool m_notified{false}; ///< Since the last tick of alpha.

    // Attributes.
    double m_gain{0};
    Time m_alphaInterval;
    Time m_decreaseInterval;
    Time m_increaseInterval;
    Time m_cnpInterval;
    uint32_t m_fastRecoveryStages{0};
    DataRate m_additiveIncrease;
    DataRate m_hyperIncrease;
    bool m_clampTarget{false};
};

} // namespace ns3::rdma

#endif // RDMA_DCQCN_H
