// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORKLOAD_SPEC_H
#define RDMA_WORKLOAD_SPEC_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-spec-registry.h"
#include "ns3/rdma-topology.h"

#include <memory>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// How many random streams each part of a workload may use, from the one that its factory is given.
constexpr int64_t STREAMS_PER_WORKLOAD = 10;

/// A factory gets the topology, which it must not keep, and its first random stream.
using WorkloadRegistry = SpecRegistry<std::unique_ptr<FlowSource>, const Topology&, int64_t>;

/// @return the kinds that --workload takes, to which a new file or a script can add
WorkloadRegistry& WorkloadKinds();

/**
 * @param spec such as "incast:senders=16,size=5MB", or several joined by +
 * @param topology which can carry every flow, or else the workload is refused; it is not kept
 * @param stream the first of the 1,000 random streams that may be used. Set ns-3's seed and run
 *        number before the call.
 * @throw InputError with the cause
 */
std::unique_ptr<FlowSource> MakeWorkload(const std::string& spec,
                                         const Topology& topology,
                                         int64_t stream = 0);

/// @return the files that MakeWorkload would read, so that a program does not overwrite one
std::vector<std::string> GetWorkloadInputFiles(const std::string& spec);

} // namespace ns3::rdma

#endif // RDMA_WORKLOAD_SPEC_H
