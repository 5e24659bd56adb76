// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-merged-flows.h"

#include <algorithm>
#include <utility>

namespace ns3::rdma
{

void
MergedFlows::Add(std::unique_ptr<FlowSource> source)
{
    m_priorities |= source->GetPriorities();
    m_totalBytes += source->GetTotalBytes();
    m_parts.push_back({source->Next(), std::move(source)});
}

std::optional<Flow>
MergedFlows::Next()
{
    const auto first = std::min_element(m_parts.begin(), m_parts.end(), [](auto& a, auto& b) {
        return a.next && (!b.next || a.next->start < b.next->start);
    });
    if (first == m_parts.end() || !first->next)
    {
        return std::nullopt;
    }
    return std::exchange(first->next, first->source->Next());
}

std::vector<TransferJob>
MergedFlows::TakeJobs()
{
    std::vector<TransferJob> jobs;
    for (const Part& part : m_parts)
    {
        for (TransferJob& job : part.source->TakeJobs())
        {
            jobs.push_back(std::move(job));
        }
    }
    return jobs;
}

uint8_t
MergedFlows::GetPriorities() const
{
    return m_priorities;
}

double
MergedFlows::GetTotalBytes() const
{
    return m_totalBytes;
}

} // namespace ns3::rdma
