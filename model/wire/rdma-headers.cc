// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-headers.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(BthHeader);
NS_OBJECT_ENSURE_REGISTERED(RethHeader);
NS_OBJECT_ENSURE_REGISTERED(AethHeader);
NS_OBJECT_ENSURE_REGISTERED(ImmediateHeader);
NS_OBJECT_ENSURE_REGISTERED(PfcHeader);

namespace
{

/// InfiniBand packs each 24-bit number under a byte of something else.
void
WriteByteAndNumber(Buffer::Iterator& at, uint8_t byte, uint32_t number)
{
    at.WriteHtonU32(uint32_t{byte} << 24 | (number & PSN_MASK));
}

/// @return the byte
uint8_t
ReadByteAndNumber(Buffer::Iterator& at, uint32_t& number)
{
    const uint32_t word = at.ReadNtohU32();
    number = word & PSN_MASK;
    return word >> 24;
}

} // namespace

void
BthHeader::Serialize(Buffer::Iterator start) const
{
    start.WriteU8(static_cast<uint8_t>(opcode));
    start.WriteU8(solicited << 7 | migrated << 6 | (padCount & 3) << 4);
    start.WriteHtonU16(partitionKey);
    WriteByteAndNumber(start, fecn << 7 | becn << 6, queuePair);
    WriteByteAndNumber(start, ackRequest << 7, psn);
}

uint32_t
BthHeader::Deserialize(Buffer::Iterator start)
{
    opcode = static_cast<Opcode>(start.ReadU8());
    const uint8_t flags = start.ReadU8();
    solicited = flags & 0x80;
    migrated = flags & 0x40;
    padCount = flags >> 4 & 3;
    partitionKey = start.ReadNtohU16();
    const uint8_t congestion = ReadByteAndNumber(start, queuePair);
    fecn = congestion & 0x80;
    becn = congestion & 0x40;
    ackRequest = ReadByteAndNumber(start, psn) & 0x80;
    return SIZE;
}

void
BthHeader::Print(std::ostream& os) const
{
    os << "opcode=" << static_cast<int>(opcode) << " qp=" << queuePair << " psn=" << psn
       << " pad=" << +padCount << " pkey=" << partitionKey << (ackRequest ? " AckReq" : "")
       << (solicited ? " SE" : "") << (migrated ? " MigReq" : "") << (fecn ? " FECN" : "")
       << (becn ? " BECN" : "");
}

void
RethHeader::Serialize(Buffer::Iterator start) const
{
    start.WriteHtonU64(address);
    start.WriteHtonU32(remoteKey);
    start.WriteHtonU32(length);
}

uint32_t
RethHeader::Deserialize(Buffer::Iterator start)
{
    address = start.ReadNtohU64();
    remoteKey = start.ReadNtohU32();
    length = start.ReadNtohU32();
    return SIZE;
}

void
RethHeader::Print(std::ostream& os) const
{
    os << "address=" << address << " rkey=" << remoteKey << " length=" << length;
}

void
AethHeader::Serialize(Buffer::Iterator start) const
{
    WriteByteAndNumber(start, syndrome, msn);
}

uint32_t
AethHeader::Deserialize(Buffer::Iterator start)
{
    syndrome = ReadByteAndNumber(start, msn);
    return SIZE;
}

void
AethHeader::Print(std::ostream& os) const
{
    os << "syndrome=" << +syndrome << " msn=" << msn;
}

void
ImmediateHeader::Serialize(Buffer::Iterator start) const
{
    start.WriteHtonU32(value);
}

uint32_t
ImmediateHeader::Deserialize(Buffer::Iterator start)
{
    value = start.ReadNtohU32();
    return SIZE;
}

void
ImmediateHeader::Print(std::ostream& os) const
{
    os << "immediate=" << value;
}

void
PfcHeader::Serialize(Buffer::Iterator start) const
{
    start.WriteHtonU16(OPCODE);
    start.WriteHtonU16(enabled);
    for (const uint16_t time : quanta)
    {
        start.WriteHtonU16(time);
    }
}

uint32_t
PfcHeader::Deserialize(Buffer::Iterator start)
{
    if (start.ReadNtohU16() != OPCODE)
    {
        return 0;
    }
    enabled = start.ReadNtohU16();
    for (uint16_t& time : quanta)
    {
        time = start.ReadNtohU16();
    }
    return SIZE;
}

void
PfcHeader::Print(std::ostream& os) const
{
    os << "quanta";
    for (int priority = 0; priority < PRIORITIES; ++priority)
    {
        if (enabled >> priority & 1)
        {
            os << " " << priority << "=" << quanta[priority];
        }
    }
}

} // namespace ns3::rdma
