// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_MAKE_SCHEDULE_H
#define RDMA_MAKE_SCHEDULE_H

#include "rdma-collective-schedule.h"
#include "rdma-schedule-problem.h"

namespace ns3::rdma
{

/**
 * @return the shortest schedule found, which has passed VerifySchedule. Compare its steps with
 *         GetStepLowerBound. The same problem always gives the same schedule. No path crosses a
 *         router twice, and no processor gets a block twice.
 */
CollectiveSchedule MakeSchedule(const ScheduleProblem& problem);

} // namespace ns3::rdma

#endif // RDMA_MAKE_SCHEDULE_H
