// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-routers.h"

namespace ns3::rdma
{

namespace
{

constexpr WormholeChannels::LaneSet ALL_LANES = ~0U;

const WormholeConfig&
Checked(const WormholeConfig& config, const Cube& cube)
{
    config.Check(cube);
    return config;
}

} // namespace

WormholeRouters::WormholeRouters(const Cube& cube,
                                 const WormholeConfig& config,
                                 Ptr<UniformRandomVariable> random)
    : m_cube(cube),
      m_config(Checked(config, cube)),
      m_injectionPort(2 * cube.GetNDimensions()),
      m_ports(m_injectionPort + 2),
      m_adaptiveLanes(ALL_LANES << cube.GetNDatelineLanes()),
      m_channels(cube.GetNRouters() * m_ports, config),
      m_random(random),
      m_routers(cube.GetNRouters()),
      m_messageOfLane(m_channels.GetNLaneIds())
{
}

void
WormholeRouters::Enqueue(const WormholeMessage& message)
{
    m_routers[message.source].queue.push_back(message);
    Wake(message.source);
}

const WormholeChannels::Departures&
WormholeRouters::Transmit(uint64_t cycle)
{
    for (; !m_routing.empty() && m_routing.front().routed <= cycle; m_routing.pop_front())
    {
        m_routers[m_routing.front().router].heads.push_back(m_routing.front());
        Wake(m_routing.front().router);
    }
    for (uint32_t router : m_toServe)
    {
        m_routers[router].toServe = false;
        Inject(router, cycle);
        std::vector<Head>& heads = m_routers[router].heads;
        for (auto head = heads.begin(); head != heads.end();)
        {
            head = Advance(*head, cycle) ? heads.erase(head) : head + 1;
        }
    }
    m_toServe.clear();
    return m_channels.Transmit();
}

WormholeFlit
WormholeRouters::Describe(LaneId lane) const
{
    const WormholeMessage& message = m_messages[m_messageOfLane[lane]];
    const uint32_t channel = m_channels.GetChannel(lane);
    return {message.id,
            message.flits - 1 - m_channels.GetUnsent(lane),
            channel / m_ports,
            channel % m_ports,
            m_channels.GetIndex(lane)};
}

const std::vector<WormholeMessage>&
WormholeRouters::Receive(uint64_t cycle)
{
    const WormholeChannels::Events& events = m_channels.BeginNextCycle();
    for (LaneId lane : events.heads)
    {
        m_routing.push_back(Route(lane, cycle + 1));
    }
    for (LaneId lane : events.freed)
    {
        Wake(m_channels.GetChannel(lane) / m_ports);
    }
    m_delivered.clear();
    for (LaneId lane : events.tails)
    {
        m_delivered.push_back(m_messages[m_messageOfLane[lane]]);
        m_unusedMessages.push_back(m_messageOfLane[lane]);
    }
    return m_delivered;
}

void
WormholeRouters::Wake(uint32_t router)
{
    Router& state = m_routers[router];
    if (!state.toServe && !(state.heads.empty() && state.queue.empty()))
    {
        state.toServe = true;
        m_toServe.push_back(router);
    }
}

void
WormholeRouters::Inject(uint32_t router, uint64_t cycle)
{
    for (auto& queue = m_routers[router].queue; !queue.empty(); queue.pop_front())
    {
        const auto lane = GetLowestFreeLane(GetChannel(router, m_injectionPort), ALL_LANES);
        if (!lane)
        {
            return;
        }
        if (m_unusedMessages.empty())
        {
            m_unusedMessages.push_back(m_messages.size());
            m_messages.emplace_back();
        }
        m_messageOfLane[*lane] = m_unusedMessages.back();
        m_unusedMessages.pop_back();
        WormholeMessage& message = m_messages[m_messageOfLane[*lane]];
        message = queue.front();
        message.injected = cycle;
        m_channels.Extend(WormholeChannels::SOURCE, *lane, message.flits, false);
    }
}

WormholeRouters::Head
WormholeRouters::Route(LaneId lane, uint64_t cycle) const
{
    const uint32_t upstream = m_channels.GetChannel(lane) / m_ports;
    const uint32_t port = m_channels.GetChannel(lane) % m_ports;
    const uint32_t router =
        port == m_injectionPort ? upstream : m_cube.GetNeighbour(upstream, port);
    const uint32_t destination = m_messages[m_messageOfLane[lane]].destination;
    const bool escaped =
        port != m_injectionPort && m_channels.GetIndex(lane) < m_cube.GetNDatelineLanes();
    return {lane,
            router,
            cycle + m_config.routingDelay,
            m_config.Route(m_cube, router, destination),
            escaped && m_config.stayOnEscape ? 0 : m_adaptiveLanes};
}

std::optional<WormholeChannels::LaneId>
WormholeRouters::SelectLane(const Head& head)
{
    if (head.route.directions == 0)
    {
        return GetLowestFreeLane(GetChannel(head.router, m_injectionPort + 1), ALL_LANES);
    }
    std::array<LaneId, size_t{2} * Cube::MAX_DIMENSIONS * WormholeConfig::MAX_LANES> free;
    uint32_t count = 0;
    for (Cube::Directions left = head.route.directions; left != 0; left &= left - 1)
    {
        const uint32_t channel = GetChannel(head.router, Cube::First(left));
        for (auto lanes = m_channels.GetFreeLanes(channel) & head.adaptiveLanes; lanes != 0;
             lanes &= lanes - 1)
        {
            free[count++] = m_channels.GetLane(channel, __builtin_ctz(lanes));
        }
    }
    if (count > 0)
    {
        return free[count == 1 ? 0 : m_random->GetInteger(0, count - 1)];
    }
    return GetLowestFreeLane(GetChannel(head.router, head.route.escape.direction),
                             1U << head.route.escape.lane);
}

std::optional<WormholeChannels::LaneId>
WormholeRouters::GetLowestFreeLane(uint32_t channel, WormholeChannels::LaneSet lanes) const
{
    lanes &= m_channels.GetFreeLanes(channel);
    if (lanes == 0)
    {
        return std::nullopt;
    }
    return m_channels.GetLane(channel, __builtin_ctz(lanes));
}

bool
WormholeRouters::Advance(const Head& head, uint64_t cycle)
{
    const std::optional<LaneId> lane = SelectLane(head);
    if (!lane)
    {
        return false;
    }
    m_messageOfLane[*lane] = m_messageOfLane[head.lane];
    WormholeMessage& message = m_messages[m_messageOfLane[*lane]];
    message.blocked += cycle - head.routed;
    bool last = true;
    if (head.route.directions != 0)
    {
        ++message.hops;
        const Cube::Direction direction = m_channels.GetChannel(*lane) - GetChannel(head.router, 0);
        last = !m_config.ejectionChannel &&
               m_cube.GetNeighbour(head.router, direction) == message.destination;
    }
    m_channels.Extend(head.lane, *lane, message.flits, last);
    return true;
}

} // namespace ns3::rdma
