// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guide-agent.h"

#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/object-factory.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-time.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

/// A default period lasts for this many bytes at least, so that a decision costs less than they do.
constexpr double PERIOD_BYTES = 500000;
constexpr int PERIOD_INTERVALS = 4;
// Bounds that hold whatever a GuideAction gives.
constexpr double GAIN_LIMIT = 8;
constexpr double LEAD_LIMIT = 10;

/// @return the first @p rows of @p values, of which all but the last are removed from it
std::vector<float>
TakeRows(std::vector<float>& values, size_t rows, size_t width)
{
    std::vector<float> taken(values.begin(), values.begin() + rows * width);
    values.erase(values.begin(), values.begin() + (rows - 1) * width);
    return taken;
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(GuideAgent);

TypeId
GuideAgent::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::GuideAgent")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<GuideAgent>()
            .AddAttribute("Period",
                          "The time between decisions. 0 gives four of Guidance's intervals, or "
                          "the time that the fastest host takes to receive 500 KB if that is more.",
                          TimeValue(Time(0)),
                          MakeTimeAccessor(&GuideAgent::m_periodAttribute),
                          MakeTimeChecker(Time(0), Seconds(1)))
            .AddAttribute("OnlineBatch",
                          "The decisions, of all receivers together, between two online updates.",
                          UintegerValue(1024),
                          MakeUintegerAccessor(&GuideAgent::m_onlineBatch),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("OnlineRate",
                          "The step size of online updates.",
                          DoubleValue(1e-3),
                          MakeDoubleAccessor(&GuideAgent::m_onlineRate),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("Stream",
                          "The random stream of the noise that explores.",
                          IntegerValue(int64_t{1} << 40),
                          MakeIntegerAccessor(&GuideAgent::m_stream),
                          MakeIntegerChecker<int64_t>(0));
    return tid;
}

void
GuideAgent::Install(Ptr<Fabric> fabric,
                    std::shared_ptr<GuidePolicy> policy,
                    Mode mode,
                    LearningTask task)
{
    Ranks::Refuse("learned guidance");
    const auto guidance = fabric->GetObject<Guidance>();
    if (!guidance || !policy || m_policy || fabric->GetObject<GuideAgent>())
    {
        throw InputError(
            "an agent is installed once, with a policy, in a fabric that has Guidance");
    }
    if (mode != FROZEN)
    {
        m_learner = std::dynamic_pointer_cast<ActorCritic>(policy);
        if (!m_learner)
        {
            throw InputError(
                "this policy has no critic, so it cannot learn; use one from rdma-train");
        }
        m_noise =
            CreateObjectWithAttributes<NormalRandomVariable>("Stream", IntegerValue(m_stream));
    }
    fabric->AggregateObject(this);
    m_policy = std::move(policy);
    m_mode = mode;
    m_task = std::move(task);
    m_layout = m_task.GetLayout();

    double capacity = 0;
    for (const auto& guide : guidance->GetReceivers())
    {
        m_receivers.emplace_back().guide = guide;
        capacity = std::max(capacity, guide->GetCapacity());
    }
    m_period = m_periodAttribute.IsZero()
                   ? std::max<Picoseconds>(PERIOD_INTERVALS * guidance->GetInterval(),
                                           PERIOD_BYTES * ByteTime(capacity))
                   : ToInterval(m_periodAttribute);
    m_ticker.emplace(fabric->GetTimekeeper(), m_period, [this](Picoseconds now) {
        return Tick(now);
    });
}

void
GuideAgent::ApplyDecision(Receiver& receiver)
{
    if (receiver.next)
    {
        receiver.guide->Steer(*std::exchange(receiver.next, std::nullopt));
        receiver.currentIsStep = std::exchange(receiver.nextIsStep, false);
    }
}

bool
GuideAgent::Tick(Picoseconds now)
{
    for (Receiver& receiver : m_receivers)
    {
        if (!receiver.guide->HasNews())
        {
            ApplyDecision(receiver);
            continue;
        }
        ReceiverReport report = receiver.guide->TakeReport(now);
        if (receiver.currentIsStep)
        {
            receiver.trajectory.rewards.rbegin()[receiver.nextIsStep] +=
                m_task.reward->Score(report, m_period);
        }
        report.steering = receiver.next.value_or(report.steering);
        ApplyDecision(receiver);
        if (report.flows > 0 || report.bytes > report.otherBytes)
        {
            Observe(receiver, report);
        }
    }
    if (m_batch.empty())
    {
        return false;
    }
    if (m_mode == ONLINE && m_steps >= m_onlineBatch)
    {
        m_learner->Improve(TakeTrajectories(), {LearningStep::PPO, m_onlineRate, 4, m_updates++});
    }
    DecideBatch();
    return true;
}

void
GuideAgent::Observe(Receiver& receiver, const ReceiverReport& report)
{
    const std::vector<double> row = m_task.observation->Observe(report, m_period);
    if (row.size() != m_layout.observation.size())
    {
        throw InputError("the observation has " + std::to_string(row.size()) + " values but " +
                         std::to_string(m_layout.observation.size()) + " names");
    }
    m_observations.insert(m_observations.end(), row.begin(), row.end());
    m_batch.push_back(&receiver);
}

void
GuideAgent::DecideBatch()
{
    const std::vector<float> means = m_policy->Decide(m_observations);
    const size_t width = m_layout.action.size();
    if (means.size() != m_batch.size() * width)
    {
        throw InputError("the policy does not give " + std::to_string(width) +
                         " values for each observation");
    }
    std::vector<double> action;
    for (size_t row = 0; row < m_batch.size(); ++row)
    {
        action.assign(means.begin() + row * width, means.begin() + (row + 1) * width);
        const bool finite =
            std::all_of(action.begin(), action.end(), [](double x) { return std::isfinite(x); });
        if (finite && m_learner)
        {
            Explore(row, action);
        }
        for (double& value : action)
        {
            value = std::clamp(value, -1.0, 1.0);
        }
        Steering steering = finite ? m_task.action->Decode(action) : Steering();
        if (!finite || !std::isfinite(steering.gain + steering.lead))
        {
            steering = {};
            ++m_fallbacks;
        }
        m_batch[row]->next = {std::clamp(steering.gain, 1 / GAIN_LIMIT, GAIN_LIMIT),
                              std::clamp(steering.lead, -LEAD_LIMIT, LEAD_LIMIT)};
    }
    m_batch.clear();
    m_observations.clear();
}

void
GuideAgent::Explore(size_t row, std::vector<double>& action)
{
    const std::vector<float> logDeviations = m_learner->GetLogDeviations();
    double logProbability = 0;
    for (size_t i = 0; i < action.size(); ++i)
    {
        const double noise = m_noise->GetValue();
        action[i] += noise * std::exp(logDeviations[i]);
        logProbability -= (noise * noise + std::log(2 * M_PI)) / 2 + logDeviations[i];
    }
    Trajectory& trajectory = m_batch[row]->trajectory;
    const size_t width = m_layout.observation.size();
    const auto observation = m_observations.begin() + row * width;
    trajectory.observations.insert(trajectory.observations.end(), observation, observation + width);
    trajectory.actions.insert(trajectory.actions.end(), action.begin(), action.end());
    trajectory.logProbabilities.push_back(logProbability);
    trajectory.rewards.push_back(0);
    m_batch[row]->nextIsStep = true;
    ++m_steps;
}

std::vector<Trajectory>
GuideAgent::TakeTrajectories()
{
    std::vector<Trajectory> taken;
    for (Receiver& receiver : m_receivers)
    {
        // The step in force is still earning. It ends this piece, and begins the next.
        Trajectory& all = receiver.trajectory;
        if (const size_t steps = all.rewards.size() - receiver.nextIsStep; steps > 1)
        {
            taken.push_back({TakeRows(all.observations, steps, m_layout.observation.size()),
                             TakeRows(all.actions, steps, m_layout.action.size()),
                             TakeRows(all.logProbabilities, steps, 1),
                             TakeRows(all.rewards, steps, 1)});
        }
    }
    m_steps = 0;
    return taken;
}

} // namespace ns3::rdma
