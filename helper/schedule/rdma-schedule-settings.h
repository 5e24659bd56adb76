// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_SETTINGS_H
#define RDMA_SCHEDULE_SETTINGS_H

#include "rdma-schedule-file.h"

#include "ns3/rdma-schedule-problem.h"

namespace ns3::rdma
{

/**
 * @return the network of a fat cube, a hypercube or a binomial graph, with the topology's ports
 * @throw InputError for any other topology
 */
ScheduleNetwork GetScheduleNetwork(const Topology& topology);

/**
 * @param ports a number, or "all" for one to each link and each local peer
 * @throw InputError for any other text
 */
ScheduleNetwork WithPortModel(const ScheduleNetwork& network, const std::string& ports);

/**
 * @return the problem, by default a broadcast from processor 0 with the topology's ports
 * @throw InputError for a setting that is bad, or no topology
 */
ScheduleProblem MakeScheduleProblem(const ScheduleSettings& settings);

/// @return the whole number of the setting @p name @throw InputError that names it
uint32_t ParseScheduleSetting(const std::string& name,
                              const std::string& text,
                              uint32_t min,
                              uint32_t max);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_SETTINGS_H
