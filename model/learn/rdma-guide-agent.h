// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDE_AGENT_H
#define RDMA_GUIDE_AGENT_H

#include "rdma-actor-critic.h"
#include "rdma-learning-task.h"

#include "ns3/random-variable-stream.h"
#include "ns3/rdma-guidance.h"
#include "ns3/rdma-ticker.h"

namespace ns3::rdma
{

/**
 * Steers all receivers of a fabric by one policy, which makes `rdi` of Guidance.
 *
 * At each tick the receivers that have had flows to guide report, and the policy decides for all of
 * them in one batch. A decision takes effect at the next tick. The fabric keeps the agent alive.
 */
class GuideAgent : public Object
{
  public:
    static TypeId GetTypeId();

    enum Mode
    {
        FROZEN,    ///< Take the policy's mean action.
        EXPLORING, ///< Add noise, and keep the trajectories.
        ONLINE,    ///< Add noise, and improve the policy during the run.
    };

    /**
     * Start steering. The attributes are read here.
     * @param fabric one in which Guidance has been installed
     * @param policy made for the layout of @p task. It must be an ActorCritic unless FROZEN.
     * @throw InputError if either is not so
     */
    void Install(Ptr<Fabric> fabric,
                 std::shared_ptr<GuidePolicy> policy,
                 Mode mode = FROZEN,
                 LearningTask task = {});

    /// @return each receiver's steps since the last call, unless FROZEN
    std::vector<Trajectory> TakeTrajectories();

    /// @return how often a receiver has gone back to the fixed rule, for an action that was not
    /// finite
    uint64_t GetFallbacks() const
    {
        return m_fallbacks;
    }

  private:
    struct Receiver
    {
        std::shared_ptr<ReceiverGuide> guide;
        std::optional<Steering> next;
        Trajectory trajectory;
        bool nextIsStep{false};    ///< Whether `next` is the trajectory's last step.
        bool currentIsStep{false}; ///< Whether the steering in force is a step too.
    };

    bool Tick(Picoseconds now);
    static void ApplyDecision(Receiver& receiver);
    /// Put a receiver in the batch.
    void Observe(Receiver& receiver, const ReceiverReport& report);
    void DecideBatch();
    /// Add noise to @p action, and record the step of the batch's @p row.
    void Explore(size_t row, std::vector<double>& action);

    std::shared_ptr<GuidePolicy> m_policy;
    std::shared_ptr<ActorCritic> m_learner; ///< The same, unless FROZEN.
    Mode m_mode{FROZEN};
    LearningTask m_task;
    PolicyLayout m_layout;
    Picoseconds m_period{0};
    std::vector<Receiver> m_receivers;
    std::vector<Receiver*> m_batch;
    std::vector<float> m_observations; ///< Of the batch.
    std::optional<Ticker> m_ticker;
    Ptr<NormalRandomVariable> m_noise;
    uint64_t m_steps{0}; ///< Since trajectories were last taken.
    uint64_t m_updates{0};
    uint64_t m_fallbacks{0};

    // Attributes.
    Time m_periodAttribute;
    uint32_t m_onlineBatch{0};
    double m_onlineRate{0};
    int64_t m_stream{0};
};

} // namespace ns3::rdma

#endif // RDMA_GUIDE_AGENT_H
