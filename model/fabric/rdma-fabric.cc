// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric.h"

#include "rdma-accessors.h"
#include "rdma-channel.h"
#include "rdma-net-device.h"

#include "ns3/boolean.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-receive-queue.h"
#include "ns3/rdma-switch.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <numeric>

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Fabric);

namespace
{

/// Far from the small numbers that scripts and workloads assign.
constexpr int64_t DEFAULT_STREAM = 1000000000;

} // namespace

template <size_t... Priorities>
TypeId
Fabric::AddWeights(TypeId tid, std::index_sequence<Priorities...>)
{
    (tid.AddAttribute("Weight" + std::to_string(Priorities),
                      "This priority's share of a link's bytes, among those that are not strict.",
                      UintegerValue(1),
                      AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::SetWeight<Priorities>,
                                                             &Fabric::GetWeight<Priorities>)),
                      MakeUintegerChecker<uint32_t>(1, 1000000)),
     ...);
    return tid;
}

TypeId
Fabric::GetTypeId()
{
    static TypeId tid =
        AddWeights(TypeId("ns3::rdma::Fabric").SetParent<Object>(),
                   std::make_index_sequence<PRIORITIES>())
            .SetGroupName("Rdma")
            .AddConstructor<Fabric>()
            .AddAttribute("WireFormat",
                          "The sizes of frames: the real ones, or the HPCC simulator's.",
                          EnumValue(WireFormat::ROCE_V2),
                          AsSetting<Fabric>(MakeEnumMemberAccessor(&Fabric::m_format)),
                          MakeEnumChecker(WireFormat::ROCE_V2, "RoCEv2", WireFormat::HPCC, "Hpcc"))
            .AddAttribute("Eager",
                          "Whether every node does everything from an ns-3 event at its own time. "
                          "It is slower, and the results are the same.",
                          BooleanValue(false),
                          AsSetting<Fabric>(MakeBooleanAccessor(&Fabric::m_eager)),
                          MakeBooleanChecker())
            .AddAttribute("Threads",
                          "How many threads advance the nodes. The results are the same.",
                          UintegerValue(1),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_threads)),
                          MakeUintegerChecker<uint32_t>(1, 256))
            .AddAttribute("PauseQuanta",
                          "The length of a pause, in units of 512 bit times. It is refreshed at "
                          "half of that.",
                          UintegerValue(65535),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_pauseQuanta)),
                          MakeUintegerChecker<uint16_t>(1))
            .AddAttribute(
                "StrictPriorities",
                "Priorities that go before all others, the highest first, as a sum of 2^priority.",
                UintegerValue(0),
                AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_strictPriorities)),
                MakeUintegerChecker<uint8_t>())
            .AddAttribute("ForeignPriority",
                          "The priority of other protocols' packets. It is lossy unless queue "
                          "pairs use it too.",
                          UintegerValue(0),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_foreignPriority)),
                          MakeUintegerChecker<uint8_t>(0, PRIORITIES - 1))
            .AddAttribute("ForeignQueueLimit",
                          "Bytes of other protocols' packets that may wait at a host's port.",
                          UintegerValue(1 << 20),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_foreignQueueLimit)),
                          MakeUintegerChecker<uint64_t>(1))
            .AddAttribute("RerouteDelay",
                          "From the failure or repair of a link until all routes reflect it.",
                          TimeValue(MicroSeconds(100)),
                          MakeTimeAccessor(&Fabric::m_rerouteDelay),
                          MakeTimeChecker(Time(0)))
            .AddTraceSource("Deadlock",
                            "A PFC deadlock has been found.",
                            MakeTraceSourceAccessor(&Fabric::m_deadlockTrace),
                            "ns3::rdma::Fabric::DeadlockTracedCallback");
    return tid;
}

Fabric::Fabric()
    : m_notices(*this),
      m_timekeeper(*this),
      m_failures(*this),
      m_deadlocks(*this, [this](const std::string& cycle) { m_deadlockTrace(cycle); })
{
}

Fabric::~Fabric() = default;

