// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-net-device.h"

#include "rdma-accessors.h"
#include "rdma-fabric.h"
#include "rdma-foreign-traffic.h"

#include "ns3/channel.h"
#include "ns3/double.h"
#include "ns3/ethernet-header.h"
#include "ns3/integer.h"
#include "ns3/pointer.h"
#include "ns3/rdma-addresses.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-frame-packet.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(FabricNetDevice);

TypeId
FabricNetDevice::GetTypeId()
{
    using Device = FabricNetDevice;
    static TypeId tid =
        TypeId("ns3::rdma::FabricNetDevice")
            .SetParent<NetDevice>()
            .SetGroupName("Rdma")
            .AddConstructor<Device>()
            .AddAttribute("Mtu",
                          "The largest packet of other protocols, in bytes. RDMA has Nic::Mtu.",
                          UintegerValue(1500),
                          AsSetting<Device>(MakeUintegerAccessor(&Device::m_mtu)),
                          MakeUintegerChecker<uint16_t>(68, 60000))
            .AddAttribute("EcnKmin",
                          "Queued bytes above which a switch starts to mark. -1 takes the "
                          "algorithm's figure, scaled to the port's rate.",
                          IntegerValue(-1),
                          AsSetting<Device>(MakeIntegerAccessor(&Device::m_kmin)),
                          MakeIntegerChecker<int64_t>(-1))
            .AddAttribute("EcnKmax",
                          "Queued bytes above which a switch marks every frame, or -1.",
                          IntegerValue(-1),
                          AsSetting<Device>(MakeIntegerAccessor(&Device::m_kmax)),
                          MakeIntegerChecker<int64_t>(-1))
            .AddAttribute(
                "EcnPmax",
                "The probability of a mark at EcnKmax. A negative one takes the algorithm's.",
                DoubleValue(-1),
                AsSetting<Device>(MakeDoubleAccessor(&Device::m_pmax)),
                MakeDoubleChecker<double>(-1, 1))
            .AddAttribute("ReceiveErrorModel",
                          "Picks arrivals to lose. FabricChannel::LossRate is much faster.",
                          PointerValue(),
                          AsSetting<Device>(MakePointerAccessor(&Device::m_errorModel)),
                          MakePointerChecker<ErrorModel>())
            .AddTraceSource(
                "PhyTxBegin",
                "A frame starts to leave.",
                MakeWatchedTraceAccessor<&Device::Trace<PortEvent::TRANSMIT>>(&Device::m_txTrace),
                "ns3::Packet::TracedCallback")
            .AddTraceSource(
                "PhyRxEnd",
                "A frame has arrived.",
                MakeWatchedTraceAccessor<&Device::Trace<PortEvent::RECEIVE>>(&Device::m_rxTrace),
                "ns3::Packet::TracedCallback")
            .AddTraceSource(
                "Mark",
                "A frame is marked with ECN as it leaves.",
                MakeWatchedTraceAccessor<&Device::Trace<PortEvent::MARK>>(&Device::m_markTrace),
                "ns3::Packet::TracedCallback")
            .AddTraceSource(
                "Drop",
                "A frame is lost on its way in, or dropped on its way out.",
                MakeWatchedTraceAccessor<&Device::Trace<PortEvent::DROP>>(&Device::m_dropTrace),
                "ns3::rdma::FabricNetDevice::DropTracedCallback")
            .AddTraceSource(
                "BytesInQueue",
                "The length of a priority's queue has changed.",
                MakeWatchedTraceAccessor<&Device::Trace<PortEvent::QUEUE>>(&Device::m_queueTrace),
                "ns3::rdma::FabricNetDevice::QueueTracedCallback")
            .AddTraceSource(
                "Paused",
                "The peer has paused a priority, or it runs again.",
                MakeWatchedTraceAccessor<&Device::Trace<PortEvent::PAUSE>>(&Device::m_pauseTrace),
                "ns3::rdma::FabricNetDevice::PauseTracedCallback");
    return tid;
}

void
FabricNetDevice::Attach(Station& station, PortId port, Ptr<Channel> channel)
{
    m_station = &station;
    m_port = port;
    m_channel = channel;
}

Port&
FabricNetDevice::GetPort() const
{
    return m_station->GetPort(m_port);
}

