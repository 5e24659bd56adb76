// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-collective-helper.h"

#include "rdma-workload-spec.h"

#include "ns3/rdma-joined-specs.h"

#include <utility>

namespace ns3::rdma
{

CollectiveHelper::CollectiveHelper(Ptr<Fabric> fabric)
    : m_fabric(fabric)
{
}

void
CollectiveHelper::Add(const std::string& spec, std::optional<int64_t> stream)
{
    const int64_t first = stream.value_or(m_nextStream);
    m_parts.Add(MakeWorkload(spec, m_fabric->GetTopology(), first));
    m_nextStream = first + STREAMS_PER_WORKLOAD * SplitJoinedSpecs(spec, WorkloadKinds()).size();
}

void
CollectiveHelper::Add(TransferJob job)
{
    auto list = std::make_unique<JobList>();
    list->Add(std::move(job));
    m_parts.Add(std::move(list));
}

std::unique_ptr<FlowRunner>
CollectiveHelper::Install()
{
    return std::make_unique<FlowRunner>(m_fabric,
                                        std::make_unique<MergedFlows>(std::exchange(m_parts, {})));
}

} // namespace ns3::rdma
