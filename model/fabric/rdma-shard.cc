// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-shard.h"

#include "rdma-station.h"

namespace ns3::rdma
{

void
Group::Advertise(uint32_t member, Picoseconds time)
{
    if (!only)
    {
        agenda.Set(member, time);
    }
    if (time < due)
    {
        due = time;
        shard->agenda.Set(slot, time);
    }
}

void
Group::Advance(Picoseconds limit)
{
    // A trace sink may call back into the group that called it.
    if (advancing || due > limit)
    {
        return;
    }
    advancing = true;
    if (only)
    {
        only->Advance(limit);
        due = only->m_due;
    }
    else
    {
        while (agenda.GetEarliest() <= limit)
        {
            const uint32_t member = agenda.GetEarliestSlot();
            members[member]->Advance(std::min(limit, agenda.GetEarliest() + lookahead));
            agenda.Set(member, members[member]->m_due);
        }
        due = agenda.GetEarliest();
    }
    shard->agenda.Set(slot, due);
    advancing = false;
}

Picoseconds
Group::FindCompletion(Picoseconds limit) const
{
    // A larger group has work in most ticks, and the search would cost more than their events.
    constexpr size_t MOST_SEARCHED = 128;
    if (only)
    {
        return only->FindCompletion(limit);
    }
    if (due > limit || due == NEVER || members.size() > MOST_SEARCHED)
    {
        return due;
    }
    // Arrivals from within the group are known only so far ahead, and any later one may complete.
    Picoseconds earliest = due + lookahead;
    for (uint32_t member = 0; member < members.size(); ++member)
    {
        if (const Picoseconds until = std::min(limit, earliest);
            agenda.GetTime(member) <= until &&
            members[member]->m_attention != Station::Attention::NONE)
        {
            earliest = std::min(earliest, members[member]->FindCompletion(until));
        }
    }
    return earliest;
}

void
Shard::Advance(Picoseconds limit)
{
    std::for_each(outboxes.begin(), outboxes.end(), std::mem_fn(&Outbox::Reclaim));
    ForEachDue(
        limit,
        [](const Group&) { return true; },
        [limit](Group& group) { group.Advance(limit); });
}

} // namespace ns3::rdma