void
Fabric::Build(std::unique_ptr<Topology> topology,
              std::unique_ptr<Routing> routing,
              const NodeContainer& nodes,
              const Factories& factories)
{
    NS_ABORT_MSG_IF(m_topology || nodes.GetN() != topology->GetNNodes(),
                    "A fabric is built once, with one Node for each node of its topology.");
    m_topology = std::move(topology);
    m_routing = std::move(routing);
    m_nodes = nodes;
    m_settings.routing = m_routing.get();
    m_devices.resize(nodes.GetN());
    Simulator::ScheduleDestroy(&Fabric::Dispose, Ptr<Fabric>(this));

    for (NodeId id = 0; id < nodes.GetN(); ++id)
    {
        const uint32_t rank = Ranks::GetCount() > 1 ? nodes.Get(id)->GetSystemId() : 0;
        if (rank >= Ranks::GetCount())
        {
            throw InputError("node " + std::to_string(id) + " has the system id " +
                             std::to_string(rank) + ", but there is no such MPI rank");
        }
        Station& station =
            *m_stations.emplace_back(std::make_unique<Station>(*this,
                                                               m_settings,
                                                               id,
                                                               rank,
                                                               m_topology->GetPorts(id).size(),
                                                               m_arena));
        if (m_topology->IsHost(id))
        {
            const auto nic = factories.nic.Create<Nic>();
            nic->Attach(station);
            nodes.Get(id)->AggregateObject(nic);
        }
        if (m_topology->Forwards(id))
        {
            const auto forwarder = factories.forwarder.Create<Switch>();
            forwarder->Attach(station);
            nodes.Get(id)->AggregateObject(forwarder);
        }
    }
    for (uint32_t index = 0; index < m_topology->GetLinks().size(); ++index)
    {
        const Link& link = m_topology->GetLinks()[index];
        const auto channel = CreateObject<FabricChannel>();
        channel->Attach(*this, index);
        Join(link);
        for (const auto& [node, port] : {std::pair(link.a, link.portA), {link.b, link.portB}})
        {
            const auto device = factories.device.Create<FabricNetDevice>();
            device->Attach(*m_stations[node], port, channel);
            nodes.Get(node)->AddDevice(device);
            m_devices[node].push_back(device);
        }
    }
    AssignStreams(DEFAULT_STREAM);
}

void
Fabric::Join(const Link& link)
{
    const auto getEnd = [this](NodeId node, PortId id) {
        if (m_stations[node]->IsLocal())
        {
            return &m_stations[node]->GetPort(id);
        }
        Port& port = m_farPorts.emplace_back();
        port.station = m_stations[node].get();
        port.id = id;
        return &port;
    };
    if (m_stations[link.a]->IsLocal() || m_stations[link.b]->IsLocal())
    {
        Port* a = getEnd(link.a, link.portA);
        a->peer = getEnd(link.b, link.portB);
        a->peer->peer = a;
    }
}

void
Fabric::WrapRouting(const std::function<std::unique_ptr<Routing>(std::unique_ptr<Routing>)>& wrap)
{
    if (m_settings.lanes.GetUsed())
    {
        throw InputError("the routing cannot change once the fabric has connections or workloads");
    }
    PrepareChange();
    m_routing = wrap(std::move(m_routing));
    m_settings.routing = m_routing.get();
    m_paths = nullptr;
}

void
Fabric::DoDispose()
{
    m_timekeeper.Stop();
    m_devices.clear();
    m_nodes = NodeContainer();
    Object::DoDispose();
}

int64_t
Fabric::AssignStreams(int64_t stream)
{
    // ns-3 keeps the lower half of its streams for those that it assigns automatically.
    constexpr uint64_t ASSIGNED = uint64_t{1} << 63;
    PrepareChange();
    m_settings.seed = RngSeedManager::GetSeed();
    m_settings.run = RngSeedManager::GetRun();
    m_settings.salt =
        RngStream(m_settings.seed, ASSIGNED + stream, m_settings.run).RandU01() * UINT32_MAX;
    m_settings.firstStream = ASSIGNED + stream + 1;
    for (const auto& station : m_stations)
    {
        station->ResetRandomStream();
    }
    return m_stations.size() + 1;
}

NodeContainer
Fabric::GetHosts() const
{
    NodeContainer hosts;
    for (const NodeId host : m_topology->GetHosts())
    {
        hosts.Add(m_nodes.Get(host));
    }
    return hosts;
}

Ptr<Node>
Fabric::GetNode(NodeId node) const
{
    if (node >= m_nodes.GetN())
    {
        throw InputError("the fabric has no node " + std::to_string(node));
    }
    return m_nodes.Get(node);
}

Ptr<Nic>
Fabric::GetNic(NodeId host) const
{
    if (host >= m_nodes.GetN() || !m_stations[host]->GetNic())
    {
        throw InputError("node " + std::to_string(host) + " is not a host of the fabric");
    }
    return m_stations[host]->GetNic();
}

