// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOPOLOGY_SPEC_H
#define RDMA_TOPOLOGY_SPEC_H

#include "ns3/rdma-spec-registry.h"
#include "ns3/rdma-topology.h"

#include <string>
#include <vector>

namespace ns3::rdma
{

/// @return the kinds that --topology takes, to which a new file or a script can add
SpecRegistry<Topology>& TopologyKinds();

/**
 * @param spec such as "fattree:k=8" or "file:PATH"
 * @throw InputError with the cause
 */
Topology MakeTopology(const std::string& spec);

/// @return the files that MakeTopology would read, so that a program does not overwrite one
std::vector<std::string> GetTopologyInputFiles(const std::string& spec);

/// @return @p keys followed by rate, delay and loss, which every built-in topology takes
std::vector<SpecKey> WithLinkKeys(std::vector<SpecKey> keys);

/// @return the rate, delay and loss of @p spec, or their defaults, checked against the limits
LinkProperties ReadLinkKeys(const Spec& spec);

/// @return the rate that @p key gives to some of the links, checked against the limits
BitsPerSecond ReadLinkRate(const Spec& spec, const std::string& key, BitsPerSecond fallback);

} // namespace ns3::rdma

#endif // RDMA_TOPOLOGY_SPEC_H
