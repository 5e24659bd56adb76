// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FAILURE_SCHEDULE_H
#define RDMA_FAILURE_SCHEDULE_H

#include "ns3/rdma-fabric.h"
#include "ns3/rdma-spec-registry.h"

namespace ns3::rdma
{

/// A time during which some links, or a node with all its links, do not work.
struct Outage
{
    std::vector<uint32_t> links; ///< Indexes into the topology's links.
    std::optional<NodeId> node;
    Picoseconds from;
    Picoseconds until{NEVER};
};

/// @return the kinds that --fail takes
SpecRegistry<Outage, const Topology&>& FailureKinds();

/// @param spec such as "link:a=4,b=8,at=1ms,until=2ms", or several joined by + @throw InputError
std::vector<Outage> ReadOutages(const std::string& spec, const Topology& topology);

/// @return the links between two nodes @throw InputError if there is none
std::vector<uint32_t> FindLinks(const Topology& topology, uint64_t a, uint64_t b);

/// Have @p outages happen. A part that several of them name is down until the last has ended.
void ScheduleOutages(Ptr<Fabric> fabric, const std::vector<Outage>& outages);

/// @return for each link, false if an outage that has begun by @p time keeps it down for good
std::vector<bool> FindLastingLinks(const Topology& topology,
                                   const std::vector<Outage>& outages,
                                   Picoseconds time);

} // namespace ns3::rdma

#endif // RDMA_FAILURE_SCHEDULE_H
