// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-size-distribution-file.h"
#include "rdma-workload-keys.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-poisson-flows.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <filesystem>

namespace ns3::rdma
{

namespace
{

/// Some overload is a fair experiment. More is a percentage written by mistake.
constexpr double HIGHEST_LOAD = 2;

SizeDistribution
ReadCdfKey(const Spec& spec)
{
    const std::string cdf = spec.GetText("cdf", "websearch");
    if (auto builtIn = SizeDistribution::FindBuiltIn(cdf))
    {
        return *builtIn;
    }
    std::error_code ignored;
    if (cdf.find_first_of("./") == std::string::npos && !std::filesystem::exists(cdf, ignored))
    {
        spec.Refuse("cdf " + QuoteInput(cdf) + " is neither built in nor a file" +
                    SuggestName(cdf, SizeDistribution::GetBuiltInNames()));
    }
    return ReadSizeDistributionFile(cdf);
}

std::unique_ptr<FlowSource>
MakePoisson(const Spec& spec, const Topology& topology, int64_t stream)
{
    const Flow common = ReadFlowKeys(spec);
    PoissonFlows::Settings settings;
    settings.load = spec.GetNumber("load", 0, HIGHEST_LOAD, settings.load);
    settings.start = common.start;
    settings.duration = spec.GetTime("time", settings.duration);
    settings.priority = common.priority;
    if (settings.load == 0 || settings.duration == 0)
    {
        spec.Refuse("load and time must be above zero");
    }
    if (settings.start + settings.duration > LATEST)
    {
        spec.Refuse("the last flows would start after " + FormatTime(LATEST));
    }
    GetWorkloadHosts(spec, topology);
    CheckAllHostPairs(spec, topology);
    auto flows = std::make_unique<PoissonFlows>(topology, ReadCdfKey(spec), settings, stream);
    CheckFlowCount(spec, flows->GetExpectedFlows());
    return flows;
}

const bool g_registered = WorkloadKinds().Add(
    "poisson",
    "flows of random sizes arrive at random, between random hosts",
    WithFlowKeys(
        {{"cdf", "sizes: websearch (the default), hadoop, storage, datamining or a file", true},
         {"load", "payload offered by each host, as a fraction of its link rate (0.5)"},
         {"time", "for how long flows arrive (10ms)"}}),
    MakePoisson);

} // namespace

} // namespace ns3::rdma
