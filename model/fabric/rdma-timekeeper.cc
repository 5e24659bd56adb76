// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-timekeeper.h"

#include "rdma-fabric.h"

#include "ns3/abort.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

Timekeeper::Timekeeper(Fabric& fabric)
    : m_fabric(fabric),
      m_shards(fabric),
      m_prefetcher(fabric)
{
    if (Ranks::GetCount() > 1)
    {
        m_border.emplace(fabric);
    }
}

void
Timekeeper::Arrange(uint32_t threads)
{
    m_tick = GetTick();
    m_lastTick = NEVER / 2 / m_tick;
    if (m_tick > MICROSECOND)
    {
        throw InputError("a fabric needs a Time resolution of microseconds or finer, or its timers "
                         "would round to zero");
    }
    m_window = std::min(m_shards.Arrange(threads), std::max(m_windowLimit, m_tick));
    m_watched.Reset(m_shards.GetGroups().size());
    for (const auto& station : m_fabric.GetStations())
    {
        Attend(*station, Station::Attention::NONE);
    }
}

Picoseconds
Timekeeper::GetNow() const
{
    const Time now = Simulator::Now();
    return m_tick == 1 ? now.ToInteger(Time::PS) : std::min(now.GetTimeStep(), m_lastTick) * m_tick;
}

Picoseconds
Timekeeper::GetEarliest() const
{
    return m_border ? m_agreed.earliest : m_shards.GetEarliest();
}

void
Timekeeper::Attend(Station& station, Station::Attention attention)
{
    station.m_attention = std::max(station.m_attention, attention);
    if (station.m_attention == Station::Attention::NONE)
    {
        return;
    }
    m_anyWatched = true;
    if (attention == Station::Attention::EAGER)
    {
        Ranks::Refuse("a trace sink that hears of every packet");
    }
    if (!station.IsLocal())
    {
        return;
    }
    Group& group = *station.m_group;
    group.eager |= station.m_attention == Station::Attention::EAGER;
    group.listening = true;
}

void
Timekeeper::LimitWindow(Picoseconds limit)
{
    m_windowLimit = std::min(m_windowLimit, limit);
    m_window = std::min(m_window, std::max(limit, m_tick));
}

void
Timekeeper::Meet()
{
    NoticeBoard& board = m_fabric.GetNotices();
    if (!m_border)
    {
        for (const auto& shard : m_shards.GetShards())
        {
            board.Take(shard->notices);
        }
        return;
    }
    std::vector<Notice> notices;
    m_agreed = m_border->Meet({m_shards.GetEarliest(),
                               std::min(std::exchange(m_lowest, NEVER), m_agreed.lowest),
                               m_windowEnd,
                               m_watched.GetEarliest(),
                               std::exchange(m_interrupted, false)},
                              m_shards.GetShards(),
                              notices);
    board.Take(notices);
    m_windowEnd = m_agreed.windowEnd;
    m_unsettled = false;
    if (m_agreed.interrupted)
    {
        Simulator::Stop();
    }
}

void
Timekeeper::Interrupt()
{
    m_interrupted = true;
    if (!m_border)
    {
        Simulator::Stop();
    }
}

void
Timekeeper::AdvanceWatched(Picoseconds limit)
{
    while (m_watched.GetEarliest() <= limit)
    {
        m_prefetcher.FetchWatched(m_watched, m_window, m_windowEnd);
        Group& group = *m_shards.GetGroups()[m_watched.GetEarliestSlot()];
        m_watched.Set(group.index, NEVER);
        group.Advance(limit);
        m_shards.EmptyOutboxes(*group.shard);
        Watch(group);
    }
}

void
Timekeeper::AdvanceAll(Picoseconds limit)
{
    // User code runs on the calling thread alone, so whatever may reach it goes first.
    AdvanceWatched(limit);
    m_shards.Advance(limit);
    Meet();
}

void
Timekeeper::Watch(Group& group)
{
    if (!group.listening || group.advancing)
    {
        return;
    }
    const Picoseconds time = group.eager ? group.due : group.FindCompletion(m_windowEnd);
    // In whole ticks, so that groups which share one go in the order of their nodes.
    m_watched.Set(group.index,
                  time > m_windowEnd || time == NEVER ? NEVER
                                                      : (time + m_tick - 1) / m_tick * m_tick);
}

