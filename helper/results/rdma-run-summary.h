// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RUN_SUMMARY_H
#define RDMA_RUN_SUMMARY_H

#include "rdma-flow-statistics.h"
#include "rdma-job-report.h"
#include "rdma-output-file.h"

#include "ns3/rdma-counters.h"

#include <iosfwd>
#include <map>

namespace ns3::rdma
{

/// What a run reports at its end.
struct RunSummary
{
    FlowFigures flows;
    Counters counters; ///< Of the whole fabric.
    Picoseconds simulatedTime{0};
    double wallSeconds{0};
    double threadedSeconds{0};          ///< The part of that in which several threads were at work.
    std::optional<uint64_t> peakMemory; ///< Bytes, of the largest rank.
    uint32_t ranks{1};
    bool stuck{false};   ///< Data can never be delivered, whatever the flows' statuses say.
    bool partial{false}; ///< The run was interrupted.
    std::vector<std::string> diagnostics;      ///< Warnings, and why flows could not finish.
    std::map<std::string, std::string> config; ///< Every setting in force.
    std::vector<JobResult> jobs; ///< Collectives, and other transfers with dependencies.
};

/// @return the most bytes that this process has had resident, on systems that have /proc
std::optional<uint64_t> GetPeakMemory();

/// Print for a person to read. Diagnostics are left to the caller, who can show them as they arise.
void PrintRunSummary(std::ostream& os, const RunSummary& summary);

/**
 * Write summary.json, and close @p file.
 * @throw InputError if it could not be written in full
 */
void WriteSummaryJson(OutputFile& file, const RunSummary& summary);

} // namespace ns3::rdma

#endif // RDMA_RUN_SUMMARY_H
