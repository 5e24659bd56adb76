// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_STEP_FLOW_H
#define RDMA_STEP_FLOW_H

#include "rdma-schedule-network.h"

namespace ns3::rdma
{

/**
 * The paths of one step in which any sender can serve any receiver, as a maximum flow that grows by
 * one path at a time. A new path may move the earlier ones, but never takes a delivery away.
 * FlowNetwork cannot add to a flow, and so cannot serve receivers in an order.
 */
class StepFlow
{
  public:
    /**
     * @param network must outlive this
     * @param supply for each router, the most blocks that its processors can send
     */
    StepFlow(const ScheduleNetwork& network, std::vector<uint64_t> supply);

    /// @return whether one more block can reach @p router, which then gets it
    bool Deliver(uint32_t router);

    /**
     * Take the path of one delivery to @p router out of the flow. No Deliver may follow.
     * @return the routers from a sender's to @p router, none of them twice
     */
    std::vector<uint32_t> TakePath(uint32_t router);

  private:
    /// @return the net flow that enters @p router by @p edge
    int32_t& Inflow(uint32_t router, uint32_t edge);
    /// Send one block from @p source along m_onward to @p router.
    void Augment(uint32_t source, uint32_t router);

    const ScheduleNetwork& m_network;
    std::vector<uint64_t> m_supply;
    std::vector<uint32_t> m_sent;
    std::vector<int32_t> m_inflow;
    /// Set by a search. A failed one leaves it set, as no later path can cross those routers.
    std::vector<bool> m_searched;
    std::vector<uint8_t> m_onward; ///< The edge by which a search came to each router.
};

} // namespace ns3::rdma

#endif // RDMA_STEP_FLOW_H
