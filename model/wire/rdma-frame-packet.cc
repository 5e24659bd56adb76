// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-frame-packet.h"

#include "rdma-addresses.h"
#include "rdma-headers.h"
#include "rdma-icrc.h"
#include "rdma-ip-header.h"

#include "ns3/ethernet-header.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr uint8_t CONTROL_DSCP = 48;

using Bytes = std::vector<uint8_t>;

/// Append the low @p width bytes of @p value, most significant first.
void
Append(Bytes& bytes, uint64_t value, int width)
{
    while (width-- > 0)
    {
        bytes.push_back(value >> 8 * width);
    }
}

/// A rounded picture of a hop, as doc/wire-format.rst gives it. The model uses the exact figures.
uint64_t
Encode(const TelemetryHop& hop)
{
    constexpr uint64_t UNIT = 256;
    const uint64_t time = hop.time / NANOSECOND & 0xfffff;
    const uint64_t rate = std::lround(std::min(ByteTime(GBPS) / hop.byteTime, 4095.0));
    const uint64_t sent = hop.sentBytes / UNIT & 0xffff;
    const uint64_t queue = std::min<uint64_t>(hop.queueBytes / UNIT, 0xffff);
    return time << 44 | rate << 32 | sent << 16 | queue;
}

void
AppendTelemetry(Bytes& bytes, const Frame& frame)
{
    const size_t filled =
        frame.annex ? std::min<size_t>(frame.annex->hops.size(), frame.telemetryHops) : 0;
    for (size_t slot = 0; slot < frame.telemetryHops; ++slot)
    {
        Append(bytes, slot < filled ? Encode(frame.annex->hops[slot]) : 0, 8);
    }
    // The counts come last, where a reader finds them without knowing the payload's length.
    Append(bytes, frame.telemetryHops, 2);
    Append(bytes, filled, 2);
}

/// @return what lies between the transport headers and the padding
Bytes
MakeBody(const Frame& frame)
{
    Bytes body;
    if (frame.opcode == Opcode::CNP)
    {
        body.resize(WireFormat::CNP_BODY);
        return body;
    }
    if (frame.opcode != Opcode::ACKNOWLEDGE)
    {
        body.resize(frame.payload);
    }
    else if (frame.flags & Frame::SELECTIVE)
    {
        Append(body, frame.selectivePsn & PSN_MASK, WireFormat::SELECTIVE_PSN);
    }
    if (frame.flags & Frame::GUIDED)
    {
        Append(body, frame.annex->guide.GetBits(), WireFormat::GUIDE);
    }
    if (frame.flags & Frame::TELEMETRY)
    {
        AppendTelemetry(body, frame);
    }
    return body;
}

void
AddExtendedHeaders(Packet& packet, const Frame& frame)
{
    if (HasImmediate(frame.opcode))
    {
        ImmediateHeader immediate;
        immediate.value = frame.immediate;
        packet.AddHeader(immediate);
    }
    if (HasAeth(frame.opcode))
    {
        AethHeader aeth;
        aeth.syndrome = frame.syndrome;
        aeth.msn = frame.msn;
        packet.AddHeader(aeth);
    }
    if (HasReth(frame.opcode))
    {
        const bool whole = IsAnyOf<Opcode::WRITE_ONLY, Opcode::WRITE_ONLY_IMMEDIATE>(frame.opcode);
        RethHeader reth;
        reth.length = whole ? frame.payload : frame.length;
        packet.AddHeader(reth);
    }
}

void
AddBth(Packet& packet, const Frame& frame, uint8_t padCount)
{
    const bool isCnp = frame.opcode == Opcode::CNP;
    BthHeader bth;
    bth.opcode = frame.opcode;
    bth.padCount = padCount;
    bth.becn = isCnp || (frame.flags & Frame::ECHO);
    bth.queuePair = frame.queuePair;
    bth.ackRequest = frame.flags & Frame::ACK_REQUEST;
    bth.psn = isCnp ? 0 : frame.psn;
    packet.AddHeader(bth);
}

