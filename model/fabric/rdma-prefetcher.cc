// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-prefetcher.h"

#include "rdma-station.h"

#include "ns3/rdma-nic.h"
#include "ns3/rdma-switch.h"

namespace ns3::rdma
{

namespace
{

/// Objects keep what every frame needs at their start.
constexpr size_t HOT_BYTES = 3 * CACHE_LINE;

/// What one Run takes on.
constexpr size_t BATCH_STATIONS = 32;
constexpr size_t BATCH_PORTS = 64;

/// The state of more than this does not fit a core's own cache.
constexpr uint32_t MOST_PORTS = 256;
constexpr uint32_t MOST_STATIONS = 512;
constexpr uint32_t MOST_CONNECTIONS = 512;
constexpr uint32_t MOST_MEMBERS = 128; ///< Of a group, with the frames of a long window.

/// A station that has work on fewer than one in so many ports is fetched port by port.
constexpr uint32_t SPARSE = 4;

/// As much of a routing table as is worth fetching for each port that is due to receive or send.
constexpr size_t ROUTING_BYTES = 8 * CACHE_LINE;

/// Fetch an object of up to a cache line's size, which may lie across two.
template <typename T>
void
PrefetchSmall(const T* object)
{
    PrefetchBytes(object, 1);
    PrefetchBytes(
        reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(object) + sizeof(T) - 1),
        1);
}

/// Call @p visit with the frames that arrive at @p port by @p limit, or at least the next.
template <typename Visit>
void
ForEachArrival(const Port& port, Picoseconds limit, Visit visit)
{
    for (const Frame* frame = port.inbound.head; frame;
         frame = frame->nextArrival <= limit ? frame->next : nullptr)
    {
        visit(*frame);
    }
}

/// @return the bytes that @p port can still send by @p limit
int64_t
GetSendableBytes(const Port& port, Picoseconds limit)
{
    return std::max<Picoseconds>(limit - port.serveAt, 0) / port.byteTime;
}

/// @return the first frame of the lowest priority that @p port may send, if there is one
const Frame*
FindWaiting(const Port& port)
{
    const uint32_t ready = port.waiting & ~port.paused & ((1 << PRIORITIES) - 1);
    return ready ? port.classes[__builtin_ctz(ready)].queue.head : nullptr;
}

/// @return whether even a station that has just worked has much of its state out of the cache
bool
IsLarge(Station& station)
{
    return station.GetPorts().size() > MOST_PORTS ||
           (station.GetNic() && station.GetNic()->GetConnections().size() > MOST_CONNECTIONS);
}

} // namespace

bool
Prefetcher::AreMany(size_t stations)
{
    return stations > MOST_STATIONS;
}

void
Prefetcher::Add(Station& station)
{
    PrefetchBytes(m_stations.emplace_back(&station), sizeof(Station));
}

void
Prefetcher::Consider(const Group& group)
{
    m_turn += group.only ? 1 : group.members.size();
    const bool isCold = AreMany(m_turn - std::exchange(m_lastTurns[group.slot], m_turn));
    if (group.only && (isCold || IsLarge(*group.only)))
    {
        Add(*group.only);
    }
    else if (isCold && group.members.size() <= MOST_MEMBERS)
    {
        for (Station* member : group.members)
        {
            Add(*member);
        }
    }
}

void
Prefetcher::FetchStations(Picoseconds limit)
{
    for (const Station* station : m_stations)
    {
        if (station->m_nPorts <= MOST_PORTS)
        {
            station->m_agenda.Prefetch();
        }
        PrefetchBytes(station->m_nic ? static_cast<void*>(station->m_nic) : station->m_switch,
                      HOT_BYTES);
        station->m_alarms.Prefetch();
    }
    for (const Station* station : m_stations)
    {
        station->m_alarms.PeekDue(limit, MOST_PORTS, m_alarms);
    }
    for (const Alarm* alarm : m_alarms)
    {
        PrefetchBytes(alarm, CACHE_LINE);
    }
}

void
Prefetcher::FindPorts(const Station& station, Picoseconds limit)
{
    const uint32_t count = station.m_nPorts;
    m_dueSlots.clear();
    if (count > SPARSE)
    {
        station.m_agenda.FindDue(limit, m_dueSlots, 2 * MOST_PORTS);
    }
    if (count <= MOST_PORTS && (count <= SPARSE || SPARSE * m_dueSlots.size() >= count))
    {
        for (const Port& port : station.m_ports)
        {
            FetchPort(port);
        }
        if (station.m_switch)
        {
            station.m_settings.routing->Prefetch(station.m_id, m_dueSlots.size() * ROUTING_BYTES);
        }
    }
    else if (m_dueSlots.size() <= MOST_PORTS)
    {
        for (const uint32_t slot : m_dueSlots)
        {
            FetchPort(station.m_ports[slot < count ? slot : slot - count]);
            m_sparsePorts.push_back(m_ports.back());
            station.m_agenda.Prefetch(slot);
        }
    }
}

