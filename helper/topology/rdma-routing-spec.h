// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ROUTING_SPEC_H
#define RDMA_ROUTING_SPEC_H

#include "ns3/rdma-routing.h"
#include "ns3/rdma-spec-registry.h"

namespace ns3::rdma
{

/// @return the kinds that --routing takes, to which a new file or a script can add
SpecRegistry<std::unique_ptr<Routing>, const Topology&>& RoutingKinds();

/**
 * @param spec a name, such as "auto", "ecmp", "dor", "adaptive" or "valiant", and any keys
 * @param topology must outlive the routing, and stay where it is
 * @return the routing. All the built-in ones but "ecmp" are free of deadlock on any topology.
 * @throw InputError for an unknown name, or a routing that does not suit the topology
 */
std::unique_ptr<Routing> MakeRouting(const std::string& spec, const Topology& topology);

} // namespace ns3::rdma

#endif // RDMA_ROUTING_SPEC_H
