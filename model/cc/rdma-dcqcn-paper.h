// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DCQCN_PAPER_H
#define RDMA_DCQCN_PAPER_H

#include "rdma-congestion-ops.h"

#include "ns3/nstime.h"

namespace ns3::rdma
{

/// DCQCN as first published: each CNP cuts at once, and a timer and a byte counter both increase.
class DcqcnPaper : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void OnSend(CongestionState& state, uint32_t bytes) override;
    void OnCnp(CongestionState& state) override;
    void MoveRate(CongestionState& state, double rate) override;

  private:
    /// Do what the increase timer would have done up to now.
    void CatchUp(CongestionState& state);
    void Increase(CongestionState& state);

    Picoseconds m_lastCnpAt{NEVER};
    Picoseconds m_increaseAt{NEVER}; ///< NEVER while there is nothing to recover.
    double m_alpha{1};
    double m_target{0};
    uint64_t m_countedBytes{0};
    uint32_t m_timeStage{0};
    uint32_t m_byteStage{0};

    // Attributes.
    double m_gain{0};
    Time m_alphaInterval;
    Time m_increaseInterval;
    Time m_cnpInterval;
    uint64_t m_increaseBytes{0};
    uint32_t m_fastRecoveryStages{0};
    DataRate m_additiveIncrease;
    DataRate m_hyperIncrease;
};

} // namespace ns3::rdma

#endif // RDMA_DCQCN_PAPER_H
