// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-network.h"

#include "ns3/abort.h"
#include "ns3/boolean.h"
#include "ns3/rdma-error.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(WormholeNetwork);

TypeId
WormholeNetwork::GetTypeId()
{
    constexpr WormholeConfig DEFAULTS;
    static TypeId tid =
        TypeId("ns3::rdma::WormholeNetwork")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<WormholeNetwork>()
            .AddAttribute("VirtualChannels",
                          "Virtual channels of each physical channel, escape channels included",
                          UintegerValue(DEFAULTS.lanes),
                          MakeUintegerAccessor(&WormholeNetwork::m_lanes),
                          MakeUintegerChecker<uint32_t>(1, WormholeConfig::MAX_LANES))
            .AddAttribute("Adaptive",
                          "Duato's fully adaptive routing, or else dimension order",
                          BooleanValue(DEFAULTS.adaptive),
                          MakeBooleanAccessor(&WormholeNetwork::m_adaptive),
                          MakeBooleanChecker())
            .AddAttribute("StayOnEscape",
                          "A message that has taken an escape channel takes no other kind after it",
                          BooleanValue(DEFAULTS.stayOnEscape),
                          MakeBooleanAccessor(&WormholeNetwork::m_stayOnEscape),
                          MakeBooleanChecker())
            .AddAttribute("BufferDepth",
                          "Flits that a virtual channel holds; 0 means HopDelay + CreditDelay, "
                          "the fewest that sustain a flit a cycle",
                          UintegerValue(DEFAULTS.bufferDepth),
                          MakeUintegerAccessor(&WormholeNetwork::m_bufferDepth),
                          MakeUintegerChecker<uint32_t>(0, WormholeConfig::MAX_FLITS))
            .AddAttribute("HopDelay",
                          "Cycles that every flit takes through a router's pipeline and its wire",
                          UintegerValue(DEFAULTS.hopDelay),
                          MakeUintegerAccessor(&WormholeNetwork::m_hopDelay),
                          MakeUintegerChecker<uint32_t>(1, WormholeConfig::MAX_DELAY))
            .AddAttribute("RoutingDelay",
                          "Further pipeline cycles of a head flit, for routing and allocation",
                          UintegerValue(DEFAULTS.routingDelay),
                          MakeUintegerAccessor(&WormholeNetwork::m_routingDelay),
                          MakeUintegerChecker<uint32_t>(0, WormholeConfig::MAX_DELAY))
            .AddAttribute("CreditDelay",
                          "Cycles from a flit's leaving a buffer until its place may be filled",
                          UintegerValue(DEFAULTS.creditDelay),
                          MakeUintegerAccessor(&WormholeNetwork::m_creditDelay),
                          MakeUintegerChecker<uint32_t>(1, WormholeConfig::MAX_DELAY))
            .AddAttribute("EjectionChannel",
                          "Flits leave through a channel like any other, or else at once",
                          BooleanValue(DEFAULTS.ejectionChannel),
                          MakeBooleanAccessor(&WormholeNetwork::m_ejectionChannel),
                          MakeBooleanChecker())
            .AddAttribute("CycleTime",
                          "The length of a cycle",
                          TimeValue(NanoSeconds(1)),
                          MakeTimeAccessor(&WormholeNetwork::m_cycleTime),
                          MakeTimeChecker())
            .AddTraceSource("Delivered",
                            "The tail of a message has left the network",
                            MakeTraceSourceAccessor(&WormholeNetwork::m_deliveredTrace),
                            "ns3::rdma::WormholeNetwork::DeliveredCallback")
            .AddTraceSource("FlitSent",
                            "A flit started across a channel in the cycle that has just ended",
                            MakeTraceSourceAccessor(&WormholeNetwork::m_flitTrace),
                            "ns3::rdma::WormholeNetwork::FlitCallback");
    return tid;
}

WormholeNetwork::WormholeNetwork()
    : m_random(CreateObject<UniformRandomVariable>())
{
    AssignStreams(0);
}

