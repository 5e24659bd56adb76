// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCENARIO_H
#define RDMA_SCENARIO_H

#include "rdma-scenario-outputs.h"

#include "ns3/rdma-failure-schedule.h"

#include <chrono>

namespace ns3::rdma
{

/**
 * One simulation as rdma-sim runs it, from options to files. It owns ns-3's simulator while it
 * lives, and leaves attribute defaults and the random run as it found them.
 */
class Scenario
{
  public:
    /**
     * Check everything and build the fabric.
     * @param warn hears of each warning as it arises
     * @throw InputError with the place and the cause
     */
    explicit Scenario(ScenarioOptions options,
                      std::function<void(const std::string&)> warn = nullptr);
    Scenario(const Scenario&) = delete;
    Scenario& operator=(const Scenario&) = delete;

    /// These let a script add traces and traffic before Run.
    /// @{
    Ptr<Fabric> GetFabric() const
    {
        return m_fabric;
    }

    FlowRunner& GetFlows()
    {
        return *m_flows;
    }

    /// @}

    /// @name For a ScenarioFeature
    /// @{
    void Warn(const std::string& message);

    /// Keep the results from overwriting @p path.
    void AddInput(const std::string& path)
    {
        m_inputs.push_back(path);
    }

    /// Have @p finisher add to the summary before it is written.
    void AddFinisher(std::function<void(RunSummary&)> finisher)
    {
        m_finishers.push_back(std::move(finisher));
    }

    /// @}

    /// @return the files that it reads
    const std::vector<std::string>& GetInputs() const
    {
        return m_inputs;
    }

    /// Run to the end, or until SIGINT or SIGTERM, and write the results. Call it once.
    RunSummary Run();

    /// @return 0, 3 if some flows can never finish, or 130 after an interruption
    static int GetExitStatus(const RunSummary& summary);

  private:
    /// Restores what a scenario changes in ns-3, also when its constructor throws.
    struct SimulatorScope
    {
        SimulatorScope();
        ~SimulatorScope();

        uint64_t run;
    };

    void AdoptHpccConfig();
    void BuildFabric(Topology topology);
    void ScheduleFailures();

    double GetFractionDone();
    void ExplainUnfinished(const FlowFigures& figures, bool interrupted);
    std::map<std::string, std::string> ListSettings() const;

    std::chrono::steady_clock::time_point m_began{std::chrono::steady_clock::now()};
    ScenarioOptions m_options;
    std::function<void(const std::string&)> m_warn;
    std::vector<std::string> m_diagnostics;
    std::vector<std::string> m_inputs;
    std::vector<std::function<void(RunSummary&)>> m_finishers;
    AttributeDefaults m_defaults;
    SimulatorScope m_scope;
    std::optional<HpccConfig> m_hpcc;
    Picoseconds m_stop{NEVER};
    Picoseconds m_firstStart{NEVER};
    Picoseconds m_lastEnd{0};
    Ptr<Fabric> m_fabric;
    std::vector<Outage> m_outages;
    std::optional<FlowRunner> m_flows;
    std::optional<ScenarioOutputs> m_outputs;
    FlowStatistics m_statistics;
};

} // namespace ns3::rdma

#endif // RDMA_SCENARIO_H
