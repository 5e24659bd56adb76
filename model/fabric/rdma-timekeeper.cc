// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-timekeeper.h"

#include "rdma-fabric.h"
#include "rdma-partition.h"
#include "rdma-worker-pool.h"

#include "ns3/abort.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

Timekeeper::Timekeeper(Fabric& fabric)
    : m_fabric(fabric)
{
    m_farGroup.shard = &m_farShard;
    if (Ranks::GetCount() > 1)
    {
        m_border.emplace(fabric);
    }
}

Timekeeper::~Timekeeper() = default;

void
Timekeeper::Arrange(uint32_t threads)
{
    m_tick = GetTick();
    if (m_tick > MICROSECOND)
    {
        throw InputError("a fabric needs a Time resolution of microseconds or finer, or its timers "
                         "would round to zero");
    }
    ArrangeShards(FindOwnGroups(), threads);
    FindWindow();
}

std::vector<std::vector<NodeId>>
Timekeeper::FindOwnGroups()
{
    std::vector<std::vector<NodeId>> own;
    for (std::vector<NodeId>& nodes : FindGroups(m_fabric.GetTopology()))
    {
        const Station& first = m_fabric.GetStation(nodes.front());
        for (const NodeId node : nodes)
        {
            Station& station = m_fabric.GetStation(node);
            station.m_group = &m_farGroup;
            if (station.GetRank() != first.GetRank())
            {
                Ranks::Refuse("the short links that join nodes " + std::to_string(first.GetId()) +
                              " and " + std::to_string(node));
            }
        }
        if (first.IsLocal())
        {
            own.push_back(std::move(nodes));
        }
    }
    return own;
}

void
Timekeeper::ArrangeShards(const std::vector<std::vector<NodeId>>& groups, uint32_t threads)
{
    const std::vector<uint32_t> shardOfGroup =
        DivideGroups(m_fabric.GetTopology(), groups, threads);
    // Shards are kept even if they fall out of use, since their pools own frames.
    while (m_shards.size() < threads)
    {
        m_shards.push_back(std::make_unique<Shard>());
        m_shards.back()->index = m_shards.size() - 1;
    }
    m_farShard.index = m_shards.size();
    m_workers = threads > 1 ? std::make_unique<WorkerPool>(m_shards.size()) : nullptr;
    for (const auto& shard : m_shards)
    {
        const auto size = std::count(shardOfGroup.begin(), shardOfGroup.end(), shard->index);
        shard->groups.clear();
        shard->groups.reserve(size);
        shard->agenda.Reset(size);
        shard->outboxes.resize(m_shards.size() + 1);
    }
    m_groups.clear();
    m_watched.Reset(groups.size());
    for (const std::vector<NodeId>& nodes : groups)
    {
        Shard& shard = *m_shards[shardOfGroup[m_groups.size()]];
        Group& group = shard.groups.emplace_back();
        group.shard = &shard;
        group.slot = shard.groups.size() - 1;
        group.index = m_groups.size();
        m_groups.push_back(&group);
        if (nodes.size() == 1)
        {
            group.only = &m_fabric.GetStation(nodes[0]);
        }
        else
        {
            group.agenda.Reset(nodes.size());
        }
        for (const NodeId node : nodes)
        {
            Station& station = m_fabric.GetStation(node);
            station.m_group = &group;
            station.m_member = group.members.size();
            group.members.push_back(&station);
            group.Advertise(station.m_member, station.m_due);
            Attend(station, station.m_attention);
        }
    }
}

void
Timekeeper::FindWindow()
{
    m_window = std::max(m_windowLimit, m_tick);
    for (const auto& station : m_fabric.GetStations())
    {
        for (Port& port : station->GetPorts())
        {
            Group& group = *station->m_group;
            const Group& other = *port.peer->station->m_group;
            Picoseconds& bound = &group == &other ? group.lookahead : m_window;
            bound = std::min(bound, port.delay);
            port.remote = group.shard != other.shard;
            port.peerShard = other.shard->index;
        }
    }
    const std::vector<Picoseconds> windows = Ranks::Gather(std::vector{m_window});
    m_window = *std::min_element(windows.begin(), windows.end());
}

Picoseconds
Timekeeper::GetNow() const
{
    const Time now = Simulator::Now();
    return m_tick == 1 ? now.ToInteger(Time::PS)
                       : std::min(now.GetTimeStep(), NEVER / 2 / m_tick) * m_tick;
}

Picoseconds
Timekeeper::GetEarliest() const
{
    return m_border ? m_agreed.earliest : GetOwnEarliest();
}