Ptr<Switch>
Fabric::GetSwitch(NodeId node) const
{
    if (node >= m_nodes.GetN() || !m_stations[node]->GetSwitch())
    {
        throw InputError("node " + std::to_string(node) + " is not a switch of the fabric");
    }
    return m_stations[node]->GetSwitch();
}

Ptr<FabricNetDevice>
Fabric::GetDevice(NodeId node, PortId port) const
{
    if (node >= m_devices.size() || port >= m_devices[node].size())
    {
        throw InputError("the fabric has no port " + std::to_string(port) + " on node " +
                         std::to_string(node));
    }
    return m_devices[node][port];
}

Counters
Fabric::GetCounters(NodeId node)
{
    GetNode(node);
    Station& station = *m_stations[node];
    const Visit visit(&station);
    Counters counters = station.GetCounters();
    for (const Port& port : station.GetPorts())
    {
        counters.pauseTime +=
            port.paused ? port.flowControl->GetOpenPauseTime(station.GetNow()) : 0;
    }
    return Ranks::Share(station.GetRank(), counters);
}

Counters
Fabric::GetCounters()
{
    Counters sum;
    for (NodeId node = 0; node < m_stations.size(); ++node)
    {
        sum += GetCounters(node);
    }
    return sum;
}

const std::vector<PathSummary>&
Fabric::GetExtremePaths()
{
    if (m_extremePaths.empty())
    {
        m_extremePaths = m_paths->GetExtremeSummaries();
    }
    return m_extremePaths;
}

void
Fabric::PrepareChange()
{
    if (!m_changed)
    {
        m_timekeeper.ChangeAll([] {});
        m_changed = true;
        Simulator::ScheduleNow(&Fabric::ApplyChanges, this);
    }
}

void
Fabric::ApplyChanges()
{
    if (std::exchange(m_changed, false))
    {
        m_timekeeper.ChangeAll([this] { Configure(); });
    }
}

void
Fabric::SetLinkProperties(uint32_t link, const LinkProperties& properties)
{
    PrepareChange();
    const Link& old = m_topology->GetLinks().at(link);
    const auto hasSent = [this](NodeId node, PortId port) {
        return m_stations[node]->Share(
            [&] { return m_stations[node]->GetPort(port).sentBytes > 0; });
    };
    if (properties.delay != old.delay && (hasSent(old.a, old.portA) || hasSent(old.b, old.portB)))
    {
        throw InputError("the delay of a link cannot change once it has carried a frame");
    }
    if (properties.delay != old.delay || properties.rate != old.rate)
    {
        m_paths = nullptr;
    }
    m_topology->SetLinkProperties(link, properties);
}

void
Fabric::ConfigureLinks()
{
    if (!m_paths)
    {
        m_paths =
            std::make_unique<PathTable>(*m_topology, m_mayFail || !m_routing->GetTraits().minimal);
        m_extremePaths.clear();
    }
    for (const auto& station : m_stations)
    {
        for (Port& port : station->GetPorts())
        {
            const Link& link =
                m_topology->GetLinks()[m_topology->GetPorts(station->GetId())[port.id].link];
            port.byteTime = ByteTime(link.rate);
            port.delay = link.delay;
            port.loss = link.loss;
            port.faulty |= link.loss > 0;
        }
    }
}

void
Fabric::Configure()
{
    if (m_eager)
    {
        Ranks::Refuse("the eager mode");
    }
    const bool pathsChanged = !m_paths;
    ConfigureLinks();
    m_timekeeper.Arrange(m_threads);
    m_settings.format = WireFormat(m_format);
    m_settings.pauseQuanta = m_pauseQuanta;
    m_settings.classes.strict = m_settings.lanes.WithLanes(m_strictPriorities);
    m_settings.largestFrame = 0;
    m_settings.reorders =
        std::any_of(m_stations.begin(), m_stations.end(), [](const auto& station) {
            return station->GetSwitch() && station->GetSwitch()->Reorders();
        });
    for (const NodeId host : m_topology->GetHosts())
    {
        Nic& nic = *m_stations[host]->GetNic();
        nic.Configure();
        if (pathsChanged)
        {
            nic.Reroute();
        }
        m_settings.largestFrame = std::max(m_settings.largestFrame, nic.GetLargestFrame());
    }
    ConfigureDevices();
    ConfigureBuffers();
    for (size_t node = 0; m_eager && node < m_stations.size(); ++node)
    {
        m_timekeeper.Attend(*m_stations[node], Station::Attention::EAGER);
    }
}

