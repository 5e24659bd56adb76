// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LIMITS_H
#define RDMA_LIMITS_H

#include "rdma-units.h"

namespace ns3::rdma
{

// Input past these is refused before memory is spent on it. All are far above real use.

constexpr uint32_t MAX_NODES = 1000000;
constexpr uint32_t MAX_LINKS = 10000000;
constexpr uint64_t MAX_WORKLOAD_FLOWS = 100000000; ///< Of each part of a workload.
constexpr uint32_t MAX_LINE_BYTES = 16000000;      ///< One line may list every switch.
constexpr BitsPerSecond MIN_LINK_RATE = 1000000;
constexpr BitsPerSecond MAX_LINK_RATE = 100000 * GBPS;
constexpr Picoseconds MAX_LINK_DELAY = 10 * SECOND;

} // namespace ns3::rdma

#endif // RDMA_LIMITS_H
