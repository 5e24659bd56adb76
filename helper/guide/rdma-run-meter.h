// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RUN_METER_H
#define RDMA_RUN_METER_H

#include "rdma-convergence-meter.h"

#include "ns3/rdma-scenario.h"
#include "ns3/rdma-ticker.h"

namespace ns3::rdma
{

/// One figure of a run.
struct RunFigure
{
    std::string name;  ///< For files, with its unit.
    std::string label; ///< For people.
    double value;      ///< NaN if the run has no flows of its kind.
};

/// Measures what guidance is judged by. doc/guidance.rst defines the figures.
class RunMeter
{
  public:
    /// Make it before the scenario runs. It changes no result.
    explicit RunMeter(Scenario& scenario);

    /// @return the flows of 100 KB or more that had their receiver to themselves, during a pause
    std::vector<uint64_t> FindVictims() const;

    /// @param victims from FindVictims, of this run or of another with the same traffic
    std::vector<RunFigure> GetFigures(const RunSummary& summary,
                                      const std::vector<uint64_t>& victims) const;

  private:
    bool Sample(Picoseconds now);
    double GetThroughput() const;
    double GetFairness() const;

    Ptr<Fabric> m_fabric;
    FlowRunner& m_flows;
    Picoseconds m_period;
    std::vector<FlowResult> m_completed;
    std::map<uint64_t, uint64_t> m_received; ///< By each long flow under way, at the last sample.
    double m_pauseTime{0};
    std::vector<Picoseconds> m_pausedPeriods; ///< Their ends.
    ConvergenceMeter m_convergence;
    Ticker m_ticker;
};

} // namespace ns3::rdma

#endif // RDMA_RUN_METER_H
