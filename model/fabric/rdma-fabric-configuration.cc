// SPDX-License-Identifier: GPL-2.0-only

// How a fabric puts changed settings into effect.

#include "rdma-fabric.h"
#include "rdma-net-device.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-receive-queue.h"
#include "ns3/rdma-switch.h"
#include "ns3/simulator.h"

#include <numeric>

namespace ns3::rdma
{

void
Fabric::PrepareChange()
{
    if (!m_changed)
    {
        m_timekeeper.ChangeAll([] {});
        m_changed = true;
        Simulator::ScheduleNow(&Fabric::ApplyChanges, this);
    }
}

void
Fabric::ApplyChanges()
{
    if (std::exchange(m_changed, false))
    {
        m_timekeeper.ChangeAll([this] { Configure(); });
    }
}

void
Fabric::Configure()
{
    if (m_eager)
    {
        Ranks::Refuse("the eager mode");
    }
    const bool pathsChanged = !m_paths;
    ConfigureLinks();
    m_timekeeper.Arrange(m_threads);
    m_settings.format = WireFormat(m_format);
    m_settings.pauseQuanta = m_pauseQuanta;
    m_settings.classes.strict = m_settings.lanes.WithLanes(m_strictPriorities);
    m_settings.reorders =
        std::any_of(m_stations.begin(), m_stations.end(), [](const auto& station) {
            return station->GetSwitch() && station->GetSwitch()->Reorders();
        });
    uint32_t largestFrame = 0;
    for (const NodeId host : m_topology->GetHosts())
    {
        Nic& nic = *m_stations[host]->GetNic();
        nic.Configure();
        if (pathsChanged)
        {
            nic.Reroute();
        }
        largestFrame = std::max(largestFrame, nic.GetLargestFrame());
    }
    m_settings.largestFrame = largestFrame;
    ConfigureDevices();
    ConfigureBuffers();
    for (size_t node = 0; m_eager && node < m_stations.size(); ++node)
    {
        m_timekeeper.Attend(*m_stations[node], Station::Attention::EAGER);
    }
}

void
Fabric::ConfigureLinks()
{
    if (!m_paths)
    {
        m_paths =
            std::make_unique<PathTable>(*m_topology, m_mayFail || !m_routing->GetTraits().minimal);
        m_extremePaths.clear();
    }
    for (const auto& station : m_stations)
    {
        for (Port& port : station->GetPorts())
        {
            const Link& link = m_topology->GetLink(station->GetId(), port.id);
            port.byteTime = ByteTime(link.rate);
            port.delay = link.delay;
            port.loss = link.loss;
            port.faulty |= link.loss > 0;
        }
    }
}

void
Fabric::ConfigureDevices()
{
    // Switches mark as the first host's algorithm expects.
    const auto& hosts = m_topology->GetHosts();
    const EcnThresholds marking =
        hosts.empty() ? CongestionNeeds().marking : GetNic(hosts.front())->GetNeeds().marking;
    for (const auto& devices : m_devices)
    {
        for (const auto& device : devices)
        {
            constexpr uint32_t ETHERNET_HEADER = 14;
            device->Configure(marking);
            m_settings.largestFrame =
                std::max(m_settings.largestFrame,
                         m_settings.format.GetForeignSize(device->GetMtu() + ETHERNET_HEADER));
        }
    }
    // A refresh leaves at half the pause, and may wait for a frame.
    if (const uint32_t needed = (m_settings.largestFrame + m_settings.format.GetPfcSize()) / 32 + 1;
        m_pauseQuanta < needed)
    {
        throw InputError(
            "a pause would expire before its refresh arrives: PauseQuanta must be at least " +
            std::to_string(needed));
    }
}

void
Fabric::ConfigureBuffers()
{
    std::vector<uint64_t> buffers;
    for (const auto& station : m_stations)
    {
        if (!station->IsLocal())
        {
            continue;
        }
        if (Switch* forwarder = station->GetSwitch())
        {
            forwarder->Configure();
            buffers.push_back(forwarder->GetConfiguredSize());
        }
        if (station->GetNic() && station->GetNic()->GetReceiveQueue())
        {
            station->GetNic()->GetReceiveQueue()->Configure();
        }
    }
    buffers = Ranks::Gather(std::move(buffers));
    double slowest = 0;
    for (const Link& link : m_topology->GetLinks())
    {
        slowest = std::max(slowest, ByteTime(link.rate));
    }
    // As if a frame and its ACK each waited for every buffer to drain through the slowest link.
    const double bytes = std::accumulate(buffers.begin(), buffers.end(), 0.0);
    m_settings.longestWait = std::min(SECOND + 2 * bytes * slowest, LATEST / 64.0);
}

} // namespace ns3::rdma
