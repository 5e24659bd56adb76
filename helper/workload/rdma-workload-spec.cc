// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-workload-spec.h"

#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-merged-flows.h"

namespace ns3::rdma
{

namespace
{

constexpr size_t MOST_PARTS = 1000 / STREAMS_PER_WORKLOAD;

} // namespace

WorkloadRegistry&
WorkloadKinds()
{
    static WorkloadRegistry kinds("workload");
    return kinds;
}

std::unique_ptr<FlowSource>
MakeWorkload(const std::string& spec, const Topology& topology, int64_t stream)
{
    const std::vector<std::string> parts = SplitJoinedSpecs(spec, WorkloadKinds());
    if (parts.size() == 1)
    {
        return WorkloadKinds().Make(Spec(spec), topology, stream);
    }
    if (parts.size() > MOST_PARTS)
    {
        Spec(spec).Refuse("a workload has at most " + std::to_string(MOST_PARTS) + " parts");
    }
    auto merged = std::make_unique<MergedFlows>();
    for (const std::string& part : parts)
    {
        merged->Add(WorkloadKinds().Make(Spec(part), topology, stream));
        stream += STREAMS_PER_WORKLOAD;
    }
    return merged;
}

std::vector<std::string>
GetWorkloadInputFiles(const std::string& spec)
{
    return GetJoinedInputFiles(spec, WorkloadKinds());
}

} // namespace ns3::rdma
