// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_COMMAND_H
#define RDMA_SCHEDULE_COMMAND_H

#include "rdma-schedule-file.h"

#include <iosfwd>

namespace ns3::rdma
{

/// The options of rdma-schedule. With none of verify, costTable and sweep, it makes a schedule.
struct ScheduleCommand
{
    ScheduleSettings settings;
    std::optional<std::string> verify;    ///< A schedule's file.
    std::optional<std::string> costTable; ///< A number of processors.
    std::optional<std::string> maxLinks;  ///< The largest f of the cost table.
    bool sweep{false};
    bool brief{false}; ///< Leave out the list of steps.
};

/**
 * Do what @p command asks, and write the JSON.
 * @throw InputError for bad or contradictory options, or an invalid schedule
 */
void RunScheduleCommand(const ScheduleCommand& command, std::ostream& out);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_COMMAND_H
