// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_JOB_H
#define RDMA_SCHEDULE_JOB_H

#include "rdma-transfer-job.h"

#include "ns3/rdma-collective-schedule.h"
#include "ns3/rdma-schedule-problem.h"
#include "ns3/rdma-topology.h"

namespace ns3::rdma
{

/**
 * Make the job that runs a schedule along its own paths. A transfer starts when its block has
 * arrived and the last users of its links, the processors' ports among them, have been
 * acknowledged. Parallel links go to the transfers of a step in the order listed.
 *
 * @param topology the one that the network of @p problem was taken from
 * @param schedule which has passed VerifySchedule
 * @param blockBytes the size of each transfer
 * @throw InputError for a directed link, or too many transfers or too long a path
 */
TransferJob MakeScheduleJob(const Topology& topology,
                            const ScheduleProblem& problem,
                            const CollectiveSchedule& schedule,
                            uint64_t blockBytes);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_JOB_H
