// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-keys.h"
#include "rdma-workload-keys.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-all-to-all-plan.h"
#include "ns3/rdma-exchange-plan.h"
#include "ns3/rdma-flow-checker.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

using Groups = std::vector<std::vector<NodeId>>;

constexpr uint32_t DEFAULT_WINDOW = 16;
/// For trees and chains, in which a whole buffer would leave all but one level idle.
constexpr uint64_t DEFAULT_CHUNK = 128 << 10;
/// The queue pairs of a larger all-to-all would take hundreds of megabytes.
constexpr uint32_t MOST_LASTING_RANKS = 256;

/// @return the groups of @p spec, in each of which all hosts can reach each other
Groups
ReadConnectedGroups(const Spec& spec, const Topology& topology)
{
    Groups groups = ReadHostGroups(spec, topology);
    FlowChecker checker(topology);
    for (const std::vector<NodeId>& hosts : groups)
    {
        spec.WithPlace([&] { checker.CheckAllPairs(hosts); });
    }
    return groups;
}

uint32_t
ReadWindow(const Spec& spec)
{
    return spec.GetInteger("window", 1, UINT32_MAX, DEFAULT_WINDOW);
}

std::shared_ptr<const CollectiveAlgorithm>
MakeAlgorithm(const std::string& name, CollectiveOperation operation, uint32_t ranks, uint32_t root)
{
    if (name == "ring")
    {
        return MakeRingAlgorithm(operation, ranks, root);
    }
    if (name == "tree")
    {
        return MakeTreeAlgorithm(operation, ranks, root);
    }
    if (name == "halving-doubling")
    {
        return MakeHalvingDoublingAlgorithm(operation, ranks);
    }
    throw InputError("unknown algorithm " + QuoteInput(name) +
                     SuggestName(name, {"ring", "halving-doubling", "tree"}));
}

/// @return how many chunks keep each message within the chunk key, and leave no block empty
uint64_t
CountChunks(const Spec& spec, const CollectiveAlgorithm::Extent& extent, uint64_t bytes)
{
    if (bytes < extent.blocks)
    {
        spec.Refuse("size must be at least " + std::to_string(extent.blocks) +
                    " bytes, one for each rank's block");
    }
    const uint64_t most = spec.GetBytes("chunk", extent.blocks == 1 ? DEFAULT_CHUNK : INT64_MAX);
    if (most == 0)
    {
        spec.Refuse("chunk must be at least one byte");
    }
    const uint64_t block = (bytes - 1) / extent.blocks + 1;
    const uint64_t chunks = (block - 1) / std::max<uint64_t>(most / extent.largestMessage, 1) + 1;
    const uint64_t even =
        (chunks + extent.leastChunks - 1) / extent.leastChunks * extent.leastChunks;
    return std::min(even, bytes / extent.blocks);
}

double
GetBusFactor(CollectiveOperation operation, double ranks)
{
    if (operation == CollectiveOperation::BROADCAST)
    {
        return 1;
    }
    return (operation == CollectiveOperation::ALL_REDUCE ? 2 : 1) * (ranks - 1) / ranks;
}

std::unique_ptr<FlowSource>
MakeCollective(const Spec& spec, const Topology& topology, CollectiveOperation operation)
{
    const Groups groups = ReadConnectedGroups(spec, topology);
    const uint32_t ranks = groups[0].size();
    const uint64_t bytes = ReadJobSize(spec, ranks);
    const uint32_t root = spec.GetInteger("root", 0, ranks - 1, 0);
    const uint32_t window = ReadWindow(spec);
    const std::string name = spec.GetText("algorithm", "ring");
    const auto algorithm =
        spec.WithPlace([&] { return MakeAlgorithm(name, operation, ranks, root); });
    const CollectiveAlgorithm::Extent& extent = algorithm->GetExtent();
    const uint64_t chunks = CountChunks(spec, extent, bytes);
    return MakeJobs(spec, groups, {static_cast<double>(extent.messages) * chunks}, [&] {
        TransferJob job;
        job.description = {spec.GetKind(), name, bytes, GetBusFactor(operation, ranks)};
        job.plan = std::make_unique<ExchangePlan>(algorithm, bytes, chunks, window);
        job.totalBytes = extent.buffersSent * bytes;
        return job;
    });
}

std::unique_ptr<FlowSource>
MakeAllToAll(const Spec& spec, const Topology& topology, int64_t)
{
    const Groups groups = ReadConnectedGroups(spec, topology);
    const uint32_t ranks = groups[0].size();
    const uint64_t bytes = ReadJobSize(spec, ranks);
    const uint32_t window = ReadWindow(spec);
    const bool lasting = spec.GetInteger("lasting", 0, 1, ranks <= MOST_LASTING_RANKS);
    const double pairs = ranks * (ranks - 1.0);
    return MakeJobs(spec, groups, {pairs}, [&] {
        TransferJob job;
        job.description = {spec.GetKind(), "pairwise", ranks * bytes, (ranks - 1.0) / ranks};
        job.plan = std::make_unique<AllToAllPlan>(ranks, bytes, window);
        job.totalBytes = pairs * bytes;
        job.lasting = lasting;
        return job;
    });
}

bool
AddCollective(const char* name,
              const char* help,
              CollectiveOperation operation,
              const char* algorithms)
{
    std::vector<SpecKey> keys{
        {"size", "the whole buffer, of all blocks (1MB)"},
        {"algorithm", algorithms},
        {"chunk", "the largest message (128KiB in a tree or a broadcast, and otherwise any)"},
        {"window", "chunks that a rank may begin ahead of their first ACKs (16)"}};
    if (operation == CollectiveOperation::BROADCAST)
    {
        keys.push_back({"root", "the rank that has the buffer (0)"});
    }
    return WorkloadKinds().Add(name,
                               help,
                               WithGroupKeys(std::move(keys)),
                               [operation](const Spec& spec, const Topology& topology, int64_t) {
                                   return MakeCollective(spec, topology, operation);
                               });
}

const bool g_collectives = AddCollective("allreduce",
                                         "each rank ends with the sum of all buffers",
                                         CollectiveOperation::ALL_REDUCE,
                                         "ring (the default), halving-doubling or tree") &&
                           AddCollective("reducescatter",
                                         "each rank ends with one block of the sum of all buffers",
                                         CollectiveOperation::REDUCE_SCATTER,
                                         "ring (the default) or halving-doubling") &&
                           AddCollective("allgather",
                                         "each rank has one block of the buffer, and ends with all",
                                         CollectiveOperation::ALL_GATHER,
                                         "ring (the default) or halving-doubling") &&
                           AddCollective("broadcast",
                                         "each rank ends with the root's buffer",
                                         CollectiveOperation::BROADCAST,
                                         "ring (the default) or tree");

const bool g_allToAll = WorkloadKinds().Add(
    "alltoall",
    "each rank sends to every other",
    WithGroupKeys(
        {{"size", "for each pair (1MB)"},
         {"window", "messages that a rank may have unacknowledged (16)"},
         {"lasting", "1 keeps queue pairs between repetitions (1 up to 256 ranks, else 0)"}}),
    MakeAllToAll);

} // namespace

} // namespace ns3::rdma