void
FabricNetDevice::DoDispose()
{
    m_station = nullptr;
    m_held.clear();
    m_node = nullptr;
    m_channel = nullptr;
    m_errorModel = nullptr;
    m_receive.Nullify();
    m_promiscuousReceive.Nullify();
    NetDevice::DoDispose();
}

void
FabricNetDevice::Configure(const EcnThresholds& usual)
{
    if (m_errorModel)
    {
        Ranks::Refuse("a ReceiveErrorModel");
    }
    if (!m_station->IsLocal())
    {
        return;
    }
    const double gbps = ByteTime(GBPS) / GetPort().byteTime;
    EcnThresholds& ecn = GetPort().ecn;
    ecn.kmin = m_kmin < 0 ? usual.kmin * gbps : m_kmin;
    ecn.kmax = m_kmax < 0 ? usual.kmax * gbps : m_kmax;
    ecn.pmax = m_pmax < 0 ? usual.pmax : m_pmax;
    if (ecn.kmin > ecn.kmax)
    {
        throw InputError("node " + std::to_string(m_station->GetId()) + " port " +
                         std::to_string(m_port) + " has an EcnKmin of " +
                         std::to_string(std::llround(ecn.kmin)) + " bytes, above its EcnKmax of " +
                         std::to_string(std::llround(ecn.kmax)));
    }
    if (m_errorModel)
    {
        GetPort().faulty = true;
        GetPort().corrupts = [this](const Frame& frame) {
            return m_errorModel && m_errorModel->IsCorrupt(ToPacket(frame, *GetPort().peer));
        };
        GetFabric()->GetTimekeeper().Attend(*m_station, Station::Attention::EAGER);
    }
}

void
FabricNetDevice::SuggestEcn(const EcnThresholds& ecn)
{
    GetFabric()->PrepareChange();
    m_kmin = m_kmin < 0 ? std::llround(ecn.kmin) : m_kmin;
    m_kmax = m_kmax < 0 ? std::llround(ecn.kmax) : m_kmax;
    m_pmax = m_pmax < 0 ? ecn.pmax : m_pmax;
}

Fabric*
FabricNetDevice::GetFabric() const
{
    return m_station ? &m_station->GetFabric() : nullptr;
}

bool
FabricNetDevice::IsLocal() const
{
    return m_station && m_station->IsLocal();
}

uint64_t
FabricNetDevice::GetQueueBytes() const
{
    const Visit visit(m_station);
    return m_station->Share([this] { return GetPort().queueBytes; });
}

uint64_t
FabricNetDevice::GetSentBytes() const
{
    const Visit visit(m_station);
    return m_station->Share([this] { return GetPort().sentBytes; });
}

bool
FabricNetDevice::IsPaused(uint8_t priority) const
{
    const Visit visit(m_station);
    return priority < PRIORITIES &&
           m_station->Share([this] { return GetPort().paused; }) >> priority & 1;
}

void
FabricNetDevice::Observe(PortObserver observer)
{
    const Visit visit(m_station);
    if (m_station->IsLocal())
    {
        m_station->Observe(GetPort(), std::move(observer));
    }
}

Ptr<Packet>
FabricNetDevice::ToPacket(const Frame& frame, const Port& sender)
{
    return MakePacket(frame, GetMacAddress(sender.station->GetId(), sender.id));
}

void
FabricNetDevice::TraceEvents(uint8_t kinds)
{
    if (m_station && !(m_traced & kinds))
    {
        Ranks::Refuse("a trace sink on a FabricNetDevice");
        m_traced |= kinds;
        const Visit visit(m_station, Station::Attention::EAGER);
        Observe({kinds, [this](const PortEvent& event) { Fire(event); }});
    }
}

void
FabricNetDevice::Fire(const PortEvent& event)
{
    switch (event.kind)
    {
    case PortEvent::TRANSMIT:
        return m_txTrace(ToPacket(*event.frame, GetPort()));
    case PortEvent::RECEIVE:
        return m_rxTrace(ToPacket(*event.frame, *GetPort().peer));
    case PortEvent::DROP:
        return m_dropTrace(ToPacket(*event.frame, *GetPort().peer), event.reason);
    case PortEvent::MARK:
        return m_markTrace(ToPacket(*event.frame, GetPort()));
    case PortEvent::QUEUE:
        return m_queueTrace(event.priority, GetPort().classes[event.priority].queueBytes);
    case PortEvent::PAUSE:
        return m_pauseTrace(event.priority, GetPort().paused >> event.priority & 1);
    }
}

