// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSITION_FILE_H
#define RDMA_TRANSITION_FILE_H

#include "ns3/rdma-policy.h"

namespace ns3::rdma
{

/**
 * Add to a file of transitions, whose format doc/training.rst gives.
 * @param keep the bytes to keep of the file, as an earlier call returned them, or 0 to start it
 * @return its new length
 * @throw InputError if it cannot be written, or is shorter than @p keep
 */
uint64_t RecordTransitions(const std::string& path,
                           uint64_t keep,
                           const PolicyLayout& layout,
                           const std::vector<Trajectory>& trajectories);

/// @throw InputError with the line, if it is cut short, is something else or has another @p layout
std::vector<Trajectory> ReadTransitions(const std::string& path, const PolicyLayout& layout);

} // namespace ns3::rdma

#endif // RDMA_TRANSITION_FILE_H
