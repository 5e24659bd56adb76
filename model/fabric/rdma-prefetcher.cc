// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-prefetcher.h"

#include "rdma-station.h"

namespace ns3::rdma
{

void
Prefetcher::Add(const Station& station, Picoseconds limit)
{
    m_slots.clear();
    station.m_agenda.FindDue(limit, m_slots);
    for (const uint32_t slot : m_slots)
    {
        if (slot < station.m_nPorts)
        {
            m_chains.push_back({station.m_ports[slot].inbound.head, limit, false});
            continue;
        }
        const Port& port = station.m_ports[slot - station.m_nPorts];
        __builtin_prefetch(port.peer, 1);
        if (const uint32_t ready = port.waiting & ~port.paused & ((1 << PRIORITIES) - 1))
        {
            m_chains.push_back({port.classes[__builtin_ctz(ready)].queue.head,
                                static_cast<int64_t>((limit - port.serveAt) / port.byteTime),
                                true});
        }
    }
}

void
Prefetcher::Run()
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
                __builtin_prefetch(m_annexes.emplace_back(frame.annex.get()), 1);
            }
            chain.budget -= chain.isQueue * frame.size;
            chain.frame = frame.next;
            __builtin_prefetch(frame.next, 1);
            m_chains[live] = chain;
            live +=
                (frame.next != nullptr) & (chain.budget >= (chain.isQueue ? 0 : frame.nextArrival));
        }
    }
    for (const Frame::Annex* annex : m_annexes)
    {
        __builtin_prefetch(annex->hops.data() + annex->hops.size(), 1);
    }
    m_chains.clear();
    m_annexes.clear();
}

} // namespace ns3::rdma