void
Prefetcher::FetchPort(const Port& port)
{
    PrefetchBytes(&port, 2 * CACHE_LINE);
    for (uint32_t rest = m_priorities; rest; rest &= rest - 1)
    {
        PrefetchBytes(&port.classes[__builtin_ctz(rest)], CACHE_LINE);
    }
    m_ports.push_back(&port);
}

void
Prefetcher::FetchPorts(Picoseconds limit)
{
    m_priorities = m_stations.front()->GetSettings().lanes.GetUsed();
    for (const Station* station : m_stations)
    {
        FindPorts(*station, limit);
    }
    for (const Alarm* alarm : m_alarms)
    {
        if (const Port* port = alarm->GetPort())
        {
            FetchPort(*port);
        }
    }
    for (const Station* station : m_stations)
    {
        for (size_t port = 0; station->m_nic && port < station->m_nPorts; ++port)
        {
            station->m_nic->GetSendQueue(port).Prefetch(m_priorities);
        }
    }
}

void
Prefetcher::FindChains(Picoseconds limit)
{
    for (const Port* port : m_ports)
    {
        PrefetchBytes(port->remote ? nullptr : port->peer, CACHE_LINE);
        if (port->paused | port->pausing)
        {
            port->flowControl->Prefetch(port->paused);
            port->station->m_agenda.Prefetch(port->station->m_nPorts + port->id);
        }
        if (port->faulty | port->observed)
        {
            PrefetchBytes(&port->loss, 2 * CACHE_LINE);
        }
        if (port->inbound.head)
        {
            m_chains.push_back({port->inbound.head, limit, false});
            PrefetchBytes(m_chains.back().frame, sizeof(Frame));
        }
        if (const Frame* first = FindWaiting(*port))
        {
            m_chains.push_back({first, GetSendableBytes(*port, limit), true});
            PrefetchBytes(m_chains.back().frame, sizeof(Frame));
        }
    }
}

void
Prefetcher::FetchFrames()
{
    for (size_t live = m_chains.size(); live > 0;)
    {
        const size_t count = std::exchange(live, 0);
        for (size_t i = 0; i < count; ++i)
        {
            Chain chain = m_chains[i];
            const Frame& frame = *chain.frame;
            if (frame.flags & Frame::TELEMETRY && frame.opcode != Opcode::ACKNOWLEDGE)
            {
                PrefetchSmall(m_annexes.emplace_back(frame.annex.get()));
            }
            chain.budget -= chain.isQueue * frame.size;
            chain.frame = frame.next;
            PrefetchBytes(frame.next, sizeof(Frame));
            m_chains[live] = chain;
            live +=
                (frame.next != nullptr) & (chain.budget >= (chain.isQueue ? 0 : frame.nextArrival));
        }
    }
    for (const Frame::Annex* annex : m_annexes)
    {
        PrefetchSmall(annex->hops.data() + annex->hops.size());
    }
    m_annexes.clear();
}

void
Prefetcher::FindPartners(const Port& port, Picoseconds limit)
{
    const Station& station = *port.station;
    NodeId latest = station.m_id;
    ForEachArrival(port, limit, [&](const Frame& frame) {
        if (frame.opcode != Opcode::PFC && frame.destination != station.m_id &&
            std::exchange(latest, NodeId{frame.destination}) != frame.destination)
        {
            if (const Hops hops = station.m_switch->FindHops(frame, m_scratch); hops.count == 1)
            {
                FetchPort(station.m_ports[hops.first->port]);
            }
        }
    });
    if (const Frame* frame = FindWaiting(port))
    {
        for (int64_t bytes = GetSendableBytes(port, limit); frame && bytes >= 0;
             frame = frame->next)
        {
            bytes -= frame->size;
            if (frame->ingress.port != Frame::LOCAL)
            {
                PrefetchBytes(&station.m_ports[frame->ingress.port], 2 * CACHE_LINE);
                PrefetchBytes(
                    &station.m_ports[frame->ingress.port].classes[frame->ingress.priority],
                    CACHE_LINE);
            }
        }
    }
}

