// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-list.h"

#include "ns3/rdma-error.h"

#include <utility>

namespace ns3::rdma
{

void
JobList::Add(TransferJob job)
{
    if (!job.plan || job.repetitions == 0 || job.priority >= PRIORITIES)
    {
        throw InputError("a job needs a plan, at least one repetition, and a priority from 0 to 7");
    }
    m_priorities |= 1 << job.priority;
    m_totalBytes += job.totalBytes * job.repetitions;
    m_jobs.push_back(std::move(job));
}

std::optional<Flow>
JobList::Next()
{
    return std::nullopt;
}

std::vector<TransferJob>
JobList::TakeJobs()
{
    return std::exchange(m_jobs, {});
}

uint8_t
JobList::GetPriorities() const
{
    return m_priorities;
}

double
JobList::GetTotalBytes() const
{
    return m_totalBytes;
}

} // namespace ns3::rdma
