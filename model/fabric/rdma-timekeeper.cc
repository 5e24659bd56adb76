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

Timekeeper::Timekeeper() = default;
Timekeeper::~Timekeeper() = default;

void
Timekeeper::Arrange(const Topology& topology,
                    const std::vector<std::unique_ptr<Station>>& stations,
                    uint32_t threads)
{
    m_tick = GetTick();
    if (m_tick > MICROSECOND)
    {
        throw InputError("a fabric needs a Time resolution of microseconds or finer, or its timers "
                         "would round to zero");
    }
    m_contexts.clear();
    for (const auto& station : stations)
    {
        m_contexts.push_back(station->GetFabric().GetNode(station->GetId())->GetId());
    }
    const Partition partition = MakePartition(topology, std::max(SHORT_DELAY, m_tick), threads);
    // Shards are kept even if they fall out of use, since their pools own frames.
    while (m_shards.size() < threads)
    {
        m_shards.push_back(std::make_unique<Shard>());
        m_shards.back()->index = m_shards.size() - 1;
    }
    m_workers = threads > 1 ? std::make_unique<WorkerPool>(m_shards.size()) : nullptr;
    for (const auto& shard : m_shards)
    {
        const auto size =
            std::count(partition.shardOfGroup.begin(), partition.shardOfGroup.end(), shard->index);
        shard->groups.clear();
        shard->groups.reserve(size);
        shard->agenda.Reset(size);
        shard->outboxes.resize(m_shards.size());
    }
    m_groups.clear();
    m_watched.Reset(partition.groups.size());
    for (const std::vector<NodeId>& nodes : partition.groups)
    {
        Shard& shard = *m_shards[partition.shardOfGroup[m_groups.size()]];
        Group& group = shard.groups.emplace_back();
        group.shard = &shard;
        group.slot = shard.groups.size() - 1;
        group.index = m_groups.size();
        m_groups.push_back(&group);
        if (nodes.size() == 1)
        {
            group.only = stations[nodes[0]].get();
        }
        else
        {
            group.agenda.Reset(nodes.size());
        }
        for (const NodeId node : nodes)
        {
            Station& station = *stations[node];
            station.m_group = &group;
            station.m_member = group.members.size();
            group.members.push_back(&station);
            group.Advertise(station.m_member, station.m_due);
            Attend(station, station.m_attention);
        }
    }
    m_window = std::max(m_windowLimit, m_tick);
    for (const auto& station : stations)
    {
        for (Port& port : station->GetPorts())
        {
            Group& group = *station->m_group;
            const Group& other = *port.peer->station->m_group;
            Picoseconds& bound = &group == &other ? group.lookahead : m_window;
            bound = std::min(bound, port.delay);
            port.remote = group.shard != other.shard;
        }
    }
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
    // Arrivals from within a group are not known a window ahead, so any of them may complete.
    Group& group = *station.m_group;
    group.eager |= station.m_attention == Station::Attention::EAGER || !group.only;
    group.listening = true;
    m_anyWatched = true;
}

void
Timekeeper::LimitWindow(Picoseconds limit)
{
    m_windowLimit = std::min(m_windowLimit, limit);
    m_window = std::min(m_window, std::max(limit, m_tick));
}

void
Timekeeper::EmptyOutboxes(Shard& shard)
{
    for (uint32_t target = 0; target < shard.outboxes.size(); ++target)
    {
        shard.EmptyOutbox(target);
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
        m_workers->Run(advance);
        m_workers->Run(receive);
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
    for (const auto& shard : m_shards)
    {
        shard->due.clear();
        shard->agenda.FindDue(m_windowEnd, shard->due);
        for (const uint32_t slot : shard->due)
        {
            Watch(shard->groups[slot]);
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
        group.Advance(now);
        station.m_now = now;
    }
}

void
Timekeeper::Reconsider(Station& station)
{
    Group& group = *station.m_group;
    EmptyOutboxes(*group.shard);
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
    HandOutReports();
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
    }
    else
    {
        AdvanceAll(now);
        OpenWindow();
        HandOutReports();
    }
    HandOutDeliveries();
    m_waking = false;
    Schedule();
}

std::vector<DeferredCall>
Timekeeper::Collect(std::vector<DeferredCall> Shard::*calls)
{
    std::vector<DeferredCall> all;
    for (const auto& shard : m_shards)
    {
        std::vector<DeferredCall>& own = *shard.*calls;
        std::move(own.begin(), own.end(), std::back_inserter(all));
        own.clear();
    }
    return all;
}

void
Timekeeper::HandOutDeliveries()
{
    std::vector<DeferredCall> calls = Collect(&Shard::deliveries);
    std::stable_sort(calls.begin(), calls.end(), [](const auto& a, const auto& b) {
        return a.node < b.node;
    });
    for (DeferredCall& call : calls)
    {
        NS_ABORT_MSG_IF(call.time + m_tick <= GetNow(),
                        "Node " << call.node << " met a completion at " << call.time
                                << " ps that had no event of its own.");
        Simulator::ScheduleWithContext(m_contexts[call.node], Time(), std::move(call.action));
    }
}

void
Timekeeper::HandOutReports()
{
    // A report may itself ask for all stations to catch up.
    if (std::exchange(m_reporting, true))
    {
        return;
    }
    std::vector<DeferredCall> calls = Collect(&Shard::reports);
    std::stable_sort(calls.begin(), calls.end(), [](const auto& a, const auto& b) {
        return std::tie(a.time, a.node) < std::tie(b.time, b.node);
    });
    for (const DeferredCall& call : calls)
    {
        call.action();
    }
    m_reporting = false;
}

void
Timekeeper::Schedule()
{
    if (std::exchange(m_waking, true))
    {
        return;
    }
    for (const auto& listener : m_listeners)
    {
        listener(GetEarliest());
    }
    m_waking = false;
    Picoseconds next = std::min(m_windowEnd, m_watched.GetEarliest());
    for (const auto& shard : m_shards)
    {
        if (!shard->reports.empty())
        {
            // A change from outside may have moved the window's end far off.
            m_windowEnd =
                std::min(m_windowEnd,
                         std::max(GetNow(), (shard->oldestReport + m_window) / m_tick * m_tick));
            next = std::min(next, m_windowEnd);
        }
        if (!shard->deliveries.empty())
        {
            next = GetNow();
        }
    }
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
