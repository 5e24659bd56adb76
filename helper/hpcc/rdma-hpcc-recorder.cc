// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc-recorder.h"

#include "ns3/rdma-net-device.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

HpccRecorder::HpccRecorder(const HpccConfig& config, Ptr<Fabric> fabric, FlowRunner& flows)
    : m_fabric(fabric),
      m_flows(flows),
      m_monitorStart(config.qlenMonStart),
      m_monitorEnd(std::max(config.qlenMonStart, config.qlenMonEnd))
{
    if (!config.fctOutputFile.empty())
    {
        RecordFlows(config);
    }
    if (!config.pfcOutputFile.empty())
    {
        RecordPauses(config.pfcOutputFile);
    }
    if (!config.qlenMonFile.empty())
    {
        m_qlen.emplace(config.qlenMonFile);
        if (m_monitorStart <= LATEST)
        {
            Simulator::Schedule(ToTime(m_monitorStart) - Simulator::Now(),
                                &HpccRecorder::StartQueueMonitor,
                                this);
        }
    }
}

void
HpccRecorder::RecordFlows(const HpccConfig& config)
{
    m_fct.emplace(config.fctOutputFile, config.payloadBytes);
    m_flows.AddStartListener([this](uint64_t id, const Flow& flow) { m_fct->Start(id, flow); });
    m_flows.AddResultListener([this, payload = config.payloadBytes](const FlowResult& result) {
        const PathSummary path =
            m_fabric->GetPaths().GetSummary(result.flow.source, result.flow.destination);
        m_fct->Finish(result,
                      2 * path.delay + SerializationTime(payload, path.byteTime),
                      path.bottleneck);
    });
}

void
HpccRecorder::RecordPauses(const std::string& path)
{
    m_pfc.emplace(path);
    const auto note = [this](const PortEvent& event) {
        const bool paused = event.port.paused >> event.priority & 1;
        event.port.station->Report([this, port = &event.port, time = event.time, paused] {
            WriteHpccPfcLine(*m_pfc,
                             time,
                             port->station->GetId(),
                             !port->station->GetNic(),
                             port->id,
                             paused);
        });
    };
    for (const auto& station : m_fabric->GetStations())
    {
        for (const Port& port : station->GetPorts())
        {
            m_fabric->GetDevice(station->GetId(), port.id)->Observe({PortEvent::PAUSE, note});
        }
    }
}

void
HpccRecorder::StartQueueMonitor()
{
    for (const auto& station : m_fabric->GetStations())
    {
        for (PortId port = 0; !station->GetNic() && port < station->GetPorts().size(); ++port)
        {
            const Ptr<FabricNetDevice> device = m_fabric->GetDevice(station->GetId(), port);
            m_queues.emplace_back(station->GetId(), port, m_monitorStart, m_monitorEnd)
                .Change(m_monitorStart, device->GetQueueBytes());
            device->Observe(
                {PortEvent::QUEUE, [this, index = m_queues.size() - 1](const PortEvent& event) {
                     m_queues[index].Change(event.time, event.port.queueBytes);
                 }});
        }
    }
    ScheduleDump();
}

void
HpccRecorder::ScheduleDump()
{
    constexpr Picoseconds PERIOD = 100 * MILLISECOND;
    const Picoseconds next =
        (std::max(m_monitorStart, m_dumpedAt + 1) + PERIOD - 1) / PERIOD * PERIOD;
    Simulator::Schedule(ToTime(std::min(next, m_monitorEnd)) - Simulator::Now(), [this] {
        Dump();
        if (m_dumpedAt < m_monitorEnd && m_flows.HasWork() && !m_fabric->IsDeadlocked())
        {
            ScheduleDump();
        }
        else
        {
            m_monitorEnd = m_dumpedAt;
        }
    });
}

void
HpccRecorder::Dump()
{
    m_fabric->GetTimekeeper().CatchUpAll();
    m_dumpedAt = m_fabric->GetTimekeeper().GetNow();
    WriteHpccQueueDump(*m_qlen, m_dumpedAt, m_queues);
}

void
HpccRecorder::Close()
{
    if (!m_queues.empty() &&
        m_dumpedAt < std::min(m_monitorEnd, m_fabric->GetTimekeeper().GetNow()))
    {
        Dump();
    }
    if (m_fct)
    {
        m_fct->Close();
    }
    for (std::optional<OutputFile>* file : {&m_pfc, &m_qlen})
    {
        if (*file)
        {
            (*file)->Close();
        }
    }
}

} // namespace ns3::rdma
