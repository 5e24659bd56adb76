// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-station.h"

#include "rdma-fabric.h"

#include "ns3/rdma-nic.h"
#include "ns3/rdma-switch.h"

namespace ns3::rdma
{

namespace
{

/// @return the lanes of the highest priority that owns any of @p strict, one bit each
uint32_t
GetHighestLanes(uint32_t strict, const LaneMap& lanes)
{
    uint8_t highest = 0;
    for (; strict; strict &= strict - 1)
    {
        highest = std::max(highest, lanes.GetPriority(__builtin_ctz(strict), 0));
    }
    return lanes.WithLanes(1 << highest);
}

} // namespace

Station::Station(Fabric& fabric,
                 const FabricSettings& settings,
                 NodeId id,
                 uint32_t rank,
                 uint32_t ports,
                 std::pmr::memory_resource& memory)
    : m_id(id),
      m_agenda(&memory),
      m_nPorts(rank == Ranks::GetOwn() ? ports : 0),
      m_ports(m_nPorts, &memory),
      m_settings(settings),
      m_fabric(fabric),
      m_rank(rank),
      m_local(rank == Ranks::GetOwn())
{
    m_agenda.Reset(2 * m_nPorts);
    for (PortId port = 0; port < m_nPorts; ++port)
    {
        m_ports[port].id = port;
        m_ports[port].station = this;
    }
}

double
Station::DrawUniform()
{
    if (!m_random)
    {
        m_random.emplace(m_settings.seed, m_settings.firstStream + m_id, m_settings.run);
    }
    return m_random->RandU01();
}

inline void
Station::Transmit(Port& port, Frame* frame)
{
    if (frame->ingress.port != Frame::LOCAL)
    {
        m_switch->Depart(port, *frame);
    }
    port.busyUntil = m_now + SerializationTime(frame->size, port.byteTime);
    port.sentBytes += frame->size;
    ++m_counters.packetHops;
    Notify(port, PortEvent::TRANSMIT, frame, frame->priority);
    const Picoseconds arrival = port.busyUntil + port.delay;
    if (port.remote)
    {
        // Not by way of the peer, to which another thread keeps writing.
        const Adjacency& link = m_fabric.GetTopology().GetPorts(m_id)[port.id];
        m_group->shard->outboxes[port.outbox].Put(link, *frame, arrival);
        GetPool().Return(frame);
    }
    else
    {
        port.peer->station->Accept(*port.peer, frame, arrival);
    }
}

void
Station::Send(Port& port, Frame* frame, uint8_t queue)
{
    const uint32_t bit = 1U << queue;
    const uint32_t paused = port.paused;
    if ((port.busyUntil <= m_now) & !((port.waiting & ~paused) | (paused & bit)))
    {
        Transmit(port, frame);
        return;
    }
    port.classes[queue].queue.Push(frame);
    port.classes[queue].queueBytes += frame->size;
    port.queueBytes += frame->size;
    port.waiting |= bit;
    if (!(paused & bit))
    {
        Wake(port);
    }
    Notify(port, PortEvent::QUEUE, nullptr, queue);
}

inline Frame*
Station::Dequeue(Port& port, uint8_t queue)
{
    Port::Class& from = port.classes[queue];
    Frame* frame = from.queue.Pop();
    from.queueBytes -= frame->size;
    port.queueBytes -= frame->size;
    port.waiting &= ~(static_cast<uint32_t>(!from.queue.head) << queue);
    Notify(port, PortEvent::QUEUE, nullptr, queue);
    return frame;
}

inline Frame*
Station::TakeNext(Port& port)
{
    const uint32_t queued = port.waiting & ~uint32_t{port.paused};
    if (queued >> CONTROL_QUEUE)
    {
        if (!(queued & Port::PFC_PENDING))
        {
            return Dequeue(port, CONTROL_QUEUE);
        }
        Frame* frame = GetPool().Take();
        frame->ingress.port = Frame::LOCAL;
        port.flowControl->WriteFrame(*frame);
        return frame;
    }
    const uint32_t own = m_nic ? m_nic->GetSendQueue(port.id).GetReady(m_now, port.paused) : 0;
    uint32_t ready = queued | own;
    if (!ready)
    {
        return nullptr;
    }
    const bool contended = ready & (ready - 1);
    // A lane takes any free priority, so its own number says nothing of its rank.
    if (contended && ready & m_settings.classes.strict)
    {
        ready &= GetHighestLanes(ready & m_settings.classes.strict, m_settings.lanes);
    }
    const uint8_t priority =
        contended ? port.scheduler.Choose(ready, m_settings.classes) : __builtin_ctz(ready);
    // ACKs go before a host's data, but frames in transit only take turns with it.
    bool pull = !(queued >> priority & 1);
    if (m_switch && own >> priority & 1)
    {
        pull |= port.transitWentLast;
        port.transitWentLast = !pull;
    }
    Frame* frame = pull ? m_nic->Pull(port, priority) : Dequeue(port, priority);
    if (contended)
    {
        port.scheduler.Charge(priority, frame->size, m_settings.classes);
    }
    return frame;
}

inline void
Station::Serve(Port& port)
{
    if (port.busyUntil <= m_now)
    {
        if (Frame* frame = TakeNext(port))
        {
            Transmit(port, frame);
        }
    }
    Picoseconds next = port.waiting & ~uint32_t{port.paused} ? m_now : NEVER;
    if (m_nic)
    {
        next = std::min(next, m_nic->GetSendQueue(port.id).GetEarliest(port.paused));
    }
    port.serveAt = std::max(next, port.busyUntil);
    m_agenda.Set(m_nPorts + port.id, port.serveAt);
}

bool
Station::Lose(Port& port, Frame* frame)
{
    const Picoseconds sentAt = m_now - port.delay - SerializationTime(frame->size, port.byteTime);
    const bool down = port.upSince > std::max<Picoseconds>(sentAt, 0);
    const bool lost = down || (port.loss > 0 && DrawUniform() < port.loss) ||
                      (port.corrupts && port.corrupts(*frame));
    if (lost)
    {
        Drop(port, frame, down ? DropReason::LINK_DOWN : DropReason::LINK_LOSS);
    }
    return lost;
}

inline void
Station::Arrive(Port& port)
{
    Frame* frame = port.inbound.Pop();
    m_agenda.Set(port.id, frame->nextArrival);
    if (port.faulty && Lose(port, frame))
    {
        return;
    }
    Notify(port, PortEvent::RECEIVE, frame, frame->priority);
    if (frame->opcode == Opcode::PFC)
    {
        port.GetFlowControl().ReadFrame(*frame);
        GetPool().Return(frame);
    }
    else if (frame->destination == m_id)
    {
        m_nic->Receive(frame);
    }
    else if (m_switch)
    {
        m_switch->Receive(port, frame);
    }
    else
    {
        // A host with no route sends by its first port, which may lead to another host.
        Drop(port, frame, DropReason::NO_ROUTE);
    }
}

void
Station::Advance(Picoseconds limit)
{
    while (true)
    {
        const Picoseconds next = std::min(m_agenda.GetEarliest(), m_alarms.GetEarliest());
        if (next > limit)
        {
            m_due = next;
            return;
        }
        m_now = next;
        const uint32_t slot = m_agenda.GetEarliestSlot();
        if (next < m_agenda.GetEarliest())
        {
            Alarm* alarm = m_alarms.GetFirst();
            m_alarms.Erase(alarm);
            alarm->Ring();
        }
        else if (slot < m_nPorts)
        {
            Arrive(m_ports[slot]);
        }
        else
        {
            Serve(m_ports[slot - m_nPorts]);
        }
    }
}

Picoseconds
Station::FindCompletion(Picoseconds limit) const
{
    Picoseconds earliest = m_alarms.GetEarliest();
    for (const Port& port : m_ports)
    {
        Picoseconds time = m_agenda.GetTime(port.id);
        for (const Frame* frame = port.inbound.head; frame && time <= std::min(limit, earliest);
             frame = frame->next)
        {
            if (frame->opcode != Opcode::PFC && frame->destination == m_id &&
                m_nic->MayComplete(*frame))
            {
                earliest = time;
                break;
            }
            time = frame->nextArrival;
        }
    }
    return earliest;
}

void
Station::Drop(Port& port, Frame* frame, DropReason reason)
{
    ++m_counters.drops;
    m_counters.linkLosses += reason == DropReason::LINK_LOSS || reason == DropReason::LINK_DOWN;
    Notify(port, PortEvent::DROP, frame, frame->priority, reason);
    if (frame->opcode == Opcode::FOREIGN)
    {
        frame->annex->packet = nullptr;
    }
    else if (frame->opcode <= Opcode::ACKNOWLEDGE)
    {
        Report(Notice::Lost{frame->destination, frame->queuePair, frame->entropy});
    }
    GetPool().Return(frame);
}

Frame*
Station::Withdraw(Port& port, uint8_t queue)
{
    return Dequeue(port, queue);
}

void
Station::Discard(Port& port, Frame* frame, DropReason reason)
{
    if (frame->ingress.port != Frame::LOCAL)
    {
        m_switch->Release(*frame);
    }
    Drop(port, frame, reason);
}

void
Station::Flush(Port& port, uint8_t queue, DropReason reason)
{
    while (port.classes[queue].queue.head)
    {
        Discard(port, Dequeue(port, queue), reason);
    }
}

void
Station::SetLinkUp(Port& port, bool up)
{
    port.faulty = true;
    port.upSince = up ? m_now : NEVER;
    for (uint8_t queue = 0; !up && queue <= CONTROL_QUEUE; ++queue)
    {
        Flush(port, queue, DropReason::LINK_DOWN);
    }
    if (port.flowControl)
    {
        port.flowControl->Restart();
    }
}

void
Station::SetAlarm(Alarm& alarm, Picoseconds time)
{
    if (time == NEVER)
    {
        m_alarms.Erase(&alarm);
        return;
    }
    m_alarms.Set(&alarm, time);
    Advertise(time);
}

void
Station::Deliver(const Notice::Body& body)
{
    m_group->shard->notices.push_back({m_now, m_id, true, body});
}

void
Station::Report(const Notice::Body& body)
{
    m_group->shard->notices.push_back({m_now, m_id, false, body});
}

void
Station::Observe(Port& port, PortObserver observer)
{
    port.observed |= observer.kinds;
    port.observers.push_back(std::move(observer));
}

void
Station::Broadcast(const PortEvent& event)
{
    for (const PortObserver& observer : event.port.observers)
    {
        if (observer.kinds & event.kind)
        {
            observer.notify(event);
        }
    }
}

} // namespace ns3::rdma
