// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOB_LIST_H
#define RDMA_JOB_LIST_H

#include "rdma-transfer-job.h"

#include "ns3/rdma-flow.h"

namespace ns3::rdma
{

/// A workload of jobs alone.
class JobList : public FlowSource
{
  public:
    /// @throw InputError for a job with no plan or no repetition
    void Add(TransferJob job);

    std::optional<Flow> Next() override;
    std::vector<TransferJob> TakeJobs() override;
    uint8_t GetPriorities() const override;
    double GetTotalBytes() const override;

  private:
    std::vector<TransferJob> m_jobs;
    uint8_t m_priorities{0};
    double m_totalBytes{0};
};

} // namespace ns3::rdma

#endif // RDMA_JOB_LIST_H
