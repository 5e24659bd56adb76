// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_JSON_H
#define RDMA_SCHEDULE_JSON_H

#include "rdma-schedule-survey.h"

#include "ns3/rdma-collective-schedule.h"

#include <iosfwd>

namespace ns3::rdma
{

/**
 * Write a verified schedule with its bound and its gap, one transfer a line.
 * @param topology the SPEC of the problem's network
 * @param withTransfers false to leave out the list of steps
 */
void WriteScheduleJson(std::ostream& out,
                       const std::string& topology,
                       const ScheduleProblem& problem,
                       const CollectiveSchedule& schedule,
                       bool withTransfers = true);

/// Write how many of @p outcomes, all on fat cubes, meet their bounds, and list the others.
void WriteScheduleSweepJson(std::ostream& out, const std::vector<ScheduleOutcome>& outcomes);

/// Write a table of at least one fat cube, one a line.
void WriteCostTableJson(std::ostream& out, const std::vector<FatCubeChoice>& choices);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_JSON_H