void
Timekeeper::OpenWindow()
{
    const Picoseconds earliest = GetEarliest();
    m_windowEnd = earliest == NEVER ? NEVER : (earliest + m_window) / m_tick * m_tick;
    if (!m_anyWatched || earliest == NEVER)
    {
        return;
    }
    m_unsettled = m_border.has_value();
    for (const auto& shard : m_shards.GetShards())
    {
        shard->ForEachDue(m_windowEnd, std::mem_fn(&Group::listening), [this](Group& group) {
            Watch(group);
        });
    }
}

void
Timekeeper::CatchUp(Station& station)
{
    Group& group = *station.m_group;
    if (!group.advancing)
    {
        const Picoseconds now = GetNow();
        group.Advance(now);
        station.m_now = now;
    }
    else if (group.eager)
    {
        // A trace sink asks. Its group has done all that comes before the present tick.
        station.m_now = std::max(station.m_now, GetNow() - m_tick + 1);
    }
}

void
Timekeeper::Reconsider(Station& station)
{
    Group& group = *station.m_group;
    if (m_border)
    {
        // Work that begins at or after the earliest known cannot shorten the window.
        m_unsettled |= m_anyWatched || GetNow() < m_agreed.earliest;
        m_border->NoteVisit(station.GetId());
    }
    if (station.IsLocal())
    {
        m_shards.EmptyOutboxes(*group.shard);
    }
    if (group.due != NEVER)
    {
        m_windowEnd =
            std::min(m_windowEnd, (std::max(group.due, GetNow()) + m_window) / m_tick * m_tick);
    }
    Watch(group);
    Schedule();
}

void
Timekeeper::CatchUpAll()
{
    AdvanceAll(GetNow());
    m_fabric.GetNotices().HandOutReports();
    Schedule();
}

void
Timekeeper::ChangeAll(const std::function<void()>& change)
{
    const Picoseconds now = GetNow();
    AdvanceAll(now);
    for (const Group* group : m_shards.GetGroups())
    {
        NS_ABORT_MSG_IF(group->advancing,
                        "A trace sink cannot change the whole fabric. Make the change from "
                        "Simulator::ScheduleNow.");
        for (Station* station : group->members)
        {
            station->m_now = now;
        }
    }
    change();
    for (const auto& shard : m_shards.GetShards())
    {
        m_shards.EmptyOutboxes(*shard);
    }
    Meet();
    OpenWindow();
    Schedule();
}

void
Timekeeper::Wake()
{
    const Picoseconds now = GetNow();
    m_wakeAt = NEVER;
    m_waking = true;
    if (now < m_windowEnd)
    {
        AdvanceWatched(now);
        Meet();
    }
    else
    {
        AdvanceAll(now);
        OpenWindow();
        m_fabric.GetNotices().HandOutReports();
    }
    m_fabric.GetNotices().HandOutDeliveries(now - m_tick + 1);
    m_waking = false;
    Schedule();
}

void
Timekeeper::Schedule()
{
    if (std::exchange(m_waking, true))
    {
        return;
    }
    // One process would have told them of work that another rank has begun and done meanwhile.
    const Picoseconds lowest = std::exchange(m_agreed.lowest, NEVER);
    for (const auto& listener : m_listeners)
    {
        listener(std::min(lowest, GetEarliest()));
    }
    m_waking = false;
    if (m_border)
    {
        m_lowest = std::min(m_lowest, m_shards.GetEarliest());
    }
    else
    {
        Meet();
    }
    const NoticeBoard& board = m_fabric.GetNotices();
    if (board.GetOldestReport() != NEVER)
    {
        // A change from outside may have moved the window's end far off.
        m_windowEnd =
            std::min(m_windowEnd,
                     std::max(GetNow(), (board.GetOldestReport() + m_window) / m_tick * m_tick));
    }
    const Picoseconds watched = m_border ? m_agreed.watched : m_watched.GetEarliest();
    const Picoseconds next =
        m_unsettled || board.HasDeliveries() ? GetNow() : std::min(m_windowEnd, watched);
    if (next == m_wakeAt)
    {
        return;
    }
    Stop();
    m_wakeAt = next;
    if (next != NEVER)
    {
        m_wake = Simulator::Schedule(Max(ToTime(next) - Simulator::Now(), Time()),
                                     &Timekeeper::Wake,
                                     this);
    }
}

void
Timekeeper::Stop()
{
    if (std::exchange(m_wakeAt, NEVER) != NEVER)
    {
        Simulator::Remove(m_wake);
    }
}

} // namespace ns3::rdma
