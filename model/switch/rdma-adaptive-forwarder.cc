// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-adaptive-forwarder.h"

#include "rdma-least-loaded.h"

namespace ns3::rdma
{

AdaptiveForwarder::AdaptiveForwarder(Station& station)
    : m_station(station),
      m_adaptiveLanes(FindAdaptiveLanes(*station.GetSettings().routing))
{
}

uint8_t
AdaptiveForwarder::FindAdaptiveLanes(const Routing& routing)
{
    uint8_t lanes = 0;
    for (uint8_t lane = 0; lane < routing.GetNLanes(); ++lane)
    {
        lanes |= routing.IsAdaptiveLane(lane) << lane;
    }
    return lanes;
}

uint32_t
AdaptiveForwarder::Hash(uint64_t value) const
{
    return Scramble(uint64_t{m_station.GetSettings().salt + m_station.GetId()} << 32 | value);
}

inline bool
AdaptiveForwarder::CanSend(const Hop& hop, const Frame& frame) const
{
    const Port& port = m_station.GetPort(hop.port);
    const uint8_t priority = m_station.GetSettings().lanes.GetPriority(frame.priority, hop.lane);
    return !((port.paused | port.discarding) >> priority & 1) &&
           (!port.faulty || port.upSince != NEVER);
}

const Hop*
AdaptiveForwarder::FindBest(Hops hops, const Frame& frame)
{
    if (hops.count <= 1)
    {
        return hops.count ? hops.first : nullptr;
    }
    // TCP takes reordering for loss, so other protocols keep to one path.
    if (frame.opcode == Opcode::FOREIGN)
    {
        return &hops.first[Pick(Hash(frame.entropy), hops.count)];
    }
    const auto canSend = [&](const Hop& hop) { return CanSend(hop, frame); };
    return &hops.first[FindLeastLoaded(hops, Hash(m_draws++), m_station, canSend)];
}

const Hop*
AdaptiveForwarder::FindEscape(const Frame& frame)
{
    const RouteQuery query{m_station.GetId(),
                           frame.source,
                           frame.destination,
                           frame.entropy,
                           frame.ingress.lane,
                           frame.ingress.state};
    return FindBest(m_station.GetSettings().routing->GetEscapeHops(query, m_scratch), frame);
}

const Hop*
AdaptiveForwarder::Select(Hops hops, Frame& frame)
{
    frame.ingress.lane = frame.lane;
    frame.ingress.state = frame.routeState;
    const Hop* best = FindBest(hops, frame);
    return !IsAdaptive(best->lane) || (frame.opcode != Opcode::FOREIGN && CanSend(*best, frame))
               ? best
               : FindEscape(frame);
}

void
AdaptiveForwarder::Evacuate(Port& port, uint8_t priority)
{
    const FrameQueue& queue = port.classes[priority].queue;
    while (queue.head && IsAdaptive(queue.head->lane))
    {
        Frame* frame = m_station.Withdraw(port, priority);
        if (frame->source == m_station.GetId() && frame->ingress.port == Frame::LOCAL)
        {
            frame->ingress.lane = 0;
            frame->ingress.state = 0;
        }
        const Hop* hop = FindEscape(*frame);
        if (!hop)
        {
            m_station.Discard(port, frame, DropReason::NO_ROUTE);
            continue;
        }
        m_station.GetSettings().lanes.Assign(*frame, *hop);
        Port& out = m_station.GetPort(hop->port);
        if (out.discarding >> frame->priority & 1)
        {
            m_station.Discard(out, frame, DropReason::WATCHDOG);
        }
        else
        {
            m_station.Send(out, frame, frame->priority);
        }
    }
}

} // namespace ns3::rdma
