// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_AIMD_H
#define RDMA_AIMD_H

#include "rdma-congestion-ops.h"

namespace ns3::rdma
{

/**
 * A conventional window: it grows by a packet each round and halves in a round with a loss. Below
 * one packet it paces, so that a large incast need not overflow.
 */
class Aimd : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void OnLoss(CongestionState& state, bool timeout) override;
    void MoveRate(CongestionState& state, double rate) override;

  private:
    void Apply(CongestionState& state) const;

    uint64_t m_recoveredAt{0}; ///< The acknowledged bytes from which a loss is a new one.
    Picoseconds m_rtt{0};      ///< The latest.

    // Attributes.
    double m_increase{0};
    double m_decrease{0};
};

} // namespace ns3::rdma

#endif // RDMA_AIMD_H