void
WormholeNetwork::Install(const Cube& cube)
{
    NS_ABORT_MSG_IF(m_routers, "A WormholeNetwork takes one cube only");
    if (!m_cycleTime.IsStrictlyPositive())
    {
        throw InputError("CycleTime must be at least one step of ns-3's time resolution");
    }
    m_routers = std::make_unique<WormholeRouters>(cube, GetConfig(), m_random);
    m_nodes = cube.GetNRouters();
}

uint64_t
WormholeNetwork::Send(uint32_t source, uint32_t destination, uint32_t flits)
{
    NS_ABORT_MSG_UNLESS(m_routers, "Install a cube before sending");
    if (source >= m_nodes || destination >= m_nodes || source == destination)
    {
        throw InputError("a message must join two different nodes below " +
                         std::to_string(m_nodes) + ", not " + std::to_string(source) + " and " +
                         std::to_string(destination));
    }
    WormholeConfig::CheckFlits(flits);
    const int64_t step = m_cycleTime.GetTimeStep();
    const uint64_t cycle = (Simulator::Now().GetTimeStep() + step - 1) / step;
    m_sent.push_back({m_nextId, source, destination, flits, 0, cycle, 0, 0});
    if (!m_running)
    {
        m_running = true;
        ScheduleCycle(cycle);
    }
    return m_nextId++;
}

size_t
WormholeNetwork::GetQueueLength(uint32_t source) const
{
    NS_ABORT_MSG_UNLESS(source < m_nodes, "There is no node " << source);
    return m_routers->GetQueueLength(source);
}

WormholeConfig
WormholeNetwork::GetConfig() const
{
    return {m_lanes,
            m_adaptive,
            m_bufferDepth,
            m_hopDelay,
            m_routingDelay,
            m_creditDelay,
            m_ejectionChannel,
            m_stayOnEscape};
}

void
WormholeNetwork::SetConfig(const WormholeConfig& config)
{
    m_lanes = config.lanes;
    m_adaptive = config.adaptive;
    m_bufferDepth = config.bufferDepth;
    m_hopDelay = config.hopDelay;
    m_routingDelay = config.routingDelay;
    m_creditDelay = config.creditDelay;
    m_ejectionChannel = config.ejectionChannel;
    m_stayOnEscape = config.stayOnEscape;
}

int64_t
WormholeNetwork::AssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    return 1;
}

void
WormholeNetwork::DoDispose()
{
    m_routers.reset();
    m_nodes = 0;
    Object::DoDispose();
}

void
WormholeNetwork::ScheduleCycle(uint64_t cycle)
{
    const Time end = TimeStep((cycle + 1) * m_cycleTime.GetTimeStep());
    // The event holds a reference, so the network lives for as long as it has work.
    Simulator::Schedule(end - Simulator::Now(), &WormholeNetwork::RunCycle, Ptr(this), cycle);
}

void
WormholeNetwork::RunCycle(uint64_t cycle)
{
    if (!m_routers)
    {
        return; // Disposed of with messages under way.
    }
    for (; !m_sent.empty() && m_sent.front().created <= cycle; m_sent.pop_front())
    {
        m_routers->Enqueue(m_sent.front());
    }
    const WormholeChannels::Departures& departures = m_routers->Transmit(cycle);
    if (!m_flitTrace.IsEmpty())
    {
        for (const auto* lanes : {&departures.injected, &departures.forwarded})
        {
            for (WormholeChannels::LaneId lane : *lanes)
            {
                m_flitTrace(m_routers->Describe(lane), cycle);
            }
        }
    }
    for (const WormholeMessage& message : m_routers->Receive(cycle))
    {
        m_deliveredTrace(message, cycle + 1 - message.created);
    }
    m_running = !m_routers->IsIdle() || !m_sent.empty();
    if (m_running)
    {
        ScheduleCycle(cycle + 1);
    }
}

} // namespace ns3::rdma
