// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_LIST_H
#define RDMA_FLOW_LIST_H

#include "rdma-flow.h"

#include <deque>

namespace ns3::rdma
{

/// Flows that are known beforehand. Each one's memory is freed as the run passes it.
class FlowList : public FlowSource
{
  public:
    /// @param flows in any order; those that start together keep theirs
    explicit FlowList(std::deque<Flow> flows);

    std::optional<Flow> Next() override;
    uint8_t GetPriorities() const override;
    double GetTotalBytes() const override;

  private:
    std::deque<Flow> m_flows;
    uint8_t m_priorities{0};
    double m_totalBytes{0};
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_LIST_H
