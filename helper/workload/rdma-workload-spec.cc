// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-workload-spec.h"

#include "ns3/rdma-merged-flows.h"
#include "ns3/rdma-suggest.h"

#include <filesystem>

namespace ns3::rdma
{

namespace
{

constexpr size_t MOST_PARTS = 1000 / STREAMS_PER_WORKLOAD;

/// @return whether @p piece, which follows a +, starts a SPEC and does not carry on @p before
bool
StartsSpec(const std::string& piece, const std::string& before)
{
    const std::string kind = Spec(piece).GetKind();
    if (kind.find_first_of("./,=") != std::string::npos)
    {
        return false;
    }
    std::error_code ignored;
    return (piece.find(':') != std::string::npos ||
            FindNearestName(kind, WorkloadKinds().GetNames())) &&
           !std::filesystem::exists(Spec(before + "+" + piece).GetArgument(), ignored);
}

} // namespace

WorkloadRegistry&
WorkloadKinds()
{
    static WorkloadRegistry kinds("workload");
    return kinds;
}

std::vector<std::string>
SplitWorkloadSpec(const std::string& spec)
{
    size_t plus = spec.find('+');
    std::vector<std::string> parts{spec.substr(0, plus)};
    while (plus != std::string::npos)
    {
        const size_t begin = plus + 1;
        plus = spec.find('+', begin);
        const std::string piece = spec.substr(begin, plus - begin);
        if (StartsSpec(piece, parts.back()))
        {
            parts.back().erase(parts.back().find_last_not_of(' ') + 1);
            parts.push_back(piece);
        }
        else
        {
            parts.back() += "+" + piece;
        }
    }
    return parts;
}

std::unique_ptr<FlowSource>
MakeWorkload(const std::string& spec, const Topology& topology, int64_t stream)
{
    const std::vector<std::string> parts = SplitWorkloadSpec(spec);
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
    std::vector<std::string> files;
    for (const std::string& part : SplitWorkloadSpec(spec))
    {
        const std::vector<std::string> own = WorkloadKinds().GetInputFiles(Spec(part));
        files.insert(files.end(), own.begin(), own.end());
    }
    return files;
}

} // namespace ns3::rdma