void
Prefetcher::FindConnections(const Port& port, Picoseconds limit)
{
    const Station& station = *port.station;
    Nic& nic = *station.m_nic;
    if (port.serveAt <= limit)
    {
        nic.GetSendQueue(port.id).PeekDue(limit,
                                          port.paused,
                                          GetSendableBytes(port, limit) / nic.GetMtu() + 2,
                                          m_senders);
    }
    std::array<uint32_t, 2> latest{}; // The numbers that the last answer and request named.
    ForEachArrival(port, limit, [&](const Frame& frame) {
        if (frame.opcode > Opcode::CNP || frame.destination != station.GetId())
        {
            return;
        }
        const bool isRequest = IsRequest(frame.opcode);
        if (std::exchange(latest[isRequest], uint32_t{frame.queuePair}) != frame.queuePair)
        {
            m_addressed.emplace_back(&nic.GetConnections()[frame.queuePair], isRequest);
            PrefetchBytes(m_addressed.back().first, 1);
        }
        if (!isRequest && frame.flags & Frame::TELEMETRY)
        {
            PrefetchSmall(m_annexes.emplace_back(frame.annex.get()));
        }
    });
}

void
Prefetcher::FetchNeighbours(Picoseconds limit)
{
    const size_t known = m_ports.size();
    for (const Port* port : m_sparsePorts)
    {
        FindPartners(*port, limit);
    }
    for (size_t index = known; index < m_ports.size(); ++index)
    {
        PrefetchBytes(m_ports[index]->remote ? nullptr : m_ports[index]->peer, CACHE_LINE);
    }
    for (const Port* port : m_ports)
    {
        if (!port->remote)
        {
            PrefetchBytes(port->peer->inbound.tail, sizeof(Frame));
            PrefetchBytes(port->peer->station, 2 * CACHE_LINE);
        }
        if (port->observed)
        {
            PrefetchBytes(port->observers.data(), 2 * CACHE_LINE);
        }
        if (port->station->m_nic)
        {
            FindConnections(*port, limit);
        }
    }
    for (const Port* port : m_ports)
    {
        if (!port->remote)
        {
            const Station& peer = *port->peer->station;
            peer.m_nPorts > 1 ? peer.m_agenda.Prefetch(port->peer->id) : peer.m_agenda.Prefetch();
            PrefetchBytes(peer.m_due > limit ? peer.m_group : nullptr, 1);
        }
    }
}

void
Prefetcher::FetchConnections()
{
    for (const auto& [place, isRequest] : m_addressed)
    {
        if (isRequest)
        {
            (*place)->PrefetchResponder();
        }
        else
        {
            m_senders.push_back(*place);
        }
    }
    for (const Connection* connection : m_senders)
    {
        PrefetchBytes(connection, sizeof(Connection));
    }
    for (const Frame::Annex* annex : m_annexes)
    {
        PrefetchBytes(annex->hops.data(),
                      annex->hops.size() * sizeof(TelemetryHop) + CACHE_LINE / 2);
    }
    for (const Connection* connection : m_senders)
    {
        connection->PrefetchAlgorithm();
    }
    for (const auto& [place, isRequest] : m_addressed)
    {
        (*place)->PrefetchOwner(isRequest);
    }
}

void
Prefetcher::FetchRetired()
{
    const auto forEachNic = [this](auto fetch) {
        for (const Station* station : m_stations)
        {
            if (station->m_nic)
            {
                fetch(*station->m_nic);
            }
        }
    };
    forEachNic([](const Nic& nic) { PrefetchBytes(&nic, sizeof(Nic)); });
    forEachNic([](const Nic& nic) { nic.PrefetchRetired(); });
    forEachNic([](const Nic& nic) { nic.PrefetchRetiredAlgorithm(); });
}

void
Prefetcher::Fetch(Picoseconds limit, bool connecting)
{
    if (m_stations.empty())
    {
        return;
    }
    FetchStations(limit);
    FetchPorts(limit);
    FindChains(limit);
    FetchFrames();
    FetchNeighbours(limit);
    FetchConnections();
    if (connecting)
    {
        FetchRetired();
    }
    m_stations.clear();
    m_alarms.clear();
    m_ports.clear();
    m_sparsePorts.clear();
    m_chains.clear();
    m_annexes.clear();
    m_senders.clear();
    m_addressed.clear();
}

size_t
Prefetcher::Run(const Shard& shard,
                const std::vector<uint32_t>& slots,
                size_t next,
                Picoseconds limit)
{
    m_lastTurns.resize(shard.groups.size());
    for (size_t ports = 0;
         next < slots.size() && m_stations.size() < BATCH_STATIONS && ports < BATCH_PORTS;
         ++next)
    {
        const size_t before = m_stations.size();
        PrefetchBytes(&shard.groups[slots[std::min(next + BATCH_STATIONS, slots.size() - 1)]], 1);
        Consider(shard.groups[slots[next]]);
        ports += m_stations.size() > before ? m_stations.back()->m_nPorts : 0;
    }
    Fetch(limit);
    return next;
}

} // namespace ns3::rdma
