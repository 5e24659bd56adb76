// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOB_RESULT_H
#define RDMA_JOB_RESULT_H

#include "rdma-transfer-job.h"

#include "ns3/rdma-flow.h"

namespace ns3::rdma
{

/// The outcome of one repetition of a job.
struct RepetitionResult
{
    Picoseconds start;          ///< NEVER if it did not start.
    Picoseconds completionTime; ///< To the last completion at any rank, if COMPLETED.
    FlowStatus status;
};

/// The outcome of a job.
struct JobResult
{
    JobDescription description;
    uint32_t ranks;
    std::vector<RepetitionResult> repetitions;

    /// @return the size over @p picoseconds, in GB/s
    double GetAlgorithmBandwidth(double picoseconds) const
    {
        return 1000.0 * description.bytes / picoseconds;
    }

    /// @return GB/s, or nothing for a job that is not a collective
    std::optional<double> GetBusBandwidth(double picoseconds) const
    {
        const std::optional<double>& factor = description.busFactor;
        return factor ? std::optional(*factor * GetAlgorithmBandwidth(picoseconds)) : std::nullopt;
    }
};

} // namespace ns3::rdma

#endif // RDMA_JOB_RESULT_H
