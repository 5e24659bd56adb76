// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOB_KEYS_H
#define RDMA_JOB_KEYS_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-spec-registry.h"
#include "ns3/rdma-topology.h"

#include <functional>

namespace ns3::rdma
{

// What the workloads that are jobs share, for those of a script too. Each refusal quotes the SPEC.

/// @return @p keys followed by repeat, gap, start and priority
std::vector<SpecKey> WithJobKeys(std::vector<SpecKey> keys);

/// @return @p keys followed by hosts, groups and layout, and then those of WithJobKeys
std::vector<SpecKey> WithGroupKeys(std::vector<SpecKey> keys);

/// @return the size key, which is at least one byte and small enough to multiply by the ranks
uint64_t ReadJobSize(const Spec& spec, uint64_t ranks);

/// @return the groups that the keys of WithGroupKeys choose: equally many hosts each, by rank
std::vector<std::vector<NodeId>> ReadHostGroups(const Spec& spec, const Topology& topology);

/// How much one repetition of a job does, so that too much can be refused before the run.
struct JobExtent
{
    double transfers;
    double longestDelay{0}; ///< Picoseconds, summed along a chain of dependencies.
};

/**
 * @param make gives a job with its description, plan and total bytes. It is called for each group.
 * @return one job on each of @p groups, set up by the keys of WithJobKeys
 */
std::unique_ptr<FlowSource> MakeJobs(const Spec& spec,
                                     const std::vector<std::vector<NodeId>>& groups,
                                     const JobExtent& extent,
                                     const std::function<TransferJob()>& make);

} // namespace ns3::rdma

#endif // RDMA_JOB_KEYS_H
