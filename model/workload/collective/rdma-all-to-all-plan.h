// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ALL_TO_ALL_PLAN_H
#define RDMA_ALL_TO_ALL_PLAN_H

#include "rdma-transfer-plan.h"

namespace ns3::rdma
{

/// Each rank sends one message to every other, beginning with the rank after itself.
class AllToAllPlan : public TransferPlan
{
  public:
    /**
     * @param bytes of each message
     * @param window how many of a rank's messages may be unacknowledged at once
     */
    AllToAllPlan(uint32_t ranks, uint64_t bytes, uint32_t window);

    void Begin(Released& released) override;
    void OnArrival(const Transfer& transfer, Released& released) override;
    void OnAcknowledgement(const Transfer& transfer, Released& released) override;

  private:
    void SendNext(uint32_t rank, Released& released);

    uint32_t m_ranks;
    uint64_t m_bytes;
    uint32_t m_window;
    std::vector<uint32_t> m_sent; ///< By rank.
};

} // namespace ns3::rdma

#endif // RDMA_ALL_TO_ALL_PLAN_H
