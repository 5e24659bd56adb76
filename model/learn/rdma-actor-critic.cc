// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-actor-critic.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <array>
#include <cmath>
#include <torch/optim/adam.h>
#include <torch/types.h>
#include <torch/utils.h>

namespace ns3::rdma
{

namespace
{

using torch::Tensor;

constexpr double DISCOUNT = 0.8;
constexpr double TRACE_DECAY = 0.7; ///< Lambda of generalized advantage estimation.
constexpr double PPO_CLIP = 0.2;
constexpr double MOST_AWR_WEIGHT = 20;
constexpr int64_t MINIBATCH = 512;
constexpr double FIRST_DEVIATION = 0.4;
/// A policy that went on to learn online with less noise would find nothing new.
constexpr double LEAST_DEVIATION = 0.15;

Tensor
ToTensor(const std::vector<float>& values)
{
    return torch::tensor(at::ArrayRef<float>(values));
}

std::vector<float>
ToVector(const Tensor& tensor)
{
    const float* first = tensor.data_ptr<float>();
    return {first, first + tensor.numel()};
}

/// A network, as views of one flat tensor.
class Layers
{
  public:
    Layers(const Tensor& values, int64_t inputs, int64_t hidden, int64_t outputs)
    {
        int64_t at = 0;
        for (size_t layer = 0; layer < COUNT; ++layer)
        {
            const int64_t rows = layer == 0 ? inputs : hidden;
            const int64_t columns = layer + 1 == COUNT ? outputs : hidden;
            m_weights[layer] = values.narrow(0, at, rows * columns).view({rows, columns});
            m_biases[layer] = values.narrow(0, at + rows * columns, columns);
            at += (rows + 1) * columns;
        }
    }

    /// Draw all weights but the last layer's, which stay zero.
    void Randomize(const at::Generator& generator)
    {
        for (size_t layer = 0; layer + 1 < COUNT; ++layer)
        {
            m_weights[layer].normal_(0, 1 / std::sqrt(m_weights[layer].size(0)), generator);
        }
    }

    Tensor Forward(Tensor rows) const
    {
        for (size_t layer = 0; layer + 1 < COUNT; ++layer)
        {
            rows = torch::addmm(m_biases[layer], rows, m_weights[layer]).tanh_();
        }
        return torch::addmm(m_biases.back(), rows, m_weights.back());
    }

  private:
    static constexpr size_t COUNT = 3;

    std::array<Tensor, COUNT> m_weights;
    std::array<Tensor, COUNT> m_biases;
};

/// Transitions, a row each.
struct Batch
{
    Tensor observations;
    Tensor actions;
    Tensor logProbabilities;
    Tensor advantages;
    Tensor returns;

    Batch Select(const Tensor& rows) const
    {
        return {observations.index_select(0, rows),
                actions.index_select(0, rows),
                logProbabilities.index_select(0, rows),
                advantages.index_select(0, rows),
                returns.index_select(0, rows)};
    }
};

PolicyWeights
MakeZeroWeights(const PolicyLayout& layout)
{
    PolicyWeights weights;
    weights.layout = layout;
    weights.actor.resize(weights.CountValues(layout.action.size()));
    weights.critic.resize(weights.CountValues(1));
    weights.logDeviations.resize(layout.action.size(), std::log(FIRST_DEVIATION));
    return weights;
}

} // namespace

struct ActorCritic::Networks
{
    explicit Networks(const PolicyWeights& weights)
        : layout(weights.layout),
          inputs(layout.observation.size()),
          hidden(weights.hidden),
          outputs(layout.action.size()),
          actor(ToTensor(weights.actor).requires_grad_()),
          critic(ToTensor(weights.critic).requires_grad_()),
          logDeviations(ToTensor(weights.logDeviations).requires_grad_()),
          actorView(actor.detach(), inputs, hidden, outputs),
          criticView(critic.detach(), inputs, hidden, 1)
    {
    }

    Batch Judge(const std::vector<Trajectory>& trajectories) const;
    Tensor GetLoss(const Batch& batch, LearningStep::Method method) const;