Picoseconds
Timekeeper::GetOwnEarliest() const
{
    Picoseconds earliest = NEVER;
    for (const auto& shard : m_shards)
    {
        earliest = std::min(earliest, shard->agenda.GetEarliest());
    }
    return earliest;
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
    // Arrivals from within a group are not known a window ahead, so any of them may complete.
    Group& group = *station.m_group;
    group.eager |= station.m_attention == Station::Attention::EAGER || !group.only;
    group.listening = true;
}

void
Timekeeper::LimitWindow(Picoseconds limit)
{
    m_windowLimit = std::min(m_windowLimit, limit);
    m_window = std::min(m_window, std::max(limit, m_tick));
}

void
Timekeeper::EmptyOutboxes(Shard& shard) const
{
    for (uint32_t target = 0; target < m_shards.size(); ++target)
    {
        shard.EmptyOutbox(target);
    }
}

void
Timekeeper::Meet()
{
    NoticeBoard& board = m_fabric.GetNotices();
    if (!m_border)
    {
        for (const auto& shard : m_shards)
        {
            board.Take(shard->notices);
        }
        return;
    }
    std::vector<Notice> notices;
    m_agreed = m_border->Meet({GetOwnEarliest(),
                               std::min(std::exchange(m_lowest, NEVER), m_agreed.lowest),
                               m_windowEnd,
                               m_watched.GetEarliest(),
                               std::exchange(m_interrupted, false)},
                              m_shards,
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
        Group& group = *m_groups[m_watched.GetEarliestSlot()];
        m_watched.Set(group.index, NEVER);
        group.Advance(limit);
        EmptyOutboxes(*group.shard);
        Watch(group);
    }
}

void
Timekeeper::AdvanceAll(Picoseconds limit)
{
    const auto advance = [&](uint32_t shard) { m_shards[shard]->Advance(limit); };
    const auto receive = [&](uint32_t target) {
        for (const auto& shard : m_shards)
        {
            shard->EmptyOutbox(target);
        }
    };
    // User code runs on the calling thread alone, so whatever may reach it goes first.
    AdvanceWatched(limit);
    const auto busy = std::count_if(m_shards.begin(), m_shards.end(), [&](const auto& shard) {
        return shard->agenda.GetEarliest() <= limit;
    });
    if (busy > 1 && !m_serial)
    {
        const auto began = std::chrono::steady_clock::now();
        m_workers->Run(advance);
        m_workers->Run(receive);
        m_threadedTime += std::chrono::steady_clock::now() - began;
    }
    else
    {
        for (uint32_t shard = 0; shard < m_shards.size(); ++shard)
        {
            advance(shard);
        }
        for (uint32_t shard = 0; shard < m_shards.size(); ++shard)
        {
            receive(shard);
        }
    }
    for (size_t shard = 0; m_workers && shard < m_shards.size(); ++shard)
    {
        m_shards[shard]->pool.ShareWith(m_shards[(shard + 1) % m_shards.size()]->pool);
    }
    Meet();
}

void
Timekeeper::Watch(Group& group)
{
    if (!group.listening || group.advancing)
    {
        return;
    }
    const Picoseconds time = group.eager ? group.due : group.only->FindCompletion(m_windowEnd);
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
    for (const auto& shard : m_shards)
    {
        std::vector<uint32_t>& slots = shard->due;
        slots.clear();
        shard->agenda.FindDue(m_windowEnd, slots);
        slots.erase(std::remove_if(slots.begin(),
                                   slots.end(),
                                   [&](uint32_t slot) { return !shard->groups[slot].listening; }),
                    slots.end());
        for (size_t next = 0, fetched = 0; next < slots.size(); ++next)
        {
            fetched =
                next < fetched ? fetched : shard->prefetcher.Run(*shard, slots, next, m_windowEnd);
            Watch(shard->groups[slots[next]]);
        }
    }
}

void
Timekeeper::CatchUp(Station& station)
{
    Group& group = *station.m_group;
    if (!group.advancing)
    {
        const Picoseconds now = GetNow();
        if (group.due <= now)
        {
            group.shard->prefetcher.Run(group, std::clamp(m_windowEnd, now, now + m_window));
        }
        group.Advance(now);
        station.m_now = now;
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
        EmptyOutboxes(*group.shard);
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
    for (const Group* group : m_groups)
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
    for (const auto& shard : m_shards)
    {
        EmptyOutboxes(*shard);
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
        m_lowest = std::min(m_lowest, GetOwnEarliest());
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
