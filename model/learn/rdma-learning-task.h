// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LEARNING_TASK_H
#define RDMA_LEARNING_TASK_H

#include "rdma-policy.h"

#include "ns3/rdma-receiver-guide.h"

namespace ns3::rdma
{

/// Turns what a receiver has seen into a policy's input. Derive from it to change that.
class GuideObservation
{
  public:
    virtual ~GuideObservation() = default;

    /// @return a name for each value. Files keep them, so a changed meaning needs a new name.
    virtual std::vector<std::string> GetNames() const;

    /// @param report of the last @p period, with the steering that is now in force
    virtual std::vector<double> Observe(const ReceiverReport& report, Picoseconds period) const;
};

/// Turns a policy's output into a receiver's steering.
class GuideAction
{
  public:
    virtual ~GuideAction() = default;

    virtual std::vector<std::string> GetNames() const;

    /// @param action a value from -1 to 1 for each name. An untrained policy gives zeros.
    virtual Steering Decode(const std::vector<double>& action) const;
};

/// Scores a receiver's period.
class GuideReward
{
  public:
    virtual ~GuideReward() = default;

    /// @param report of the last @p period, with the steering that was in force
    virtual double Score(const ReceiverReport& report, Picoseconds period) const;
};

/// What a policy sees, does and is paid for.
struct LearningTask
{
    std::shared_ptr<const GuideObservation> observation{std::make_shared<GuideObservation>()};
    std::shared_ptr<const GuideAction> action{std::make_shared<GuideAction>()};
    std::shared_ptr<const GuideReward> reward{std::make_shared<GuideReward>()};

    PolicyLayout GetLayout() const
    {
        return {observation->GetNames(), action->GetNames()};
    }
};

} // namespace ns3::rdma

#endif // RDMA_LEARNING_TASK_H