/// @return @p transport inside UDP, which has no checksum here, and IP
Ptr<Packet>
WrapInUdp(Ptr<const Packet> transport, const Frame& frame)
{
    Bytes udp;
    Append(udp, 0xc000 | (frame.entropy & 0x3fff), 2);
    Append(udp, BthHeader::UDP_PORT, 2);
    Append(udp, 8 + transport->GetSize(), 2);
    Append(udp, 0, 2);
    auto packet = Create<Packet>(udp.data(), udp.size());
    packet->AddAtEnd(transport);

    const bool isControl = frame.opcode == Opcode::CNP || frame.priority == PRIORITIES;
    PlainIpv4Header ip;
    ip.dscp = isControl ? CONTROL_DSCP : frame.priority * 8;
    if (frame.flags & (Frame::ECN_CAPABLE | Frame::MARKED))
    {
        ip.ecn = frame.flags & Frame::MARKED ? PlainIpv4Header::CE : PlainIpv4Header::ECT0;
    }
    ip.length += packet->GetSize();
    ip.source = GetRoceAddress(frame.source).Get();
    ip.destination = GetRoceAddress(frame.destination).Get();
    packet->AddHeader(ip);
    return packet;
}

/// Replace the last bytes of an IP packet with the ICRC of the rest.
void
FillIcrc(Packet& packet)
{
    packet.RemoveAtEnd(ICRC_BYTES);
    Bytes bytes(packet.GetSize());
    packet.CopyData(bytes.data(), bytes.size());
    Bytes icrc;
    Append(icrc, ComputeIcrc(std::move(bytes)), ICRC_BYTES);
    std::reverse(icrc.begin(), icrc.end());
    packet.AddAtEnd(Create<Packet>(icrc.data(), icrc.size()));
}

void
AddEthernet(Packet& packet, Mac48Address source, Mac48Address destination, uint16_t type)
{
    EthernetHeader ethernet(false);
    ethernet.SetSource(source);
    ethernet.SetDestination(destination);
    ethernet.SetLengthType(type);
    packet.AddHeader(ethernet);
}

Ptr<Packet>
MakeRocePacket(const Frame& frame)
{
    Bytes body = MakeBody(frame);
    const uint8_t padCount = -body.size() % 4;
    body.resize(body.size() + padCount + ICRC_BYTES);
    auto packet = Create<Packet>(body.data(), body.size());
    AddExtendedHeaders(*packet, frame);
    AddBth(*packet, frame, padCount);
    packet = WrapInUdp(packet, frame);
    FillIcrc(*packet);
    AddEthernet(*packet,
                GetMacAddress(frame.source),
                GetMacAddress(frame.destination),
                PlainIpv4Header::ETHER_TYPE);
    return packet;
}

Ptr<Packet>
MakePfcPacket(const Frame& frame, Mac48Address source)
{
    PfcHeader pfc;
    pfc.enabled = frame.paused | frame.resumed;
    for (int priority = 0; priority < PRIORITIES; ++priority)
    {
        pfc.quanta[priority] = frame.paused >> priority & 1 ? frame.psn : 0;
    }
    auto packet = Create<Packet>();
    packet->AddHeader(pfc);
    AddEthernet(*packet, source, Mac48Address("01:80:c2:00:00:01"), PfcHeader::ETHER_TYPE);
    return packet;
}

Ptr<Packet>
MakeForeignPacket(const Frame& frame)
{
    const Ptr<Packet> packet = frame.annex->packet->Copy();
    if (frame.flags & Frame::MARKED)
    {
        EthernetHeader ethernet(false);
        packet->RemoveHeader(ethernet);
        MarkForeign(*packet);
        packet->AddHeader(ethernet);
    }
    return packet;
}

} // namespace

void
MarkForeign(Packet& packet)
{
    PlainIpv4Header ip;
    packet.PeekHeader(ip);
    ip.ecn = PlainIpv4Header::CE;
    packet.RemoveAtStart(PlainIpv4Header::SIZE);
    packet.AddHeader(ip);
}

Ptr<Packet>
MakePacket(const Frame& frame, Mac48Address portAddress)
{
    Ptr<Packet> packet = frame.opcode == Opcode::FOREIGN ? MakeForeignPacket(frame)
                         : frame.opcode == Opcode::PFC   ? MakePfcPacket(frame, portAddress)
                                                         : MakeRocePacket(frame);
    if (packet->GetSize() < WireFormat::MIN_FRAME)
    {
        // Packet::AddPaddingAtEnd would leave whatever the buffer held before.
        const Bytes zeros(WireFormat::MIN_FRAME - packet->GetSize());
        packet->AddAtEnd(Create<Packet>(zeros.data(), zeros.size()));
    }
    return packet;
}

} // namespace ns3::rdma
