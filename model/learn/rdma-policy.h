// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_POLICY_H
#define RDMA_POLICY_H

#include <memory>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// The names of a policy's inputs and outputs, in order.
struct PolicyLayout
{
    std::vector<std::string> observation;
    std::vector<std::string> action;
};

/// Maps observations to actions. One serves all receivers.
class GuidePolicy
{
  public:
    virtual ~GuidePolicy() = default;

    /// @param observations one row after another @return a row of actions for each
    virtual std::vector<float> Decide(const std::vector<float>& observations) = 0;
};

/// One receiver's decisions in order. The last has no reward yet, and only shows where they led.
struct Trajectory
{
    std::vector<float> observations; ///< A row for each step.
    std::vector<float> actions;      ///< A row for each step, as drawn and before any bounds.
    std::vector<float> logProbabilities;
    std::vector<float> rewards;
};

/// @return the steps of @p trajectories that have a reward
inline size_t
CountTransitions(const std::vector<Trajectory>& trajectories)
{
    size_t count = 0;
    for (const Trajectory& trajectory : trajectories)
    {
        count += trajectory.rewards.empty() ? 0 : trajectory.rewards.size() - 1;
    }
    return count;
}

} // namespace ns3::rdma

#endif // RDMA_POLICY_H
