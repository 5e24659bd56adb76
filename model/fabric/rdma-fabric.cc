// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric.h"

#include "rdma-channel.h"
#include "rdma-net-device.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-switch.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

/// Far from the small numbers that scripts and workloads assign.
constexpr int64_t DEFAULT_STREAM = 1000000000;

} // namespace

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
    return station.Share([&] { return counters; });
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
    // Flows that have failed already are judged by the routes of their time.
    m_timekeeper.CatchUpAll();
    m_timekeeper.ChangeAll([&] {
        m_routing->Reroute(linkUp);
        m_deadlocks.NoteReroute();
        for (const NodeId host : m_topology->GetHosts())
        {
            m_stations[host]->GetNic()->Reroute();
        }
    });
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
