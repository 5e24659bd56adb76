// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-run-summary.h"

#include "rdma-readable-text.h"

#include <fstream>
#include <iomanip>
#include <sstream>

namespace ns3::rdma
{

namespace
{

const char*
Explain(FlowStatus status)
{
    switch (status)
    {
    case FlowStatus::COMPLETED:
        return "completed";
    case FlowStatus::STOPPED:
        return "under way when the run stopped";
    case FlowStatus::NOT_STARTED:
        return "due to start after the run stopped";
    case FlowStatus::RETRIES_EXCEEDED:
        return "failed with their retries used up";
    case FlowStatus::DEADLOCK:
        return "unfinished in a PFC deadlock";
    case FlowStatus::UNREACHABLE:
        return "left with no route";
    case FlowStatus::STALLED:
        break;
    }
    return "stalled with nothing left to happen";
}

void
PrintOutcomes(std::ostream& os, const FlowFigures& flows)
{
    os << ToReadableCount(flows.all.completed) << " of " << ToReadableCount(flows.all.flows)
       << " flows completed\n";
    for (size_t index = 0; index < FLOW_STATUSES; ++index)
    {
        const auto status = static_cast<FlowStatus>(index);
        if (status != FlowStatus::COMPLETED && flows.byStatus[index] > 0)
        {
            os << "  " << ToReadableCount(flows.byStatus[index]) << ' ' << Explain(status) << '\n';
        }
    }
}

void
PrintRow(std::ostream& os, const char* name, const std::vector<std::string>& cells)
{
    os << std::left << std::setw(12) << name << std::right;
    for (size_t i = 0; i < cells.size(); ++i)
    {
        os << ' ' << std::setw(i == 0 ? 9 : i < 4 ? 8 : 7) << cells[i];
    }
    os << '\n';
}

void
PrintGroup(std::ostream& os, const char* name, const FlowGroupFigures& group)
{
    if (!group.completionTime || !group.slowdown)
    {
        return;
    }
    PrintRow(os,
             name,
             {ToReadableCount(group.completed),
              ToReadableTime(group.completionTime->mean),
              ToReadableTime(group.completionTime->p50),
              ToReadableTime(group.completionTime->p99),
              ToReadableNumber(group.slowdown->mean, 2),
              ToReadableNumber(group.slowdown->p50, 2),
              ToReadableNumber(group.slowdown->p99, 2)});
}

void
PrintTable(std::ostream& os, const FlowFigures& flows)
{
    constexpr std::array NAMES{"under 10 KB", "10 to 100 KB", "0.1 to 1 MB", "1 MB or more"};
    static_assert(NAMES.size() == FlowFigures::SIZE_CLASSES.size());
    os << "\n                        ---- completion time ----  ------ slowdown ------\n";
    PrintRow(os, "Size", {"completed", "mean", "p50", "p99", "mean", "p50", "p99"});
    bool mixed = true;
    for (size_t i = 0; i < NAMES.size(); ++i)
    {
        PrintGroup(os, NAMES[i], flows.bySize[i]);
        mixed &= flows.bySize[i].completed < flows.all.completed;
    }
    if (mixed)
    {
        PrintGroup(os, "all", flows.all);
    }
    if (flows.all.completed < flows.all.flows)
    {
        os << "The table leaves out unfinished flows, so it may understate the tail.\n";
    }
}

/// Print a counter, and after it those of its @p details that are not zero.
void
PrintCounter(std::ostream& os,
             const char* name,
             uint64_t count,
             std::initializer_list<std::pair<const char*, uint64_t>> details = {})
{
    os << std::left << std::setw(17) << name << ToReadableCount(count);
    for (const auto& [what, number] : details)
    {
        if (number > 0)
        {
            os << "; " << what << ' ' << ToReadableCount(number);
        }
    }
    os << '\n';
}

void
PrintCounters(std::ostream& os, const Counters& counters)
{
    PrintCounter(os, "ECN marks", counters.ecnMarks);
    PrintCounter(os, "CNPs", counters.cnps);
    PrintCounter(os,
                 "Pause frames",
                 counters.pauseFrames,
                 {{"watchdog trips", counters.watchdogTrips}});
    if (counters.pauseTime > 0)
    {
        os << "Time paused      " << ToReadableTime(counters.pauseTime) << ", summed over ports\n";
    }
    PrintCounter(os, "Drops", counters.drops, {{"on links", counters.linkLosses}});
    PrintCounter(
        os,
        "Retransmissions",
        counters.retransmissions,
        {{"NAKs", counters.naks}, {"RNR NAKs", counters.rnrNaks}, {"timeouts", counters.timeouts}});
    if (counters.duplicateAcks > 0)
    {
        PrintCounter(os, "Duplicate ACKs", counters.duplicateAcks);
    }
    PrintCounter(os, "Packet-hops", counters.packetHops);
}

} // namespace

std::optional<uint64_t>
GetPeakMemory()
{
    // getrusage would count the memory of the program that started this one.
    std::ifstream status("/proc/self/status");
    uint64_t kibibytes = 0;
    for (std::string word; status >> word;)
    {
        if (word == "VmHWM:" && status >> kibibytes)
        {
            return kibibytes * 1024;
        }
    }
    return std::nullopt;
}

void
PrintRunSummary(std::ostream& os, const RunSummary& summary)
{
    std::ostringstream text; // Leaves the caller's formatting flags alone.
    if (summary.partial)
    {
        text << "The run was interrupted, so these results are partial.\n";
    }
    if (summary.flows.all.flows > 0)
    {
        PrintOutcomes(text, summary.flows);
    }
    if (summary.flows.all.completed > 0)
    {
        PrintTable(text, summary.flows);
    }
    if (!summary.jobs.empty())
    {
        text << '\n';
        PrintJobs(text, summary.jobs);
    }
    text << '\n';
    PrintCounters(text, summary.counters);
    text << "\nSimulated " << ToReadableTime(summary.simulatedTime) << " in "
         << ToReadableTime(summary.wallSeconds * SECOND) << " of wall time";
    if (summary.peakMemory)
    {
        text << " and " << ToReadableNumber(*summary.peakMemory / 1e6, 0) << " MB of memory";
    }
    if (summary.ranks > 1)
    {
        text << " on the largest of " << summary.ranks << " ranks";
    }
    os << text.str() << '\n';
}

} // namespace ns3::rdma
