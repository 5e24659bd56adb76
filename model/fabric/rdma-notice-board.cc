// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-notice-board.h"

#include "rdma-fabric.h"
#include "rdma-net-device.h"

#include "ns3/abort.h"
#include "ns3/rdma-nic.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

void
NoticeBoard::AddPauseListener(PauseListener listener)
{
    m_pauseListeners.push_back(std::move(listener));
    if (m_pauseListeners.size() > 1)
    {
        return;
    }
    const auto report = [](const PortEvent& event) {
        const bool paused = event.port.paused >> event.priority & 1;
        event.port.station->Report(Notice::PauseChanged{event.port.id, event.priority, paused});
    };
    for (const auto& station : m_fabric.GetStations())
    {
        const Visit visit(station.get());
        for (Port& port : station->GetPorts())
        {
            station->Observe(port, {PortEvent::PAUSE, report});
        }
    }
}

void
NoticeBoard::Take(std::vector<Notice>& notices)
{
    for (const Notice& notice : notices)
    {
        (notice.urgent ? m_deliveries : m_reports).push_back(notice);
        m_oldestReport = std::min(m_oldestReport, notice.urgent ? NEVER : notice.time);
    }
    notices.clear();
}

void
NoticeBoard::HandOutDeliveries(Picoseconds notBefore)
{
    // They mostly come in order, and the sort would allocate even so.
    const auto byNode = [](const Notice& a, const Notice& b) { return a.node < b.node; };
    if (!std::is_sorted(m_deliveries.begin(), m_deliveries.end(), byNode))
    {
        std::stable_sort(m_deliveries.begin(), m_deliveries.end(), byNode);
    }
    while (m_contexts.size() < m_fabric.GetNodes().GetN())
    {
        m_contexts.push_back(m_fabric.GetNode(m_contexts.size())->GetId());
    }
    for (const Notice& notice : m_deliveries)
    {
        NS_ABORT_MSG_IF(notice.time < notBefore,
                        "Node " << notice.node << " met a completion at " << notice.time
                                << " ps that had no event of its own.");
        Simulator::ScheduleWithContext(m_contexts[notice.node],
                                       Time(),
                                       &NoticeBoard::Announce,
                                       this,
                                       notice);
    }
    m_deliveries.clear();
}

void
NoticeBoard::HandOutReports()
{
    // A report may itself ask for all stations to catch up.
    if (std::exchange(m_reporting, true))
    {
        return;
    }
    std::vector<Notice> reports = std::exchange(m_reports, {});
    m_oldestReport = NEVER;
    std::stable_sort(reports.begin(), reports.end(), [](const auto& a, const auto& b) {
        return std::tie(a.time, a.node) < std::tie(b.time, b.node);
    });
    for (size_t index = 0; index < reports.size(); ++index)
    {
        constexpr size_t BATCH = 16;
        for (size_t ahead = index;
             index % BATCH == 0 && ahead < std::min(index + BATCH, reports.size());
             ++ahead)
        {
            if (const auto* completed = std::get_if<Notice::Completed>(&reports[ahead].body))
            {
                m_fabric.GetStation(reports[ahead].node)
                    .GetNic()
                    ->PrefetchQueuePair(completed->number);
            }
        }
        Announce(reports[index]);
    }
    m_reporting = false;
}

void
NoticeBoard::Announce(const Notice& notice)
{
    if (const auto* completed = std::get_if<Notice::Completed>(&notice.body))
    {
        m_fabric.GetStation(notice.node).GetNic()->Hear(*completed);
    }
    else if (const auto* lost = std::get_if<Notice::Lost>(&notice.body))
    {
        m_fabric.GetStation(lost->host).GetNic()->Hear(*lost, notice.time);
    }
    else if (const auto* change = std::get_if<Notice::PauseChanged>(&notice.body))
    {
        for (const PauseListener& listener : m_pauseListeners)
        {
            listener(notice.time, notice.node, *change);
        }
    }
    else if (const auto* packet = std::get_if<Notice::PacketCame>(&notice.body))
    {
        m_fabric.GetDevice(notice.node, packet->port)->ReceiveHeld(packet->marked);
    }
    else
    {
        m_fabric.GetDeadlockMonitor().Suspect(notice.time);
    }
}

} // namespace ns3::rdma
