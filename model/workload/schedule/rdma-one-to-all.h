// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ONE_TO_ALL_H
#define RDMA_ONE_TO_ALL_H

#include "rdma-collective-schedule.h"
#include "rdma-schedule-network.h"

namespace ns3::rdma
{

// Each of these starts from processor 0. MakeSchedule moves them to another root.

/// @return a one-port broadcast among the @p n nodes of a binomial graph, between neighbours only
CollectiveSchedule PlanBinomialBroadcast(uint32_t n);

/**
 * @return a broadcast in which each step informs as many processors as a maximum flow can
 * @param seed orders the routers that are equally well informed
 */
CollectiveSchedule PlanOneToAllBroadcast(const ScheduleNetwork& network, uint32_t seed);

/// @return a scatter, straight from the root to each target, that meets the lower bound
CollectiveSchedule PlanOneToAllScatter(const ScheduleNetwork& network);

} // namespace ns3::rdma

#endif // RDMA_ONE_TO_ALL_H
