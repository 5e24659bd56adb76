// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DRAIN_INPUT_H
#define RDMA_DRAIN_INPUT_H

#include "ns3/rdma-drain-schedule.h"

#include <string>

namespace ns3::rdma
{

/// @param text such as "100Gbps/25Gbps@200us/100Gbps@2ms" @throw InputError with the cause
DrainSchedule ParseDrainSchedule(const std::string& text);

/**
 * Read rows of a time and a rate. A number takes its unit from itself or from the end of its
 * column's heading, as in `time_us,rate_gbps`.
 * @throw InputError with the file, line and cause
 */
DrainSchedule ReadDrainTrace(const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_DRAIN_INPUT_H
