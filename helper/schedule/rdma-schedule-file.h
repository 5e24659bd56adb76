// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_FILE_H
#define RDMA_SCHEDULE_FILE_H

#include "ns3/rdma-collective-schedule.h"

#include <optional>
#include <string>

namespace ns3::rdma
{

/// The settings that make a ScheduleProblem, as a user wrote them.
struct ScheduleSettings
{
    std::optional<std::string> topology; ///< A SPEC.
    std::optional<std::string> ports;    ///< A number, or "all".
    std::optional<std::string> collective;
    std::optional<std::string> root;
};

/// What a schedule's file holds. Its schedule is not yet verified.
struct ScheduleFile
{
    ScheduleSettings settings; ///< Those that it states.
    CollectiveSchedule schedule;
};

/**
 * Read JSON as rdma-schedule prints it, or only its list of steps, one transfer at a time.
 * @throw InputError with the path, and the line or the transfer
 */
ScheduleFile ReadScheduleFile(const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_FILE_H
