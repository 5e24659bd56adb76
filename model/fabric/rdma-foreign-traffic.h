// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FOREIGN_TRAFFIC_H
#define RDMA_FOREIGN_TRAFFIC_H

#include "rdma-port.h"

#include "ns3/ethernet-header.h"

namespace ns3::rdma
{

// Other protocols' packets, to which the fabric is one Ethernet segment between its hosts.

/**
 * Send @p packet from a host's port. A broadcast or multicast goes as one copy to each port of each
 * other host that has an IP stack.
 * @return whether the port's queue had room
 */
bool SendForeign(Port& port, const EthernetHeader& header, Ptr<Packet> packet);

/// Pass a FOREIGN frame that has reached its host to the device that it is for.
void ReceiveForeign(Station& station, Frame* frame);

} // namespace ns3::rdma

#endif // RDMA_FOREIGN_TRAFFIC_H
