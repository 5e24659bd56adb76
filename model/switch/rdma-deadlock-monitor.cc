// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-deadlock-monitor.h"

#include "rdma-deadlock-search.h"
#include "rdma-switch.h"

#include "ns3/rdma-fabric.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

/// Each cycle holds a frame on an old route. No new ones arise, so dropping them ends such cycles.
void
ClearStaleCycles(const Fabric& fabric, DeadlockSearch& search)
{
    for (const PortPriority& queue : search.inCycles)
    {
        if (Port* port = queue.Find(fabric))
        {
            port->station->Flush(*port, queue.priority, DropReason::NO_ROUTE);
        }
    }
    for (std::string& cycle : search.cycles)
    {
        cycle += " (left by a change of routes, and cleared by dropping its frames)";
    }
}

bool
HasWatchdog(const Fabric& fabric, const PortPriority& queue)
{
    const Port* port = queue.Find(fabric);
    const Switch* owner = port ? port->station->GetSwitch() : nullptr;
    return owner && owner->GetWatchdog().detection && port->classes[queue.priority].queue.head;
}

void
Freeze(const Fabric& fabric, const PortPriority& queue)
{
    if (Port* port = queue.Find(fabric))
    {
        port->flowControl->Freeze(queue.priority);
    }
    if (Port* pauser = queue.GetPeer(fabric).Find(fabric))
    {
        pauser->flowControl->StopRefreshing(queue.priority);
    }
}

} // namespace

DeadlockMonitor::DeadlockMonitor(Fabric& fabric, std::function<void(const std::string&)> found)
    : m_fabric(fabric),
      m_found(std::move(found))
{
}

void
DeadlockMonitor::Suspect(Picoseconds time)
{
    if (Heeds(time))
    {
        m_busyUntil = time + m_fabric.GetTimekeeper().GetMaxLag();
        Simulator::Schedule(ToTime(m_busyUntil) - Simulator::Now(), &DeadlockMonitor::Search, this);
    }
}

void
DeadlockMonitor::NoteFailure()
{
    if (m_permanent)
    {
        Suspect(std::max(m_fabric.GetTimekeeper().GetNow(), m_busyUntil + 1));
    }
}

void
DeadlockMonitor::Search()
{
    // Flows that have failed already are judged by what was known at their time.
    m_fabric.GetTimekeeper().CatchUpAll();
    DeadlockSearch search;
    m_fabric.GetTimekeeper().ChangeAll([&] {
        search = FindDeadlocks(m_fabric);
        // Even one watchdog may yet set everything moving.
        const bool watched = Ranks::Any(std::any_of(
            search.stuck.begin(),
            search.stuck.end(),
            [this](const PortPriority& queue) { return HasWatchdog(m_fabric, queue); }));
        if (!watched && m_rerouted && !search.cycles.empty() &&
            m_fabric.GetRouting().GetTraits().deadlockFree)
        {
            ClearStaleCycles(m_fabric, search);
        }
        else if (!watched)
        {
            m_permanent = !search.cycles.empty();
            for (const PortPriority& queue : search.stuck)
            {
                Freeze(m_fabric, queue);
            }
        }
    });
    // A rest in proportion to the work keeps the searches a small part of any run.
    const auto work =
        static_cast<Picoseconds>(search.framesRead + m_fabric.GetTopology().GetLinks().size());
    m_busyUntil += 100 * MICROSECOND + work * 50 * NANOSECOND;
    for (const std::string& cycle : search.cycles)
    {
        if (std::find(m_cycles.begin(), m_cycles.end(), cycle) == m_cycles.end())
        {
            m_found(m_cycles.emplace_back(cycle));
        }
    }
}

} // namespace ns3::rdma
