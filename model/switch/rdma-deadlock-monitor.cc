// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-deadlock-monitor.h"

#include "rdma-deadlock-search.h"
#include "rdma-switch.h"

#include "ns3/rdma-fabric.h"

namespace ns3::rdma
{

namespace
{

/// Each cycle holds a frame on an old route. No new ones arise, so dropping them ends such cycles.
void
ClearStaleCycles(DeadlockSearch& search)
{
    for (const auto& [port, priority] : search.inCycles)
    {
        port->station->Flush(*port, priority, DropReason::NO_ROUTE);
    }
    for (std::string& cycle : search.cycles)
    {
        cycle += " (left by a change of routes, and cleared by dropping its frames)";
    }
}

} // namespace

DeadlockMonitor::DeadlockMonitor(Fabric& fabric, std::function<void(const std::string&)> found)
    : m_fabric(fabric),
      m_found(std::move(found)),
      m_search([this] { Search(); })
{
}

void
DeadlockMonitor::Search()
{
    DeadlockSearch search;
    m_fabric.GetTimekeeper().ChangeAll([&] {
        search = FindDeadlocks(m_fabric.GetStations());
        // Even one watchdog may yet set everything moving.
        const bool watched =
            std::any_of(search.stuck.begin(), search.stuck.end(), [](const PortPriority& queue) {
                const Switch* owner = queue.port->station->GetSwitch();
                return owner && owner->GetWatchdog().detection &&
                       queue.port->classes[queue.priority].queue.head;
            });
        if (!watched && m_rerouted && !search.cycles.empty() &&
            m_fabric.GetRouting().GetTraits().deadlockFree)
        {
            ClearStaleCycles(search);
        }
        else if (!watched)
        {
            m_permanent |= !search.cycles.empty();
            for (const PortPriority& queue : search.stuck)
            {
                queue.port->flowControl->Freeze(queue.priority);
            }
        }
    });
    // A rest in proportion to the work keeps the searches a small part of any run.
    const auto work =
        static_cast<Picoseconds>(search.framesRead + m_fabric.GetTopology().GetLinks().size());
    m_search.Rest(100 * MICROSECOND + work * 50 * NANOSECOND);
    for (const std::string& cycle : search.cycles)
    {
        if (std::find(m_cycles.begin(), m_cycles.end(), cycle) == m_cycles.end())
        {
            m_found(m_cycles.emplace_back(cycle));
        }
    }
}

} // namespace ns3::rdma
