// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_MERGED_FLOWS_H
#define RDMA_MERGED_FLOWS_H

#include "rdma-flow.h"

#include <memory>
#include <vector>

namespace ns3::rdma
{

/// Several sources as one. Of flows that start together, an earlier source's come first.
class MergedFlows : public FlowSource
{
  public:
    void Add(std::unique_ptr<FlowSource> source);

    std::optional<Flow> Next() override;
    std::vector<TransferJob> TakeJobs() override;
    uint8_t GetPriorities() const override;
    double GetTotalBytes() const override;

  private:
    struct Part
    {
        std::optional<Flow> next;
        std::unique_ptr<FlowSource> source;
    };

    std::vector<Part> m_parts;
    uint8_t m_priorities{0};
    double m_totalBytes{0};
};

} // namespace ns3::rdma

#endif // RDMA_MERGED_FLOWS_H
