// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-ip-header.h"

#include "ns3/ipv4-address.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(PlainIpv4Header);

void
PlainIpv4Header::Serialize(Buffer::Iterator start) const
{
    Buffer::Iterator i = start;
    i.WriteU8(0x45); // Version 4, five words.
    i.WriteU8(dscp << 2 | ecn);
    i.WriteHtonU16(length);
    i.WriteHtonU16(identification);
    i.WriteHtonU16(fragment);
    i.WriteU8(ttl);
    i.WriteU8(protocol);
    Buffer::Iterator checksum = i;
    i.WriteU16(0);
    i.WriteHtonU32(source);
    i.WriteHtonU32(destination);
    checksum.WriteU16(start.CalculateIpChecksum(SIZE));
}

uint32_t
PlainIpv4Header::Deserialize(Buffer::Iterator start)
{
    start.Next();
    const uint8_t tos = start.ReadU8();
    dscp = tos >> 2;
    ecn = tos & CE;
    length = start.ReadNtohU16();
    identification = start.ReadNtohU16();
    fragment = start.ReadNtohU16();
    ttl = start.ReadU8();
    protocol = start.ReadU8();
    start.Next(2);
    source = start.ReadNtohU32();
    destination = start.ReadNtohU32();
    return SIZE;
}

void
PlainIpv4Header::Print(std::ostream& os) const
{
    os << Ipv4Address(source) << " > " << Ipv4Address(destination) << " dscp " << +dscp << " ecn "
       << +ecn << " length " << length;
}

} // namespace ns3::rdma
