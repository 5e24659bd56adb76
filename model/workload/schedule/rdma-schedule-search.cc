// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-search.h"

#include "ns3/rdma-hash.h"

#include <algorithm>
#include <numeric>

namespace ns3::rdma
{

std::vector<uint32_t>
GetSearchOrder(uint32_t count, uint32_t seed)
{
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (uint32_t left = count; seed != 0 && left > 1; --left)
    {
        std::swap(order[left - 1], order[Pick(Scramble(uint64_t{seed} << 32 | left), left)]);
    }
    return order;
}

CollectiveSchedule
SearchSchedules(uint32_t bound,
                uint64_t size,
                const std::function<CollectiveSchedule(uint32_t)>& attempt)
{
    constexpr uint64_t WORK = 1 << 18;
    constexpr uint64_t MAX_ATTEMPTS = 1000;
    const uint64_t attempts = std::min(WORK / size, MAX_ATTEMPTS);
    CollectiveSchedule best = attempt(0);
    for (uint32_t seed = 1; seed < attempts && best.GetNSteps() > bound; ++seed)
    {
        CollectiveSchedule schedule = attempt(seed);
        if (schedule.GetNSteps() < best.GetNSteps())
        {
            best = std::move(schedule);
        }
    }
    return best;
}

} // namespace ns3::rdma
