// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SWIFT_H
#define RDMA_SWIFT_H

#include "rdma-congestion-ops.h"

#include "ns3/nstime.h"

namespace ns3::rdma
{

/// Swift: a window that holds the round-trip time at a target, and pacing below one packet.
class Swift : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void Start(CongestionState& state) override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void OnLoss(CongestionState& state, bool timeout) override;
    void MoveRate(CongestionState& state, double rate) override;

  private:
    double GetTarget(const CongestionState& state) const;
    void Decrease(const CongestionState& state, double factor);
    void Apply(CongestionState& state);

    double m_packets{0};  ///< The window.
    double m_base{0};     ///< The target before scaling, in picoseconds.
    double m_unscaled{0}; ///< One over the root of the smallest window that is not scaled.
    Picoseconds m_rtt{0};
    Picoseconds m_decreasedAt{-LATEST};

    // Attributes.
    double m_additiveIncrease{0};
    double m_beta{0};
    double m_maxDecrease{0};
    Time m_baseTarget;
    double m_hopScale{0};
    double m_flowScale{0};
    double m_minWindow{0};
    double m_scaleWindow{0};
};

} // namespace ns3::rdma

#endif // RDMA_SWIFT_H
