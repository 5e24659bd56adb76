// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ACTOR_CRITIC_H
#define RDMA_ACTOR_CRITIC_H

#include "rdma-policy.h"

#include <cstdint>

namespace ns3::rdma
{

/**
 * The numbers of an ActorCritic. Each network has two tanh layers of `hidden` units and a linear
 * one. Its values go layer by layer: the weights, a row for each input, and then the biases.
 */
struct PolicyWeights
{
    PolicyLayout layout;
    uint32_t hidden{32};
    std::vector<float> actor;
    std::vector<float> critic;
    std::vector<float> logDeviations; ///< Of the Gaussian noise that explores each action.

    /// @return how many values a network with @p outputs has
    size_t CountValues(size_t outputs) const
    {
        return (layout.observation.size() + 1) * hidden + (hidden + 1) * (hidden + outputs);
    }
};

/// How ActorCritic::Improve learns.
struct LearningStep
{
    enum Method
    {
        PPO, ///< Proximal policy optimization, for what the policy as it is has just done.
        AWR, ///< Advantage-weighted regression, for what any policy has done.
    };

    Method method{PPO};
    double rate{1e-3}; ///< Adam's step size.
    uint32_t epochs{4};
    uint64_t seed{0}; ///< Of the order of the samples.
};

/// A policy that can learn, with the critic that it learns by. It runs libtorch on one thread.
class ActorCritic : public GuidePolicy
{
  public:
    /// An untrained one, whose actions are all zero.
    ActorCritic(const PolicyLayout& layout, uint64_t seed);
    /// @param weights whose sizes agree with their layout
    explicit ActorCritic(const PolicyWeights& weights);
    ~ActorCritic() override;

    /// @return the means of the actions
    std::vector<float> Decide(const std::vector<float>& observations) override;

    /// @return the logarithm of each action's standard deviation
    std::vector<float> GetLogDeviations() const;
    PolicyWeights GetWeights() const;

    /// Learn from @p trajectories. A gradient that is not finite is passed over.
    void Improve(const std::vector<Trajectory>& trajectories, const LearningStep& step);

  private:
    /// It keeps libtorch's headers out of this one.
    struct Networks;

    std::unique_ptr<Networks> m_networks;
};

} // namespace ns3::rdma

#endif // RDMA_ACTOR_CRITIC_H
