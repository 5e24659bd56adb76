// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOB_REPORT_H
#define RDMA_JOB_REPORT_H

#include "rdma-output-file.h"

#include "ns3/rdma-job-result.h"

#include <iosfwd>

namespace ns3::rdma
{

/// Figures of a job's completed repetitions. As in nccl-tests, bandwidths are of the mean time.
struct JobFigures
{
    explicit JobFigures(const JobResult& job);

    uint64_t completed{0};
    /// Picoseconds, if any repetition completed.
    /// @{
    std::optional<double> mean;
    std::optional<double> min;
    std::optional<double> max;
    /// @}
    std::optional<double> algorithmBandwidth; ///< GB/s.
    std::optional<double> busBandwidth;       ///< GB/s.
};

/// Print a table of the first jobs, for a person to read.
void PrintJobs(std::ostream& os, const std::vector<JobResult>& jobs);

/**
 * Write collectives.csv, with a row for each repetition of each job, and close @p file.
 * @throw InputError if it could not be written in full
 */
void WriteCollectivesCsv(OutputFile& file, const std::vector<JobResult>& jobs);

} // namespace ns3::rdma

#endif // RDMA_JOB_REPORT_H
