// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-collective-schedule.h"

namespace ns3::rdma
{

CollectiveSchedule::CollectiveSchedule(uint32_t routers, uint32_t processorsPerRouter)
    : m_copies(routers),
      m_processorsPerRouter(processorsPerRouter)
{
}

void
CollectiveSchedule::AddStep()
{
    m_stepStarts.push_back(m_entries.size());
}

void
CollectiveSchedule::AddTransfer(const ScheduledTransfer& transfer)
{
    m_paths.insert(m_paths.end(), transfer.routers.begin(), transfer.routers.end());
    const uint32_t pathEnd = m_paths.size();
    m_entries.push_back({transfer.from, transfer.to, transfer.origin, transfer.target, pathEnd});
    ++m_stepStarts.back();
}

uint32_t
CollectiveSchedule::GetNSteps() const
{
    return m_stepStarts.size() - 1;
}

uint64_t
CollectiveSchedule::GetNTransfers() const
{
    return uint64_t{m_copies} * m_entries.size();
}

uint32_t
CollectiveSchedule::GetNTransfers(uint32_t step) const
{
    return m_copies * (m_stepStarts[step + 1] - m_stepStarts[step]);
}

ScheduledTransfer
CollectiveSchedule::GetTransfer(uint32_t step, uint32_t index) const
{
    const uint32_t place = m_stepStarts[step] + index / m_copies;
    const uint32_t shift = index % m_copies;
    auto translate = [shift, m = m_processorsPerRouter](uint32_t processor) {
        return ((processor / m) ^ shift) * m + processor % m;
    };
    const Entry& entry = m_entries[place];
    const uint32_t pathStart = place == 0 ? 0 : m_entries[place - 1].pathEnd;
    ScheduledTransfer transfer{translate(entry.from),
                               translate(entry.to),
                               translate(entry.origin),
                               std::nullopt,
                               {m_paths.begin() + pathStart, m_paths.begin() + entry.pathEnd}};
    if (entry.target)
    {
        transfer.target = translate(*entry.target);
    }
    for (uint32_t& router : transfer.routers)
    {
        router ^= shift;
    }
    return transfer;
}

std::vector<uint32_t>
GetDimensionOrderPath(uint32_t from, uint32_t to)
{
    std::vector<uint32_t> path{from};
    for (uint32_t bit = 1; path.back() != to; bit *= 2)
    {
        if ((from ^ to) & bit)
        {
            path.push_back(path.back() ^ bit);
        }
    }
    return path;
}

} // namespace ns3::rdma
