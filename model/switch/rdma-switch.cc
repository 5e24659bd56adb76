// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-switch.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/rdma-accessors.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/uinteger.h"

#include <bitset>
#include <cmath>

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Switch);

TypeId
Switch::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Switch")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<Switch>()
            .AddAttribute("BufferSize",
                          "Bytes of buffer, headroom included. 0 gives 32 MiB, or twice the "
                          "headroom if that is more.",
                          UintegerValue(0),
                          AsSetting<Switch>(MakeUintegerAccessor(&Switch::m_requestedSize)),
                          MakeUintegerChecker<uint64_t>(0, uint64_t{1} << 50))
            .AddAttribute("PfcEnabled",
                          "Whether to pause senders. If not, every priority is lossy.",
                          BooleanValue(true),
                          AsSetting<Switch>(MakeBooleanAccessor(&Switch::m_pfcEnabled)),
                          MakeBooleanChecker())
            .AddAttribute(
                "EcnEnabled",
                "Whether to mark frames. The thresholds are attributes of each FabricNetDevice.",
                BooleanValue(true),
                AsSetting<Switch>(MakeBooleanAccessor(&Switch::m_ecnEnabled)),
                MakeBooleanChecker())
            .AddAttribute(
                "LossyPriorities",
                "Priorities that stay lossy though queue pairs use them, as a sum of 2^priority.",
                UintegerValue(0),
                AsSetting<Switch>(MakeUintegerAccessor(&Switch::m_lossyPriorities)),
                MakeUintegerChecker<uint8_t>())
            .AddAttribute(
                "Alpha",
                "The share of the free pool at which a port pauses a priority. It is doubled, up "
                "to 1, for each doubling of the port's rate over the first host's.",
                DoubleValue(0.125),
                AsSetting<Switch>(MakeDoubleAccessor(&Switch::m_alpha)),
                MakeDoubleChecker<double>(1e-6, 1024))
            .AddAttribute("LossyAlpha",
                          "The share of the free pool at which a lossy queue drops.",
                          DoubleValue(1),
                          AsSetting<Switch>(MakeDoubleAccessor(&Switch::m_lossyAlpha)),
                          MakeDoubleChecker<double>(1e-6, 1024))
            .AddAttribute("HeadroomFactor",
                          "Headroom is at least this many times a link's rate times its delay. It "
                          "is never less than what losslessness needs.",
                          DoubleValue(2),
                          AsSetting<Switch>(MakeDoubleAccessor(&Switch::m_headroomFactor)),
                          MakeDoubleChecker<double>(0, 100))
            .AddAttribute("PathSelection",
                          "How to pick one of several equally good hops. An adaptive routing picks "
                          "for itself.",
                          EnumValue(PATH_HASH),
                          AsSetting<Switch>(MakeEnumMemberAccessor(&Switch::m_selection)),
                          MakeEnumChecker(PATH_HASH,
                                          "Hash",
                                          PATH_SPRAY,
                                          "Spray",
                                          PATH_FLOWLET,
                                          "Flowlet",
                                          PATH_LEAST_LOADED,
                                          "LeastLoaded"))
            .AddAttribute("FlowletGap",
                          "The silence after which a connection may change its path.",
                          TimeValue(MicroSeconds(100)),
                          AsSetting<Switch>(MakeTimeAccessor(&Switch::m_flowletGap)),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("WatchdogDetection",
                          "How long a queue stays paused before the PFC watchdog empties it. 0 "
                          "turns the watchdog off.",
                          TimeValue(Time(0)),
                          AsSetting<Switch>(MakeTimeAccessor(&Switch::m_watchdogDetection)),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("WatchdogRecovery",
                          "How long the watchdog then drops arrivals for that queue.",
                          TimeValue(MilliSeconds(200)),
                          AsSetting<Switch>(MakeTimeAccessor(&Switch::m_watchdogRecovery)),
                          MakeTimeChecker(Time(0)));
    return tid;
}

void
Switch::Attach(Station& station)
{
    m_station = &station;
    station.Attach(this);
    if (AdaptiveForwarder::FindAdaptiveLanes(*station.GetSettings().routing))
    {
        m_adaptive = std::make_unique<AdaptiveForwarder>(station);
    }
}

void
Switch::DoDispose()
{
    m_station = nullptr;
    Object::DoDispose();
}

Fabric*
Switch::GetFabric() const
{
    return m_station ? &m_station->GetFabric() : nullptr;
}

uint64_t
Switch::GetBufferSize() const
{
    const Visit visit(m_station);
    return m_station->Share([&] { return m_size; });
}

uint64_t
Switch::GetBufferUse() const
{
    const Visit visit(m_station);
    uint64_t bytes = m_buffer.GetShared();
    for (const Port& port : m_station->GetPorts())
    {
        for (const Port::Class& account : port.classes)
        {
            bytes += std::min(account.ingressBytes, SharedBuffer::RESERVE) + account.headroomBytes;
        }
    }
    return m_station->Share([&] { return bytes; });
}

void
Switch::Configure()
{
    constexpr uint64_t USUAL_SIZE = 32 << 20;
    const FabricSettings& settings = m_station->GetSettings();
    const Topology& topology = GetFabric()->GetTopology();
    const auto& hosts = topology.GetHosts();
    const auto first = std::find_if(hosts.begin(), hosts.end(), [&](NodeId host) {
        return !topology.GetPorts(host).empty();
    });

    m_lossless =
        m_pfcEnabled ? settings.lanes.GetUsed() & ~settings.lanes.WithLanes(m_lossyPriorities) : 0;
    uint64_t reserved = 0;
    for (Port& port : m_station->GetPorts())
    {
        port.headroom =
            std::max<uint64_t>(FlowControl::GetHeadroom(port),
                               std::ceil(m_headroomFactor * port.delay / port.byteTime));
        reserved +=
            (port.headroom + SharedBuffer::RESERVE) * std::bitset<PRIORITIES>(m_lossless).count();
        port.alpha = m_alpha;
        for (BitsPerSecond rate = topology.GetLink(m_station->GetId(), port.id).rate;
             first != hosts.end() && rate > topology.GetLink(*first, 0).rate && port.alpha < 1;
             rate /= 2)
        {
            port.alpha = std::min(2 * port.alpha, 1.0);
        }
        port.markAbove = m_ecnEnabled ? static_cast<uint64_t>(port.ecn.kmin) : ~uint64_t{0};
    }
    m_size = m_requestedSize ? m_requestedSize : std::max(USUAL_SIZE, 2 * reserved);
    // A lossy frame needs room in the pool.
    const uint64_t needed =
        reserved +
        (!m_pfcEnabled || settings.lanes.GetUsed() != m_lossless ? settings.largestFrame : 0);
    if (m_size < needed)
    {
        throw InputError("the buffer of switch " + std::to_string(m_station->GetId()) +
                         " is too small: it has " + std::to_string(m_size) +
                         " bytes and needs at least " + std::to_string(needed) +
                         (reserved ? " for the PFC headroom of its " +
                                         std::to_string(m_station->GetPorts().size()) + " ports"
                                   : " to hold a frame"));
    }
    m_buffer.SetPool(m_size - reserved);
    m_selector.Configure(m_selection,
                         ToPicoseconds(m_flowletGap),
                         Scramble(uint64_t{settings.salt} << 32 | m_station->GetId()));
    m_watchdog = {ToPicoseconds(m_watchdogDetection),
                  std::max<Picoseconds>(1, ToPicoseconds(m_watchdogRecovery))};
}

inline bool
Switch::Admit(Port& in, const Port& out, Frame& frame, uint8_t inPriority)
{
    if (!(m_lossless >> inPriority & 1))
    {
        frame.ingress.port = inPriority == CONTROL_QUEUE ? Frame::LOCAL : in.id;
        frame.ingress.priority = PRIORITIES;
        return inPriority == CONTROL_QUEUE ||
               m_buffer.AdmitLossy(out.classes[frame.priority].queueBytes,
                                   frame.size,
                                   m_lossyAlpha);
    }
    frame.ingress.port = in.id;
    frame.ingress.priority = inPriority;
    const SharedBuffer::Admission admission = m_buffer.AdmitLossless(in, inPriority, frame.size);
    if (admission == SharedBuffer::ADMITTED)
    {
        return true;
    }
    if (!(in.pausing >> inPriority & 1))
    {
        in.GetFlowControl().Pause(inPriority);
    }
    // No headroom bounds the ACKs of a host that ignores pauses, so the excess goes uncharged.
    if (admission == SharedBuffer::REFUSED && frame.flags & Frame::IGNORES_PAUSE)
    {
        frame.ingress.port = Frame::LOCAL;
        return true;
    }
    return admission != SharedBuffer::REFUSED;
}

void
Switch::Receive(Port& in, Frame* frame)
{
    Station& station = *m_station;
    const FabricSettings& settings = station.GetSettings();
    const Hops hops = FindHops(*frame, m_scratch);
    const Hop* chosen = hops.count == 0 ? nullptr
                        : m_adaptive    ? m_adaptive->Select(hops, *frame)
                                        : &m_selector.Select(hops, *frame, station);
    if (!chosen)
    {
        station.Drop(in, frame, DropReason::NO_ROUTE);
        return;
    }
    const Hop hop = *chosen;
    Port& out = station.GetPort(hop.port);
    const uint8_t inPriority = frame->priority;
    uint8_t priority = inPriority;
    if (hop.lane != frame->lane || hop.state != frame->routeState)
    {
        settings.lanes.Assign(*frame, hop);
        priority = frame->priority;
    }
    if (out.discarding >> priority & 1)
    {
        station.Drop(out, frame, DropReason::WATCHDOG);
    }
    else if (Admit(in, out, *frame, inPriority))
    {
        station.Send(out, frame, priority);
    }
    else
    {
        station.Drop(out, frame, DropReason::BUFFER_FULL);
    }
}

void
Switch::Release(const Frame& frame)
{
    const uint8_t priority = frame.ingress.priority;
    if (priority == PRIORITIES)
    {
        m_buffer.ReleaseLossy(frame.size);
        return;
    }
    Port& in = m_station->GetPort(frame.ingress.port);
    m_buffer.ReleaseLossless(in, priority, frame.size);
    const Port::Class& account = in.classes[priority];
    if (in.pausing >> priority & 1 &&
        m_buffer.MayResume(in, account.ingressBytes, account.headroomBytes, m_buffer.GetShared()))
    {
        in.flowControl->Resume(priority);
    }
}

void
Switch::Mark(Port& out, Frame& frame, uint64_t queueBytes)
{
    const EcnThresholds& ecn = out.ecn;
    if (frame.flags & Frame::ECN_CAPABLE &&
        (queueBytes > ecn.kmax ||
         m_station->DrawUniform() * (ecn.kmax - ecn.kmin) < ecn.pmax * (queueBytes - ecn.kmin)))
    {
        frame.flags |= Frame::MARKED;
        ++m_station->GetCounters().ecnMarks;
        m_station->Notify(out, PortEvent::MARK, &frame, frame.priority);
    }
}

void
Switch::Depart(Port& out, Frame& frame)
{
    Release(frame);
    if (const uint64_t queueBytes = out.classes[frame.priority].queueBytes;
        queueBytes > out.markAbove)
    {
        Mark(out, frame, queueBytes);
    }
    if (frame.flags & Frame::TELEMETRY && frame.opcode != Opcode::ACKNOWLEDGE)
    {
        frame.annex->hops.push_back({m_station->GetNow(),
                                     out.sentBytes,
                                     out.queueBytes,
                                     out.byteTime,
                                     uint64_t{m_station->GetId()} << 32 | out.id});
    }
}

} // namespace ns3::rdma
