// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-foreign-traffic.h"

#include "rdma-fabric.h"
#include "rdma-net-device.h"

#include "ns3/rdma-addresses.h"
#include "ns3/rdma-hash.h"
#include "ns3/rdma-ip-header.h"

namespace ns3::rdma
{

namespace
{

/// What switches read of a packet.
struct Reading
{
    uint32_t entropy{0};
    bool ecnCapable{false};
};

Reading
Read(const Packet& packet, uint16_t protocol)
{
    constexpr uint16_t FRAGMENTED = 0x3fff; // More fragments, or an offset.
    if (protocol != PlainIpv4Header::ETHER_TYPE || packet.GetSize() < PlainIpv4Header::SIZE)
    {
        return {};
    }
    PlainIpv4Header ip;
    packet.PeekHeader(ip);
    uint32_t ports = 0;
    if ((ip.protocol == PlainIpv4Header::TCP || ip.protocol == PlainIpv4Header::UDP) &&
        !(ip.fragment & FRAGMENTED))
    {
        packet.CreateFragment(PlainIpv4Header::SIZE, packet.GetSize() - PlainIpv4Header::SIZE)
            ->CopyData(reinterpret_cast<uint8_t*>(&ports), sizeof(ports));
    }
    return {ports, ip.ecn != PlainIpv4Header::NOT_ECT};
}

bool
HasIpStack(const Node& node)
{
    TypeId type;
    return (TypeId::LookupByNameFailSafe("ns3::Ipv4", &type) && node.GetObject<Object>(type)) ||
           (TypeId::LookupByNameFailSafe("ns3::Ipv6", &type) && node.GetObject<Object>(type));
}

/// @return the first hop of a frame that was handed to @p port
Hop
FindFirstHop(const Port& port, const Frame& frame)
{
    // A host that forwards is part of the routing, and any other hop could close a cycle of waits.
    const Station& station = *port.station;
    if (!station.GetSwitch())
    {
        return {port.id, 0, 0};
    }
    const Routing& routing = *station.GetSettings().routing;
    const RouteQuery query{station.GetId(), frame.source, frame.destination, frame.entropy, 0, 0};
    std::vector<Hop> scratch;
    Hops hops = routing.GetHops(query, scratch);
    if (hops.count && routing.IsAdaptiveLane(hops.first->lane))
    {
        hops = routing.GetEscapeHops(query, scratch);
    }
    return hops.count ? hops.first[Pick(frame.entropy, hops.count)] : Hop{port.id, 0, 0};
}

bool
SendCopy(Port& given, NodeId to, PortId toPort, Ptr<Packet> packet, const Reading& reading)
{
    Station& station = *given.station;
    Fabric& fabric = station.GetFabric();
    {
        const Visit receiver(&fabric.GetStation(to), Station::Attention::LISTENING);
    }
    const Visit visit(&station);
    Frame* frame = station.GetPool().Take();
    frame->opcode = Opcode::FOREIGN;
    frame->GetAnnex().packet = packet;
    frame->ingress.port = Frame::LOCAL;
    frame->source = station.GetId();
    frame->destination = to;
    frame->queuePair = toPort;
    frame->entropy =
        Scramble(uint64_t{Scramble(uint64_t{to} << 32 | station.GetId())} << 32 | reading.entropy);
    frame->flags = reading.ecnCapable ? Frame::ECN_CAPABLE : 0;
    frame->priority = fabric.GetForeignPriority();
    const Hop hop = FindFirstHop(given, *frame);
    station.GetSettings().lanes.Assign(*frame, hop);
    Port& port = station.GetPort(hop.port);
    frame->size = station.GetSettings().format.GetForeignSize(packet->GetSize());
    if (port.classes[frame->priority].queueBytes + frame->size > fabric.GetForeignQueueLimit())
    {
        station.Drop(port, frame, DropReason::BUFFER_FULL);
        return false;
    }
    // An idle port sends at once, and the visit would then end with no work to wake the fabric for.
    station.Wake(port);
    station.Send(port, frame, frame->priority);
    return true;
}

} // namespace

bool
SendForeign(Port& port, const EthernetHeader& header, Ptr<Packet> packet)
{
    Fabric& fabric = port.station->GetFabric();
    const Topology& topology = fabric.GetTopology();
    fabric.GetTimekeeper().GetShards().StaySerial();
    const Reading reading = Read(*packet, header.GetLengthType());
    Ptr<Packet> framed = packet->Copy();
    framed->AddHeader(header);
    const Mac48Address to = header.GetDestination();
    const auto sendTo = [&](NodeId host) {
        bool sent = false;
        for (PortId toPort = 0;
             host != port.station->GetId() && toPort < topology.GetPorts(host).size();
             ++toPort)
        {
            if (to.IsGroup() || to == GetMacAddress(host, toPort))
            {
                sent |= SendCopy(port, host, toPort, framed, reading);
            }
        }
        return sent;
    };
    if (!to.IsGroup())
    {
        const auto host = GetMacAddressNode(to);
        return host && *host < topology.GetNNodes() && topology.IsHost(*host) && sendTo(*host);
    }
    for (const NodeId host : topology.GetHosts())
    {
        if (HasIpStack(*fabric.GetNode(host)))
        {
            sendTo(host);
        }
    }
    return true;
}

void
ReceiveForeign(Station& station, Frame* frame)
{
    const auto port = static_cast<PortId>(frame->queuePair);
    station.GetFabric().GetDevice(station.GetId(), port)->Hold(frame->annex->packet->Copy());
    station.Deliver(Notice::PacketCame{port, (frame->flags & Frame::MARKED) != 0});
    frame->annex->packet = nullptr;
    station.GetPool().Return(frame);
}

} // namespace ns3::rdma
