// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DCTCP_H
#define RDMA_DCTCP_H

#include "rdma-congestion-ops.h"

namespace ns3::rdma
{

/// DCTCP on a paced queue pair: a mark cuts the rate, and with it the window, once a round.
class Dctcp : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void OnLoss(CongestionState& state, bool timeout) override;

  private:
    void Cut(CongestionState& state, double factor);

    RoundCounter m_rounds;
    double m_alpha{1};
    uint64_t m_markedBytes{0};
    uint64_t m_roundBytes{1};
    uint64_t m_recoveredAt{0}; ///< The acknowledged bytes from which it may cut or rise again.

    // Attributes.
    double m_gain{0};
    DataRate m_additiveIncrease;
};

} // namespace ns3::rdma

#endif // RDMA_DCTCP_H
