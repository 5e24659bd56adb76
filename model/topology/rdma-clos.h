// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CLOS_H
#define RDMA_CLOS_H

#include "rdma-topology.h"

namespace ns3::rdma
{

// Hosts are numbered first, then the switches tier by tier from the hosts up.
// Each builder throws InputError for an impossible or excessive size.

/// @return @p hosts hosts on one switch
Topology MakeStar(uint32_t hosts, const LinkProperties& link = {});

/// @return two tiers, with an @p uplink from each leaf to each spine and a @p link to each host
Topology MakeLeafSpine(uint32_t leaves,
                       uint32_t hostsPerLeaf,
                       uint32_t spines,
                       const LinkProperties& link = {},
                       const LinkProperties& uplink = {});

/// @return three tiers of switches with @p k ports (an even number), and k^3 / 4 hosts
Topology MakeFatTree(uint32_t k, const LinkProperties& link = {});

} // namespace ns3::rdma

#endif // RDMA_CLOS_H
