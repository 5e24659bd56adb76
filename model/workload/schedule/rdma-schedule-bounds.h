// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_BOUNDS_H
#define RDMA_SCHEDULE_BOUNDS_H

#include "rdma-schedule-problem.h"

namespace ns3::rdma
{

/**
 * @return a number of steps that no valid schedule can beat, even one that relays blocks or takes
 *         detours. The manual has the proofs.
 */
uint32_t GetStepLowerBound(const ScheduleProblem& problem);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_BOUNDS_H
