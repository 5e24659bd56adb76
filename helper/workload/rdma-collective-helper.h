// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_COLLECTIVE_HELPER_H
#define RDMA_COLLECTIVE_HELPER_H

#include "ns3/rdma-flow-runner.h"
#include "ns3/rdma-job-list.h"
#include "ns3/rdma-merged-flows.h"

#include <optional>
#include <string>

namespace ns3::rdma
{

/// Runs collectives, other jobs and background flows on a fabric that a script has built.
class CollectiveHelper
{
  public:
    explicit CollectiveHelper(Ptr<Fabric> fabric);

    /**
     * @param spec what --workload takes, such as "allreduce:size=64MB,groups=2+poisson:load=0.2"
     * @param stream see MakeWorkload. By default it follows those of the last SPEC, as after a +.
     * @throw InputError with the cause
     */
    void Add(const std::string& spec, std::optional<int64_t> stream = std::nullopt);

    /// Add a job with a plan of the script's own, such as a TransferGraph.
    void Add(TransferJob job);

    /**
     * Start all that has been added. A schedule must come before the fabric's first connection.
     * @return the runner, which must outlive Simulator::Run. Then call its Finish and
     * GetJobResults.
     */
    std::unique_ptr<FlowRunner> Install();

  private:
    Ptr<Fabric> m_fabric;
    MergedFlows m_parts;
    int64_t m_nextStream{0};
};

} // namespace ns3::rdma

#endif // RDMA_COLLECTIVE_HELPER_H
