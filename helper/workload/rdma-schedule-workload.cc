// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-keys.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-make-schedule.h"
#include "ns3/rdma-schedule-job.h"
#include "ns3/rdma-schedule-settings.h"
#include "ns3/rdma-schedule-verifier.h"

namespace ns3::rdma
{

namespace
{

/// @return the problem of @p spec on @p topology, with what it leaves open taken from @p stated
ScheduleProblem
ReadProblem(const Spec& spec, const Topology& topology, const ScheduleSettings& stated)
{
    const std::string collective = spec.GetText("collective", stated.collective);
    const std::string root = spec.GetText("root", stated.root.value_or("0"));
    return spec.WithPlace([&] {
        return ScheduleProblem(GetScheduleNetwork(topology),
                               ParseCollectivePattern(collective),
                               ParseScheduleSetting("root", root, 0, UINT32_MAX));
    });
}

std::unique_ptr<FlowSource>
MakeScheduleWorkload(const Spec& spec, const Topology& topology, int64_t)
{
    const std::string path = spec.GetText("file", "");
    ScheduleFile file = path.empty() ? ScheduleFile() : ReadScheduleFile(path);
    const ScheduleProblem problem = ReadProblem(spec, topology, file.settings);
    const uint64_t bytes = ReadJobSize(spec, topology.GetHosts().size());
    if (path.empty())
    {
        file.schedule = spec.WithPlace([&] { return MakeSchedule(problem); });
    }
    const JobExtent extent{static_cast<double>(file.schedule.GetNTransfers())};
    return MakeJobs(spec, {topology.GetHosts()}, extent, [&] {
        return spec.WithPlace(
            [&] {
                if (!path.empty())
                {
                    VerifySchedule(problem, file.schedule);
                }
                return MakeScheduleJob(topology, problem, file.schedule, bytes);
            },
            path.empty() ? "" : path + ":");
    });
}

const bool g_registered = WorkloadKinds().Add(
    "schedule",
    "a step schedule along its own paths, on a fatcube, hypercube or bmg",
    WithJobKeys(
        {{"collective", "oab, oas, aab or aas (that of the file)"},
         {"size", "of each block (1MB)"},
         {"root", "the processor that has the blocks in oab and oas (that of the file, or 0)"},
         {"file", "JSON as rdma-schedule prints it (none: the schedule is planned)", true}}),
    MakeScheduleWorkload);

} // namespace

} // namespace ns3::rdma
