// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-keys.h"
#include "rdma-transfer-columns.h"
#include "rdma-transfer-file.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-flow-checker.h"

namespace ns3::rdma
{

namespace
{

std::unique_ptr<FlowSource>
MakeTransferWorkload(const Spec& spec, const Topology& topology, int64_t)
{
    const std::vector<std::vector<NodeId>> groups = ReadHostGroups(spec, topology);
    TransferGraph graph = ReadTransferFile(spec.GetText("file"), groups[0].size());
    const JobExtent extent{static_cast<double>(graph.GetTransfers().size()),
                           graph.GetLongestDelay()};
    uint64_t bytes = 0;
    for (const Transfer& transfer : graph.GetTransfers())
    {
        bytes += transfer.bytes;
    }
    auto jobs = MakeJobs(spec, groups, extent, [&] {
        TransferJob job;
        job.description = {spec.GetKind(), "file", bytes};
        job.plan = std::make_unique<TransferGraph>(graph);
        job.totalBytes = bytes;
        return job;
    });
    FlowChecker checker(topology);
    for (const std::vector<NodeId>& hosts : groups)
    {
        for (const Transfer& transfer : graph.GetTransfers())
        {
            spec.WithPlace([&] { checker.Check(hosts[transfer.from], hosts[transfer.to]); });
        }
    }
    return jobs;
}

const bool g_registered = WorkloadKinds().Add(
    "transfers",
    "replay a file of transfers with dependencies",
    WithGroupKeys({{"file", "rows of: " + std::string(TransferColumns::LAYOUT), true}}),
    MakeTransferWorkload);

} // namespace

} // namespace ns3::rdma
