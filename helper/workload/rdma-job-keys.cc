// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-keys.h"

#include "rdma-workload-keys.h"

#include "ns3/rdma-job-list.h"
#include "ns3/rdma-number-list.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

namespace ns3::rdma
{

namespace
{

/// Each has a result, which is held until the end.
constexpr uint64_t MOST_REPETITIONS = 1000000;

/// @param list such as "0-7/16/20-23" @return the hosts in those places among @p all
std::vector<NodeId>
FindHosts(const std::string& list, const std::vector<NodeId>& all)
{
    std::vector<NodeId> hosts = ParseHostList(list, all.size());
    for (NodeId& host : hosts)
    {
        host = all[host];
    }
    return hosts;
}

} // namespace

std::vector<SpecKey>
WithJobKeys(std::vector<SpecKey> keys)
{
    keys.push_back({"repeat", "how many times it runs, one after another (1)"});
    keys.push_back({"gap", "compute time from the end of one repetition to the next (0s)"});
    return WithFlowKeys(std::move(keys));
}

std::vector<SpecKey>
WithGroupKeys(std::vector<SpecKey> keys)
{
    keys.push_back({"hosts", "its ranks' places among the hosts, such as 0-7/16/20-23 (all)"});
    keys.push_back({"groups", "divide them into this many jobs, which run at once (1)"});
    keys.push_back({"layout", "groups are runs of hosts (block, the default) or dealt (cyclic)"});
    return WithJobKeys(std::move(keys));
}

uint64_t
ReadJobSize(const Spec& spec, uint64_t ranks)
{
    const uint64_t bytes = ReadSizeKey(spec);
    if (bytes > INT64_MAX / ranks)
    {
        spec.Refuse("size must be at most " + FormatBytes(INT64_MAX / ranks));
    }
    return bytes;
}

std::vector<std::vector<NodeId>>
ReadHostGroups(const Spec& spec, const Topology& topology)
{
    std::vector<NodeId> hosts = GetWorkloadHosts(spec, topology);
    if (spec.Has("hosts"))
    {
        const std::string list = spec.GetText("hosts");
        hosts = spec.WithPlace([&] { return FindHosts(list, hosts); }, "hosts");
    }
    const uint64_t count = spec.GetInteger("groups", 1, UINT32_MAX, 1);
    const uint64_t ranks = hosts.size() / count;
    if (ranks < 2 || hosts.size() % count != 0)
    {
        spec.Refuse("a job needs two hosts or more, and all groups equally many, but there are " +
                    std::to_string(hosts.size()) + " for " + std::to_string(count));
    }
    const std::string layout = spec.GetText("layout", "block");
    if (layout != "block" && layout != "cyclic")
    {
        spec.Refuse("unknown layout " + QuoteInput(layout) +
                    SuggestName(layout, {"block", "cyclic"}));
    }
    if (spec.Has("layout") && !spec.Has("groups"))
    {
        spec.Refuse("layout has no effect without groups=");
    }
    std::vector<std::vector<NodeId>> groups(count);
    for (size_t place = 0; place < hosts.size(); ++place)
    {
        groups[layout == "block" ? place / ranks : place % count].push_back(hosts[place]);
    }
    return groups;
}

std::unique_ptr<FlowSource>
MakeJobs(const Spec& spec,
         const std::vector<std::vector<NodeId>>& groups,
         const JobExtent& extent,
         const std::function<TransferJob()>& make)
{
    const Flow first = ReadFlowKeys(spec);
    const uint64_t repetitions = spec.GetInteger("repeat", 1, MOST_REPETITIONS / groups.size(), 1);
    const Picoseconds gap = spec.GetTime("gap", 0);
    if (gap > 0 && !spec.Has("repeat"))
    {
        spec.Refuse("gap has no effect without repeat=");
    }
    CheckFlowCount(spec, extent.transfers * repetitions * groups.size());
    if (first.start + (repetitions - 1.0) * gap + repetitions * extent.longestDelay > LATEST)
    {
        spec.Refuse("the last transfer would start after " + FormatTime(LATEST));
    }
    auto jobs = std::make_unique<JobList>();
    for (const std::vector<NodeId>& hosts : groups)
    {
        TransferJob job = make();
        job.hosts = hosts;
        job.start = first.start;
        job.repetitions = repetitions;
        job.gap = gap;
        job.priority = first.priority;
        jobs->Add(std::move(job));
    }
    return jobs;
}

} // namespace ns3::rdma
