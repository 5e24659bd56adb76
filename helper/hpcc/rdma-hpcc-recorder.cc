// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc-recorder.h"

#include "ns3/rdma-nic.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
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
    // An option may have overridden the config's size.
    const std::vector<NodeId>& hosts = m_fabric->GetTopology().GetHosts();
    const uint32_t payload =
        hosts.empty() ? config.payloadBytes : m_fabric->GetNic(hosts.front())->GetMtu();
    m_fct.emplace(config.fctOutputFile, payload);
    m_flows.AddStartListener([this](uint64_t id, const Flow& flow) { m_fct->Start(id, flow); });
    m_flows.AddResultListener([this, payload](const FlowResult& result) {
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
    m_fabric->GetNotices().AddPauseListener(
        [this](Picoseconds time, NodeId node, const Notice::PauseChanged& change) {
            WriteHpccPfcLine(*m_pfc,
                             time,
                             node,
                             !m_fabric->GetTopology().IsHost(node),
                             change.port,
                             change.paused);
        });
}

void
HpccRecorder::StartQueueMonitor()
{
    for (const auto& station : m_fabric->GetStations())
    {
        if (station->GetNic())
        {
            continue;
        }
        m_monitoring = true;
        const Visit visit(station.get());
        for (Port& port : station->GetPorts())
        {
            m_queues.emplace_back(station->GetId(), port.id, m_monitorStart, m_monitorEnd)
                .Change(m_monitorStart, port.queueBytes);
            station->Observe(
                port,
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
    Simulator::Schedule(ToTime(std::min(next, m_monitorEnd)) - Simulator::Now(),
                        &RunAction,
                        [this] {
                            Dump();
                            if (m_dumpedAt < m_monitorEnd && m_flows.HasWork() &&
                                !m_fabric->IsDeadlocked())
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
    if (m_monitoring && m_dumpedAt < std::min(m_monitorEnd, m_fabric->GetTimekeeper().GetNow()))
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