    PolicyLayout layout;
    int64_t inputs;
    int64_t hidden;
    int64_t outputs;
    Tensor actor;
    Tensor critic;
    Tensor logDeviations;
    // They share the values, and keep no record for gradients.
    Layers actorView;
    Layers criticView;
};

Batch
ActorCritic::Networks::Judge(const std::vector<Trajectory>& trajectories) const
{
    const auto join = [&](std::vector<float> Trajectory::*member) {
        std::vector<float> all;
        for (const Trajectory& trajectory : trajectories)
        {
            all.insert(all.end(), (trajectory.*member).begin(), (trajectory.*member).end());
        }
        return ToTensor(all);
    };
    const Tensor observations = join(&Trajectory::observations).view({-1, inputs});
    const Tensor values = criticView.Forward(observations).view(-1);
    const float* value = values.data_ptr<float>();

    std::vector<float> advantages(values.numel());
    std::vector<int64_t> rewarded;
    int64_t first = 0;
    for (const Trajectory& trajectory : trajectories)
    {
        const auto steps = static_cast<int64_t>(trajectory.rewards.size());
        for (int64_t row = first + steps - 2; row >= first; --row)
        {
            advantages[row] = trajectory.rewards[row - first] - value[row] +
                              DISCOUNT * (value[row + 1] + TRACE_DECAY * advantages[row + 1]);
            rewarded.push_back(row);
        }
        first += steps;
    }
    Batch batch = Batch{observations,
                        join(&Trajectory::actions).view({-1, outputs}),
                        join(&Trajectory::logProbabilities),
                        ToTensor(advantages),
                        ToTensor(advantages) + values}
                      .Select(torch::tensor(at::ArrayRef<int64_t>(rewarded)));
    batch.advantages =
        (batch.advantages - batch.advantages.mean()) / (batch.advantages.std(false) + 1e-6);
    return batch;
}

Tensor
ActorCritic::Networks::GetLoss(const Batch& batch, LearningStep::Method method) const
{
    const Tensor means = Layers(actor, inputs, hidden, outputs).Forward(batch.observations);
    const Tensor noise = (batch.actions - means) / logDeviations.exp();
    const Tensor logProbabilities =
        (-0.5 * noise.square() - logDeviations - 0.5 * std::log(2 * M_PI)).sum(1);
    Tensor gain;
    if (method == LearningStep::PPO)
    {
        const Tensor ratio = (logProbabilities - batch.logProbabilities).exp();
        gain = torch::min(ratio * batch.advantages,
                          ratio.clamp(1 - PPO_CLIP, 1 + PPO_CLIP) * batch.advantages);
    }
    else
    {
        const Tensor weights = (2 * batch.advantages).exp().clamp_max(MOST_AWR_WEIGHT);
        gain = weights / weights.mean() * logProbabilities;
    }
    const Tensor values = Layers(critic, inputs, hidden, 1).Forward(batch.observations).view(-1);
    // Far outside the bounds all noise would give the same action, and nothing could be learnt.
    const Tensor excess = (means.abs() - 1).relu().square().mean();
    return (values - batch.returns).square().mean() - gain.mean() + excess;
}

ActorCritic::ActorCritic(const PolicyWeights& weights)
{
    // The networks are too small to share out, sums must not depend on the cores, and episodes
    // fork.
    at::set_num_threads(1);
    m_networks = std::make_unique<Networks>(weights);
}

ActorCritic::ActorCritic(const PolicyLayout& layout, uint64_t seed)
    : ActorCritic(MakeZeroWeights(layout))
{
    const at::Generator generator = at::detail::createCPUGenerator(seed);
    m_networks->actorView.Randomize(generator);
    m_networks->criticView.Randomize(generator);
}

ActorCritic::~ActorCritic() = default;

std::vector<float>
ActorCritic::Decide(const std::vector<float>& observations)
{
    const c10::InferenceMode inference;
    const int64_t rows = observations.size() / m_networks->inputs;
    return ToVector(m_networks->actorView.Forward(
        at::from_blob(const_cast<float*>(observations.data()), {rows, m_networks->inputs})));
}

std::vector<float>
ActorCritic::GetLogDeviations() const
{
    return ToVector(m_networks->logDeviations);
}

PolicyWeights
ActorCritic::GetWeights() const
{
    return {m_networks->layout,
            static_cast<uint32_t>(m_networks->hidden),
            ToVector(m_networks->actor),
            ToVector(m_networks->critic),
            GetLogDeviations()};
}

void
ActorCritic::Improve(const std::vector<Trajectory>& trajectories, const LearningStep& step)
{
    const auto count = static_cast<int64_t>(CountTransitions(trajectories));
    if (count == 0)
    {
        return;
    }
    const Batch all = m_networks->Judge(trajectories);
    const std::vector<Tensor> parameters{m_networks->actor,
                                         m_networks->critic,
                                         m_networks->logDeviations};
    // A new optimizer each time, so that the weights are all that a checkpoint needs.
    torch::optim::Adam adam(parameters, torch::optim::AdamOptions(step.rate));
    const at::Generator generator = at::detail::createCPUGenerator(step.seed);
    for (uint32_t epoch = 0; epoch < step.epochs; ++epoch)
    {
        const Tensor order = torch::randperm(count, generator, torch::kLong);
        for (const Tensor& rows : order.chunk((count + MINIBATCH - 1) / MINIBATCH))
        {
            adam.zero_grad();
            m_networks->GetLoss(all.Select(rows), step.method).backward();
            if (std::all_of(parameters.begin(), parameters.end(), [](const Tensor& parameter) {
                    return std::isfinite(parameter.grad().square().sum().item<float>());
                }))
            {
                adam.step();
                m_networks->logDeviations.detach().clamp_(std::log(LEAST_DEVIATION), 0);
            }
        }
    }
}

} // namespace ns3::rdma
