// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRAINER_H
#define RDMA_TRAINER_H

#include "rdma-policy-file.h"

#include "ns3/rdma-learning-task.h"
#include "ns3/rdma-scenario-options.h"

#include <optional>

namespace ns3::rdma
{

/// What to train on, and for how long.
struct TrainingPlan
{
    ScenarioOptions scenario; ///< See DrawTrainingScenario. Its seed and outputs are not used.
    LearningTask task;
    uint64_t seed{1};
    uint32_t iterations{100}; ///< In all, with those of a checkpoint.
    uint32_t episodes{24};    ///< In an iteration.
    uint32_t heldOut{16};     ///< Episodes that judge the policy, and are never learnt from.
    uint32_t jobs{1};         ///< Processes. The result does not depend on it.
    std::string out;          ///< A folder for policy.json and curve.csv, or empty for none.
    std::string start;        ///< A policy to start from.
    std::string record;       ///< A file to write the transitions to.
    std::string transitions;  ///< A file to learn from, in place of simulations.
};

/// Trains a policy. OUT/policy.json is its checkpoint too, from which the same plan goes on.
class PolicyTrainer
{
  public:
    /// @throw InputError for a bad plan or file, or a checkpoint of other settings
    explicit PolicyTrainer(TrainingPlan plan);

    /// Do the iterations that are left, and call @p progress after each has been saved.
    const TrainedPolicy& Train(const std::function<void(const TrainedPolicy&)>& progress = nullptr);

    const TrainedPolicy& GetState() const
    {
        return m_state;
    }

    /// @return CurvePoint::fctRatio of the policy as it is
    double Judge();

  private:
    std::map<std::string, std::string> ListSettings() const;
    /// @return the files that it learns from: the transitions, or those that the episodes read
    std::vector<std::string> ListData() const;
    void CheckOutputs(const std::vector<std::string>& inputs) const;
    /// Gather episodes, learn from them and save the policy.
    void Iterate();
    void Resume();
    std::vector<Trajectory> Explore(uint64_t iteration) const;
    /// @return the logarithm of the mean FCT, averaged over the held-out episodes
    double MeasureHeldOut(bool steered) const;
    void Save() const;

    TrainingPlan m_plan;
    PolicyLayout m_layout;
    TrainedPolicy m_state;
    std::shared_ptr<ActorCritic> m_policy;
    std::vector<Trajectory> m_recorded;
    std::optional<double> m_fair; ///< What MeasureHeldOut gives for it.
};

} // namespace ns3::rdma

#endif // RDMA_TRAINER_H
