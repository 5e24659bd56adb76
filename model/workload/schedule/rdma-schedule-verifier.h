// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_VERIFIER_H
#define RDMA_SCHEDULE_VERIFIER_H

#include "rdma-collective-schedule.h"
#include "rdma-schedule-problem.h"

namespace ns3::rdma
{

/**
 * Check paths, ports, link conflicts, possession and completeness.
 *
 * A processor keeps a block that it sends, and may pass one on from the step after it arrived.
 * Relays, detours, needless transfers and empty steps are all valid.
 *
 * @throw InputError that names the first offending transfer, or the first block not delivered
 */
void VerifySchedule(const ScheduleProblem& problem, const CollectiveSchedule& schedule);

/// @return how messages name a transfer: its place in the JSON, such as schedule[2][0]
std::string NameScheduledTransfer(uint32_t step, uint32_t index);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_VERIFIER_H
