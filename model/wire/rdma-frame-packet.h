// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FRAME_PACKET_H
#define RDMA_FRAME_PACKET_H

#include "rdma-frame.h"

#include "ns3/mac48-address.h"

namespace ns3::rdma
{

/**
 * Build the bytes that a real NIC or switch would send for a frame, from the Ethernet header on and
 * with no FCS. In the ROCE_V2 format, their count plus WireFormat::FRAMING is Frame::size.
 * @param frame any kind of frame. A FOREIGN one gives a copy of its packet, padded if it is short.
 * @param portAddress the source of a PFC frame. Other frames have their hosts' addresses.
 */
Ptr<Packet> MakePacket(const Frame& frame, Mac48Address portAddress);

/// Set CE in the header of an IPv4 packet.
void MarkForeign(Packet& packet);

} // namespace ns3::rdma

#endif // RDMA_FRAME_PACKET_H
