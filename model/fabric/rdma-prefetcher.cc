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
/// Of a wider station, most ports may be idle, and all would not fit the cache.
constexpr uint32_t MOST_PORTS = 256;

} // namespace

void
Prefetcher::Add(Station& station)
{
    if (station.m_nPorts <= MOST_PORTS)
    {
        m_stations.push_back(&station);
        m_portCount += station.m_nPorts;
        PrefetchBytes(&station, sizeof(Station));
    }
}

void
Prefetcher::FetchPorts()
{
    for (const Station* station : m_stations)
    {
        const int priority =
            __builtin_ctz(station->GetSettings().lanes.GetUsed() | 1 << CONTROL_QUEUE);
        station->m_agenda.Prefetch();
        PrefetchBytes(station->m_nic ? static_cast<void*>(station->m_nic) : station->m_switch,
                      HOT_BYTES);
        for (const Port& port : station->m_ports)
        {
            PrefetchBytes(&port, 2 * CACHE_LINE);
            PrefetchBytes(&port.classes[priority], 2 * CACHE_LINE);
            m_ports.push_back(&port);
        }
    }
}

void
Prefetcher::FindChains(Picoseconds limit)
{
    for (const Port* port : m_ports)
    {
        PrefetchBytes(port->remote ? port : port->peer, CACHE_LINE);
        if (port->inbound.head)
        {
            m_chains.push_back({port->inbound.head, limit, false});
            PrefetchBytes(m_chains.back().frame, sizeof(Frame));
        }
        if (const uint32_t ready = port->waiting & ~port->paused & ((1 << PRIORITIES) - 1))
        {
            m_chains.push_back(
                {port->classes[__builtin_ctz(ready)].queue.head,
                 static_cast<int64_t>(std::max<Picoseconds>(limit - port->serveAt, 0) /
                                      port->byteTime),
                 true});
            PrefetchBytes(m_chains.back().frame, sizeof(Frame));
        }
        if (Nic* nic = port->station->m_nic)
        {
            PrefetchBytes(&nic->GetSendQueue(*port), HOT_BYTES);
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
            if (frame.flags & Frame::TELEMETRY)
            {
                PrefetchBytes(m_annexes.emplace_back(frame.annex.get()), CACHE_LINE);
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
        PrefetchBytes(annex->hops.data() + annex->hops.size(), CACHE_LINE);
    }
}

void
Prefetcher::FetchConnections(const Port& port)
{
    // Two frames usually name both the connection that sends and the one that receives.
    const Frame* frame = port.inbound.head;
    for (int left = 2; frame && left > 0; frame = frame->next, --left)
    {
        if (frame->opcode <= Opcode::CNP && frame->destination == port.station->GetId())
        {
            PrefetchBytes(m_connections.emplace_back(port.station->m_nic->Peek(*frame)),
                          sizeof(Connection));
        }
    }
}

void
Prefetcher::FetchNeighbours()
{
    for (const Port* port : m_ports)
    {
        if (!port->remote)
        {
            PrefetchBytes(port->peer->inbound.tail, sizeof(Frame));
            PrefetchBytes(port->peer->station, 2 * CACHE_LINE);
        }
        if (port->station->m_nic)
        {
            FetchConnections(*port);
        }
    }
    for (const Port* port : m_ports)
    {
        if (!port->remote)
        {
            port->peer->station->m_agenda.Prefetch(port->peer->id);
        }
    }
    for (const Connection* connection : m_connections)
    {
        PrefetchBytes(connection->pacer.GetAlgorithm(), HOT_BYTES);
    }
}

void
Prefetcher::Run(Picoseconds limit)
{
    FetchPorts();
    FindChains(limit);
    FetchFrames();
    FetchNeighbours();
    m_portCount = 0;
    m_stations.clear();
    m_ports.clear();
    m_chains.clear();
    m_annexes.clear();
    m_connections.clear();
}

} // namespace ns3::rdma
