// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_SEARCH_H
#define RDMA_SCHEDULE_SEARCH_H

#include "rdma-collective-schedule.h"

#include <functional>

namespace ns3::rdma
{

/// @return 0 to @p count - 1: ascending for seed 0, or else shuffled alike on every platform
std::vector<uint32_t> GetSearchOrder(uint32_t count, uint32_t seed);

/**
 * Call @p attempt with seeds from 0 until a schedule meets @p bound or the work allowed is spent.
 * @param size the work of one attempt, in transfers planned
 * @return the first of the shortest
 */
CollectiveSchedule SearchSchedules(uint32_t bound,
                                   uint64_t size,
                                   const std::function<CollectiveSchedule(uint32_t)>& attempt);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_SEARCH_H
