// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HPCC_RECORDER_H
#define RDMA_HPCC_RECORDER_H

#include "rdma-hpcc-config.h"
#include "rdma-hpcc-output.h"

#include "ns3/rdma-flow-runner.h"

namespace ns3::rdma
{

/// Writes the HPCC simulator's fct, pfc and qlen files for a run. It must outlive Simulator::Run.
class HpccRecorder
{
  public:
    /**
     * @param config names the files and the time to monitor queues. An empty name has no file.
     * @throw InputError if a file cannot be written
     */
    HpccRecorder(const HpccConfig& config, Ptr<Fabric> fabric, FlowRunner& flows);
    HpccRecorder(const HpccRecorder&) = delete;
    HpccRecorder& operator=(const HpccRecorder&) = delete;

    /// Call it after FlowRunner::Finish. @throw InputError if a file is incomplete
    void Close();

  private:
    void RecordFlows(const HpccConfig& config);
    void RecordPauses(const std::string& path);
    void StartQueueMonitor();
    void ScheduleDump();
    void Dump();

    Ptr<Fabric> m_fabric;
    FlowRunner& m_flows;
    Picoseconds m_monitorStart;
    Picoseconds m_monitorEnd;
    Picoseconds m_dumpedAt{-1};
    bool m_monitoring{false};
    std::optional<HpccFctWriter> m_fct;
    std::optional<OutputFile> m_pfc;
    std::optional<OutputFile> m_qlen;
    std::vector<QueueHistogram> m_queues;
};

} // namespace ns3::rdma

#endif // RDMA_HPCC_RECORDER_H
