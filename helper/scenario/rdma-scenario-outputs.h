// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCENARIO_OUTPUTS_H
#define RDMA_SCENARIO_OUTPUTS_H

#include "rdma-scenario-options.h"

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-flows-csv.h"
#include "ns3/rdma-hpcc-recorder.h"
#include "ns3/rdma-run-summary.h"
#include "ns3/rdma-time-series.h"

namespace ns3::rdma
{

/// All the files of one run. They are opened before it, so that a bad path costs no time.
class ScenarioOutputs
{
  public:
    /**
     * @param hpcc the config, if the scenario has one
     * @param inputs the files that the run reads, none of which may be overwritten
     * @throw InputError for a bad option or a file that cannot be written
     */
    ScenarioOutputs(const ScenarioOptions& options,
                    std::optional<HpccConfig> hpcc,
                    const std::vector<std::string>& inputs,
                    Ptr<Fabric> fabric,
                    FlowRunner& flows);

    /**
     * Call it before FlowRunner::Finish, while the flows under way can still be sampled.
     * @return TimeSeries::GetEnd, if there are series
     */
    std::optional<Picoseconds> CloseSeries();

    /// Write collectives.csv and summary.json, and close the rest. @throw InputError if a file is
    /// incomplete
    void Close(const RunSummary& summary);

  private:
    FabricHelper m_captures;
    std::optional<HpccRecorder> m_hpcc;
    std::optional<TimeSeries> m_series;
    std::optional<FlowsCsvWriter> m_flowsCsv;
    std::string m_summaryPath;
    std::string m_collectivesPath;
};

} // namespace ns3::rdma

#endif // RDMA_SCENARIO_OUTPUTS_H
