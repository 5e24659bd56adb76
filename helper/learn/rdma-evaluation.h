// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_EVALUATION_H
#define RDMA_EVALUATION_H

#include "ns3/rdma-learning-task.h"
#include "ns3/rdma-run-meter.h"

namespace ns3::rdma
{

/// What to compare.
struct EvaluationPlan
{
    ScenarioOptions
        scenario; ///< Its seed is the first, and its `out` gets a folder for each guide.
    std::vector<std::string> guides{"base", "fair", "rdi"}; ///< Some of these and "online".
    std::string policy;                                     ///< Empty for the shipped one.
    uint64_t seeds{3};
    LearningTask task;
};

/// Runs the same traffic with each guide, over several seeds.
class GuideEvaluation
{
  public:
    /// One guide's run with one seed.
    struct Run
    {
        std::string guide;
        std::string seed;
        std::vector<RunFigure> figures;
        double cpuSeconds;
        int status; ///< As Scenario::GetExitStatus.
    };

    /**
     * Do all the runs, and write OUT/evaluation.csv.
     * @param warn hears of each run's warnings
     * @throw InputError for a bad plan, policy or scenario
     * @throw RunInterrupted having written the runs that ended to OUT/evaluation.partial.csv
     */
    explicit GuideEvaluation(EvaluationPlan plan,
                             const std::function<void(const std::string&)>& warn = nullptr);

    /// @return seed by seed, and within a seed in the order of the plan's guides
    const std::vector<Run>& GetRuns() const
    {
        return m_runs;
    }

    /// Print each figure's mean, its 95% confidence interval, and its change from the first guide.
    void Print(std::ostream& os) const;

  private:
    void CheckGuides() const;
    /// The first guide's folder is left to its scenario.
    void RemoveEarlierResults(std::vector<std::string> inputs) const;
    void RunSeeds(const std::function<void(const std::string&)>& warn);
    void RunGuide(const std::string& guide,
                  ScenarioOptions options,
                  const std::function<void(const std::string&)>& warn);
    void InstallGuide(const std::string& guide, Scenario& scenario) const;
    /// @return the value of a figure for each seed, NaN where a run has none
    std::vector<double> Gather(size_t guide, size_t figure) const;
    void WriteCsv(OutputFile& file) const;

    EvaluationPlan m_plan;
    std::shared_ptr<GuidePolicy> m_policy;
    std::vector<uint64_t> m_victims; ///< Of the present seed's first run.
    std::vector<Run> m_runs;
};

} // namespace ns3::rdma

#endif // RDMA_EVALUATION_H