bool
FabricNetDevice::Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol)
{
    return SendFrom(packet, GetAddress(), destination, protocol);
}

bool
FabricNetDevice::SendFrom(Ptr<Packet> packet,
                          const Address& source,
                          const Address& destination,
                          uint16_t protocol)
{
    Ranks::Refuse("traffic of other protocols");
    if (!m_station || !m_station->GetNic() || packet->GetSize() > m_mtu)
    {
        return false;
    }
    EthernetHeader header;
    header.SetSource(Mac48Address::ConvertFrom(source));
    header.SetDestination(Mac48Address::ConvertFrom(destination));
    header.SetLengthType(protocol);
    return SendForeign(GetPort(), header, packet);
}

void
FabricNetDevice::ReceiveHeld(bool marked)
{
    const Ptr<Packet> packet = m_held.Pop();
    EthernetHeader header;
    packet->RemoveHeader(header);
    if (marked)
    {
        MarkForeign(*packet);
    }
    const Mac48Address to = header.GetDestination();
    if (!m_promiscuousReceive.IsNull())
    {
        const PacketType type = to.IsBroadcast() ? PACKET_BROADCAST
                                : to.IsGroup()   ? PACKET_MULTICAST
                                                 : PACKET_HOST;
        m_promiscuousReceive(this, packet, header.GetLengthType(), header.GetSource(), to, type);
    }
    m_receive(this, packet, header.GetLengthType(), header.GetSource());
}

void
FabricNetDevice::SetIfIndex(uint32_t index)
{
    m_ifIndex = index;
}

uint32_t
FabricNetDevice::GetIfIndex() const
{
    return m_ifIndex;
}

Ptr<Channel>
FabricNetDevice::GetChannel() const
{
    return m_channel;
}

void
FabricNetDevice::SetAddress(Address address)
{
    NS_ABORT_MSG_IF(address != GetAddress(),
                    "A fabric routes by its devices' addresses, so they cannot be changed.");
}

Address
FabricNetDevice::GetAddress() const
{
    return m_station ? GetMacAddress(m_station->GetId(), m_port) : Mac48Address();
}

bool
FabricNetDevice::SetMtu(uint16_t mtu)
{
    return SetAttributeFailSafe("Mtu", UintegerValue(mtu));
}

uint16_t
FabricNetDevice::GetMtu() const
{
    return m_mtu;
}

bool
FabricNetDevice::IsLinkUp() const
{
    return m_station && GetFabric()->IsLinkUp(
                            GetFabric()->GetTopology().GetPorts(m_station->GetId())[m_port].link);
}

void
FabricNetDevice::AddLinkChangeCallback(Callback<void> callback)
{
    m_linkChanged.ConnectWithoutContext(callback);
}

bool
FabricNetDevice::IsBroadcast() const
{
    return true;
}

Address
FabricNetDevice::GetBroadcast() const
{
    return Mac48Address::GetBroadcast();
}

bool
FabricNetDevice::IsMulticast() const
{
    return true;
}

Address
FabricNetDevice::GetMulticast(Ipv4Address group) const
{
    return Mac48Address::GetMulticast(group);
}

Address
FabricNetDevice::GetMulticast(Ipv6Address group) const
{
    return Mac48Address::GetMulticast(group);
}

bool
FabricNetDevice::IsBridge() const
{
    return false;
}

bool
FabricNetDevice::IsPointToPoint() const
{
    return false;
}

Ptr<Node>
FabricNetDevice::GetNode() const
{
    return m_node;
}

void
FabricNetDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
}

bool
FabricNetDevice::NeedsArp() const
{
    return true;
}

void
FabricNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    m_receive = callback;
}

void
FabricNetDevice::SetPromiscReceiveCallback(PromiscReceiveCallback callback)
{
    m_promiscuousReceive = callback;
}

bool
FabricNetDevice::SupportsSendFrom() const
{
    return false;
}

} // namespace ns3::rdma