void
Fabric::ConfigureDevices()
{
    // Switches mark as the first host's algorithm expects.
    const auto& hosts = m_topology->GetHosts();
    const EcnThresholds marking =
        hosts.empty() ? CongestionNeeds().marking : GetNic(hosts.front())->GetNeeds().marking;
    for (const auto& devices : m_devices)
    {
        for (const auto& device : devices)
        {
            constexpr uint32_t ETHERNET_HEADER = 14;
            device->Configure(marking);
            m_settings.largestFrame =
                std::max(m_settings.largestFrame,
                         m_settings.format.GetForeignSize(device->GetMtu() + ETHERNET_HEADER));
        }
    }
    // A refresh leaves at half the pause, and may wait for a frame.
    if (const uint32_t needed = (m_settings.largestFrame + m_settings.format.GetPfcSize()) / 32 + 1;
        m_pauseQuanta < needed)
    {
        throw InputError(
            "a pause would expire before its refresh arrives: PauseQuanta must be at least " +
            std::to_string(needed));
    }
}

void
Fabric::ConfigureBuffers()
{
    std::vector<uint64_t> buffers;
    for (const auto& station : m_stations)
    {
        if (!station->IsLocal())
        {
            continue;
        }
        if (Switch* forwarder = station->GetSwitch())
        {
            forwarder->Configure();
            buffers.push_back(forwarder->GetConfiguredSize());
        }
        if (station->GetNic() && station->GetNic()->GetReceiveQueue())
        {
            station->GetNic()->GetReceiveQueue()->Configure();
        }
    }
    buffers = Ranks::Gather(std::move(buffers));
    double slowest = 0;
    for (const Link& link : m_topology->GetLinks())
    {
        slowest = std::max(slowest, ByteTime(link.rate));
    }
    // As if a frame and its ACK each waited for every buffer to drain through the slowest link.
    const double bytes = std::accumulate(buffers.begin(), buffers.end(), 0.0);
    m_settings.longestWait = std::min(SECOND + 2 * bytes * slowest, LATEST / 64.0);
}

void
Fabric::UsePriorities(uint8_t priorities)
{
    if (!m_settings.lanes.Covers(priorities))
    {
        PrepareChange();
        m_settings.lanes.Add(priorities, m_routing->GetNLanes(), m_foreignPriority);
    }
    ApplyChanges();
}

void
Fabric::SetLinkUp(uint32_t link, bool up)
{
    ExpectFailures();
    m_failures.SetLinkUp(link, up, m_rerouteDelay);
}

void
Fabric::SetNodeUp(NodeId node, bool up)
{
    ExpectFailures();
    m_failures.SetNodeUp(node, up, m_rerouteDelay);
}

void
Fabric::Reroute(const std::vector<bool>& linkUp)
{
    m_timekeeper.ChangeAll([&] {
        m_routing->Reroute(linkUp);
        m_deadlocks.NoteReroute();
        for (const NodeId host : m_topology->GetHosts())
        {
            m_stations[host]->GetNic()->Reroute();
        }
    });
}

Visit::Visit(Station* station, Station::Attention attention)
    : m_station(station)
{
    NS_ABORT_MSG_IF(!station,
                    "This object is not part of a fabric, or the simulation has been destroyed.");
    Fabric& fabric = station->GetFabric();
    fabric.ApplyChanges();
    // Within another visit, it stands at the present already.
    if (station->m_visits == 0 || station->m_group->due <= station->m_now)
    {
        fabric.GetTimekeeper().CatchUp(*station);
    }
    fabric.GetTimekeeper().Attend(*station, attention);
    ++station->m_visits;
}

Visit::~Visit()
{
    if (--m_station->m_visits == 0)
    {
        m_station->GetFabric().GetTimekeeper().Reconsider(*m_station);
    }
}

bool
Fabric::AreConnected(NodeId a, NodeId b) const
{
    std::vector<Hop> scratch;
    for (RouteQuery query : {RouteQuery{a, a, b}, RouteQuery{b, b, a}})
    {
        while (query.at != query.destination)
        {
            const Hops hops = m_routing->GetHops(query, scratch);
            if (hops.count == 0)
            {
                return false;
            }
            query = query.On(hops.first->lane, hops.first->state);
            query.at = m_topology->GetPorts(query.at)[hops.first->port].peer;
        }
    }
    return true;
}

void
Fabric::ExpectFailures()
{
    if (!m_mayFail)
    {
        m_routing->CheckReroutable();
        m_mayFail = true;
        PrepareChange();
        m_paths = nullptr;
    }
}

} // namespace ns3::rdma
