// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-guide-option.h"
#include "ns3/rdma-guided-run.h"
#include "ns3/rdma-policy-file.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

/// Gives the same value for every action.
class ConstantPolicy : public GuidePolicy
{
  public:
    explicit ConstantPolicy(float value)
        : m_value(value)
    {
    }

    std::vector<float> Decide(const std::vector<float>& observations) override
    {
        const PolicyLayout layout = LearningTask().GetLayout();
        return std::vector<float>(observations.size() / layout.observation.size() *
                                      layout.action.size(),
                                  m_value);
    }

  private:
    float m_value;
};

class GuideAgentTest : public testing::Test
{
  protected:
    GuideAgentTest()
    {
        m_options.topology = "leafspine:leaves=2,hosts=5,spines=2,uplink=400Gbps";
        m_options.workload = "poisson:cdf=hadoop,load=0.3,time=1ms+incast:size=600KB";
    }

    /// @param policy null for the fixed rule @return the mean FCT
    double Run(std::shared_ptr<GuidePolicy> policy,
               GuideAgent::Mode mode = GuideAgent::FROZEN,
               const LearningTask& task = {})
    {
        Scenario scenario(m_options);
        Ptr<GuideAgent> agent;
        if (policy)
        {
            agent = InstallRdi(scenario, policy, mode, task);
        }
        else
        {
            InstallGuidance(scenario);
        }
        m_summary = scenario.Run();
        m_trajectories = agent ? agent->TakeTrajectories() : m_trajectories;
        EXPECT_EQ(Scenario::GetExitStatus(m_summary), 0);
        return m_summary.flows.all.completionTime->mean;
    }

    static std::shared_ptr<GuidePolicy> LoadShipped()
    {
        return LoadPolicy("", LearningTask().GetLayout());
    }

    static std::shared_ptr<ActorCritic> MakeUntrained()
    {
        return std::make_shared<ActorCritic>(LearningTask().GetLayout(), 1);
    }

    ScenarioOptions m_options;
    RunSummary m_summary;
    std::vector<Trajectory> m_trajectories;
};

TEST_F(GuideAgentTest, AnUntrainedPolicyIsTheFixedRule)
{
    EXPECT_EQ(Run(MakeUntrained()), Run(nullptr));
}

TEST_F(GuideAgentTest, ActionsThatAreNotFiniteFallBackToTheFixedRule)
{
    const double fair = Run(nullptr);
    for (const float value : {NAN, INFINITY})
    {
        EXPECT_EQ(Run(std::make_shared<ConstantPolicy>(value)), fair);
        EXPECT_THAT(m_summary.diagnostics, testing::Contains(testing::HasSubstr("not finite")));
    }
    PolicyWeights broken = MakeUntrained()->GetWeights();
    broken.actor.back() = NAN;
    EXPECT_EQ(Run(std::make_shared<ActorCritic>(broken), GuideAgent::ONLINE), fair);
}

TEST_F(GuideAgentTest, ActionsAreBounded)
{
    EXPECT_EQ(Run(std::make_shared<ConstantPolicy>(-1e30)),
              Run(std::make_shared<ConstantPolicy>(-1)));
}

TEST_F(GuideAgentTest, TheShippedPolicyNearsShortestFirstInAnIncast)
{
    m_options.workload = "incast:size=3MB";
    // One after another, 9 equal flows take 5/9 as long on average as they do side by side.
    const double ratio = Run(LoadShipped()) / Run(nullptr);
    EXPECT_GT(ratio, 5.0 / 9);
    EXPECT_LT(ratio, 0.7);
}

TEST_F(GuideAgentTest, ResultsAreTheSameEagerAndOnThreads)
{
    m_options.attributes = {{"ns3::rdma::GuideAgent::OnlineBatch", "50"}};
    const auto run = [&] {
        return std::pair(Run(LoadShipped()), Run(LoadShipped(), GuideAgent::ONLINE));
    };
    const auto usual = run();
    EXPECT_NE(usual.first, usual.second);
    m_options.threads = "2";
    EXPECT_EQ(run(), usual);
    m_options.eager = true;
    EXPECT_EQ(run(), usual);
}

TEST_F(GuideAgentTest, TheGuideOptionSelectsTheShippedPolicy)
{
    const double expected = Run(LoadShipped());
    m_options.features["guide"] = "rdi";
    EXPECT_EQ(Scenario(m_options).Run().flows.all.completionTime->mean, expected);
}

TEST_F(GuideAgentTest, EachStepIsPaidForThePeriodInWhichItWasInForce)
{
    struct Lead : GuideReward
    {
        double Score(const ReceiverReport& report, Picoseconds) const override
        {
            return report.steering.lead;
        }
    };

    LearningTask task;
    task.reward = std::make_shared<Lead>();
    m_options.workload = "incast:size=2MB";
    Run(MakeUntrained(), GuideAgent::EXPLORING, task);
    const Trajectory& target = m_trajectories.at(0);
    ASSERT_GT(target.rewards.size(), 30U);
    // The last two come into force when the traffic has ended.
    for (size_t step = 0; step + 2 < target.rewards.size(); ++step)
    {
        EXPECT_NEAR(target.rewards[step],
                    4 * std::clamp(target.actions[2 * step + 1], -1.0F, 1.0F),
                    1e-5);
    }
}

TEST_F(GuideAgentTest, TheFirstObservationShowsAFixedLead)
{
    m_options.workload = "incast:size=200KB";
    m_options.attributes = {{"ns3::rdma::Guidance::Lead", "2"}};
    Run(MakeUntrained(), GuideAgent::EXPLORING);
    // The lead comes last, in units of 4.
    EXPECT_EQ(m_trajectories.at(0).observations.at(GuideObservation().GetNames().size() - 1), 0.5);
}

TEST_F(GuideAgentTest, OnlineLearningBeatsAFrozenPolicyThatHasMetNoIncast)
{
    m_options.workload = "incast:size=1MB,repeat=100,interval=900us";
    m_options.attributes = {{"ns3::rdma::GuideAgent::OnlineBatch", "256"}};
    EXPECT_LT(Run(MakeUntrained(), GuideAgent::ONLINE), 0.9 * Run(MakeUntrained()));
}

TEST_F(GuideAgentTest, APolicyWithNoCriticCannotLearn)
{
    EXPECT_REFUSED(Run(std::make_shared<ConstantPolicy>(0), GuideAgent::ONLINE), "no critic");
}

} // namespace

} // namespace ns3::rdma
