// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ALL_TO_ALL_SCATTER_H
#define RDMA_ALL_TO_ALL_SCATTER_H

#include "rdma-collective-schedule.h"

#include "ns3/rdma-fat-cube.h"

namespace ns3::rdma
{

/// @return an all-to-all scatter that meets the lower bound, with shortest paths and no relay
CollectiveSchedule PlanAllToAllScatter(const FatCube& cube);

} // namespace ns3::rdma

#endif // RDMA_ALL_TO_ALL_SCATTER_H
