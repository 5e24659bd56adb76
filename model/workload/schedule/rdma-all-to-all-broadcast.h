// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ALL_TO_ALL_BROADCAST_H
#define RDMA_ALL_TO_ALL_BROADCAST_H

#include "rdma-collective-schedule.h"

#include "ns3/rdma-fat-cube.h"

namespace ns3::rdma
{

/**
 * @return an all-to-all broadcast, planned step by step, in which no processor gets a block twice
 * @param seed orders the blocks and the routes that are equally good
 */
CollectiveSchedule PlanAllToAllBroadcast(const FatCube& cube, uint32_t seed);

} // namespace ns3::rdma

#endif // RDMA_ALL_TO_ALL_BROADCAST_H
