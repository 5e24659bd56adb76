// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-early-prefetcher.h"

#include "rdma-fabric.h"

namespace ns3::rdma
{

void
EarlyPrefetcher::FetchConnecting(const std::vector<NodeId>& hosts)
{
    Timekeeper& timekeeper = m_fabric.GetTimekeeper();
    if (!Prefetcher::AreMany(timekeeper.GetShards().GetGroups().size()))
    {
        return;
    }
    for (const NodeId host : hosts)
    {
        if (host < m_fabric.GetStations().size())
        {
            m_prefetcher.Add(m_fabric.GetStation(host));
        }
    }
    m_prefetcher.Fetch(timekeeper.GetNow(), true);
}

void
EarlyPrefetcher::FetchWatched(const Agenda& watched, Picoseconds window, Picoseconds windowEnd)
{
    constexpr size_t BATCH = 32;
    const std::vector<Group*>& groups = m_fabric.GetTimekeeper().GetShards().GetGroups();
    if (m_ahead == 0 && Prefetcher::AreMany(groups.size()))
    {
        const Picoseconds until = std::min(watched.GetEarliest() + m_span, windowEnd);
        m_batch.clear();
        watched.FindDue(until, m_batch, BATCH);
        m_ahead = m_batch.size();
        m_span = m_batch.size() == BATCH ? m_span * 3 / 4
                                         : std::min(m_span * 5 / 4 + NANOSECOND, window);
        for (const uint32_t index : m_batch)
        {
            if (const Group& group = *groups[index]; group.only && !group.eager)
            {
                m_prefetcher.Add(*group.only);
            }
        }
        // A little further, since the search for the next completion follows.
        m_prefetcher.Fetch(until + window / 8, true);
    }
    m_ahead -= m_ahead > 0;
}

} // namespace ns3::rdma
