// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ADDRESSES_H
#define RDMA_ADDRESSES_H

#include "ns3/ipv4-address.h"
#include "ns3/mac48-address.h"
#include "ns3/rdma-units.h"

#include <optional>

namespace ns3::rdma
{

/**
 * The fabric is one layer-2 domain, so a frame keeps its hosts' addresses from end to end.
 * @return a locally administered address, unique for 2^20 nodes of 2^24 ports
 */
Mac48Address GetMacAddress(NodeId node, PortId port = 0);

/// @return the node of a GetMacAddress, or nothing for a group or a universal address
std::optional<NodeId> GetMacAddressNode(Mac48Address address);

/// @return the address in a host's RoCE packets: 10.0.0.1 for node 0, and so on
Ipv4Address GetRoceAddress(NodeId node);

} // namespace ns3::rdma

#endif // RDMA_ADDRESSES_H
