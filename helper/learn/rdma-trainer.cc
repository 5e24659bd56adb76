// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-trainer.h"

#include "rdma-guided-run.h"
#include "rdma-process-pool.h"
#include "rdma-training-scenarios.h"
#include "rdma-transition-file.h"

#include "ns3/rdma-guide-option.h"
#include "ns3/rdma-hash.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-output-folder.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-series-run.h"
#include "ns3/rdma-user-text.h"

#include <boost/crc.hpp>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <numeric>

namespace ns3::rdma
{

namespace
{

constexpr double FIRST_RATE = 2e-3;
/// The step size has halved after this many iterations. It cannot depend on the total, which may be
/// raised.
constexpr double RATE_HALVING = 20;
constexpr uint32_t JUDGE_EVERY = 10;

constexpr const char* POLICY_FILE = "/policy.json";
constexpr const char* CURVE_FILE = "/curve.csv";

constexpr std::array PARTS{&Trajectory::observations,
                           &Trajectory::actions,
                           &Trajectory::logProbabilities,
                           &Trajectory::rewards};

// Results cross from a worker process as bytes.

template <typename T>
void
Pack(std::string& bytes, const T* values, size_t count = 1)
{
    bytes.append(reinterpret_cast<const char*>(values), count * sizeof(T));
}

template <typename T>
void
Unpack(std::string_view& bytes, T* values, size_t count = 1)
{
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values), count * sizeof(T)));
}

std::string
PackTrajectories(const std::vector<Trajectory>& trajectories)
{
    std::string bytes;
    for (const Trajectory& trajectory : trajectories)
    {
        for (const auto part : PARTS)
        {
            const size_t count = (trajectory.*part).size();
            Pack(bytes, &count);
            Pack(bytes, (trajectory.*part).data(), count);
        }
    }
    return bytes;
}

void
UnpackTrajectories(std::string_view bytes, std::vector<Trajectory>& trajectories)
{
    while (!bytes.empty())
    {
        Trajectory& trajectory = trajectories.emplace_back();
        for (const auto part : PARTS)
        {
            size_t count = 0;
            Unpack(bytes, &count);
            (trajectory.*part).resize(count);
            Unpack(bytes, (trajectory.*part).data(), count);
        }
    }
}

double
GetMeanReward(const std::vector<Trajectory>& trajectories)
{
    double sum = 0;
    for (const Trajectory& trajectory : trajectories)
    {
        sum = std::accumulate(trajectory.rewards.begin(), trajectory.rewards.end() - 1, sum);
    }
    return sum / CountTransitions(trajectories);
}

/// @return a checksum of the file at @p path, or nothing for a pipe
std::string
GetChecksum(const std::string& path)
{
    boost::crc_32_type crc;
    std::error_code notAFile;
    if (!std::filesystem::is_regular_file(path, notAFile))
    {
        return "";
    }
    std::ifstream file(path, std::ios::binary);
    return std::to_string(std::for_each(std::istreambuf_iterator<char>(file), {}, crc).checksum());
}

/// @return the key of an iteration's first episode. Those of held-out episodes are below all of
/// them.
uint64_t
GetEpisodeKey(uint64_t seed, uint64_t iteration)
{
    return uint64_t{Scramble(uint64_t{Scramble(seed)} << 32 | iteration) | 1} << 32;
}

} // namespace

PolicyTrainer::PolicyTrainer(TrainingPlan plan)
    : m_plan(std::move(plan)),
      m_layout(m_plan.task.GetLayout())
{
    m_plan.scenario.out.clear();
    if (!m_plan.transitions.empty() && !m_plan.record.empty())
    {
        throw InputError("--transitions runs no simulation, so there is nothing for --record");
    }
    if (!m_plan.transitions.empty())
    {
        m_recorded = ReadTransitions(m_plan.transitions, m_layout);
    }
    m_state.settings = ListSettings();
    m_state.weights = m_plan.start.empty() ? ActorCritic(m_layout, m_plan.seed).GetWeights()
                                           : ReadTrainedPolicy(m_plan.start, m_layout).weights;
    std::vector<std::string> inputs = ListData();
    for (const std::string& path : inputs)
    {
        m_state.checksums[path] = GetChecksum(path);
    }
    inputs.push_back(m_plan.start);
    CheckOutputs(inputs);
    Resume();
    m_policy = std::make_shared<ActorCritic>(m_state.weights);
}

std::map<std::string, std::string>
PolicyTrainer::ListSettings() const
{
    const ScenarioOptions& scenario = m_plan.scenario;
    std::map<std::string, std::string> settings = scenario.features;
    settings.insert(scenario.attributes.rbegin(), scenario.attributes.rend());
    settings.insert({{"seed", std::to_string(m_plan.seed)},
                     {"episodes", std::to_string(m_plan.episodes)},
                     {"heldOut", std::to_string(m_plan.heldOut)},
                     {"policy", m_plan.start},
                     {"record", m_plan.record},
                     {"transitions", m_plan.transitions},
                     {"topology", scenario.topology},
                     {"workload", scenario.workload},
                     {"cc", scenario.cc},
                     {"routing", scenario.routing},
                     {"fail", scenario.fail},
                     {"stop", scenario.stop},
                     {"hpccConfig", scenario.hpccConfig}});
    for (auto entry = settings.begin(); entry != settings.end();)
    {
        entry = entry->second.empty() ? settings.erase(entry) : std::next(entry);
    }
    return settings;
}

std::vector<std::string>
PolicyTrainer::ListData() const
{
    if (!m_plan.transitions.empty())
    {
        return {m_plan.transitions};
    }
    std::vector<std::string> paths;
    RunOneOfSeries(DrawTrainingScenario(m_plan.scenario, 0), [&](const Scenario& scenario) {
        paths = scenario.GetInputs();
        return RunSummary();
    });
    return paths;
}

void
PolicyTrainer::CheckOutputs(const std::vector<std::string>& inputs) const
{
    std::vector<std::string> outputs;
    if (!m_plan.out.empty())
    {
        std::error_code reportedBelow;
        std::filesystem::create_directories(m_plan.out, reportedBelow);
        outputs = {m_plan.out + POLICY_FILE, m_plan.out + CURVE_FILE};
    }
    if (!m_plan.record.empty())
    {
        outputs.push_back(m_plan.record);
    }
    const OutputFolder checked("", inputs, outputs);
}

void
PolicyTrainer::Resume()
{
    const std::string path = m_plan.out + POLICY_FILE;
    if (m_plan.out.empty() || !std::filesystem::exists(path))
    {
        return;
    }
    TrainedPolicy saved = ReadTrainedPolicy(path, m_layout);
    std::vector<std::pair<std::string, std::string>> differences;
    std::set_symmetric_difference(saved.settings.begin(),
                                  saved.settings.end(),
                                  m_state.settings.begin(),
                                  m_state.settings.end(),
                                  std::back_inserter(differences));
    if (!differences.empty())
    {
        const std::string& name = differences.front().first;
        throw InputError(path + " was trained with " +
                         QuoteInput("--" + name + "=" + saved.settings[name]) +
                         "; give the same options to resume, or another --out");
    }
    for (const auto& [input, checksum] : m_state.checksums)
    {
        if (saved.checksums.emplace(input, checksum).first->second != checksum)
        {
            throw InputError(input + " has changed since " + path +
                             " was trained on it; give another --out");
        }
    }
    m_state = std::move(saved);
}

std::vector<Trajectory>
PolicyTrainer::Explore(uint64_t iteration) const
{
    const auto run = [&](size_t episode) {
        std::string bytes;
        RunOneOfSeries(
            DrawTrainingScenario(m_plan.scenario, GetEpisodeKey(m_plan.seed, iteration) + episode),
            [&](Scenario& scenario) {
                const auto agent =
                    InstallRdi(scenario, m_policy, GuideAgent::EXPLORING, m_plan.task);
                RunSummary summary = scenario.Run();
                bytes = PackTrajectories(agent->TakeTrajectories());
                return summary;
            });
        return bytes;
    };
    std::vector<Trajectory> trajectories;
    for (const std::string& bytes : RunInProcesses(m_plan.episodes, m_plan.jobs, run))
    {
        UnpackTrajectories(bytes, trajectories);
    }
    if (trajectories.empty())
    {
        throw InputError(
            "the episodes end before the policy has decided twice; give them more traffic");
    }
    return trajectories;
}

double
PolicyTrainer::MeasureHeldOut(bool steered) const
{
    const auto run = [&](size_t episode) {
        const RunSummary summary =
            RunOneOfSeries(DrawTrainingScenario(m_plan.scenario, episode), [&](Scenario& scenario) {
                if (steered)
                {
                    InstallRdi(scenario, m_policy, GuideAgent::FROZEN, m_plan.task);
                }
                else
                {
                    InstallGuidance(scenario);
                }
                return scenario.Run();
            });
        const auto& times = summary.flows.all.completionTime;
        const double logFct = times ? std::log(times->mean) : std::nan("");
        std::string bytes;
        Pack(bytes, &logFct);
        return bytes;
    };
    double sum = 0;
    for (std::string_view bytes : RunInProcesses(m_plan.heldOut, m_plan.jobs, run))
    {
        double logFct = 0;
        Unpack(bytes, &logFct);
        sum += logFct;
    }
    return sum / m_plan.heldOut;
}

double
PolicyTrainer::Judge()
{
    if (!m_fair)
    {
        m_fair = MeasureHeldOut(false);
    }
    const double ratio = std::exp(MeasureHeldOut(true) - *m_fair);
    return std::isfinite(ratio) ? ratio : 0;
}

void
PolicyTrainer::Iterate()
{
    const bool simulates = m_recorded.empty();
    const uint64_t done = m_state.curve.size();
    const std::vector<Trajectory> fresh = simulates ? Explore(done) : std::vector<Trajectory>();
    const std::vector<Trajectory>& batch = simulates ? fresh : m_recorded;
    const double reward = GetMeanReward(batch);
    if (!std::isfinite(reward))
    {
        throw InputError("a reward is not finite");
    }
    if (!m_plan.record.empty())
    {
        m_state.recordedBytes =
            RecordTransitions(m_plan.record, m_state.recordedBytes, m_layout, batch);
    }
    m_policy->Improve(batch,
                      {simulates ? LearningStep::PPO : LearningStep::AWR,
                       FIRST_RATE / (1 + done / RATE_HALVING),
                       simulates ? 4U : 1U,
                       GetEpisodeKey(m_plan.seed, done) >> 32});
    m_state.weights = m_policy->GetWeights();
    const bool judged = simulates && (done + 1) % JUDGE_EVERY == 0;
    m_state.curve.push_back(
        {(done ? m_state.curve.back().transitions : 0) + CountTransitions(batch),
         static_cast<float>(reward),
         static_cast<float>(judged ? Judge() : 0)});
    m_state.partial = done + 1 < m_plan.iterations;
    Save();
}

const TrainedPolicy&
PolicyTrainer::Train(const std::function<void(const TrainedPolicy&)>& progress)
{
    const Interruption interruption;
    try
    {
        while (m_state.curve.size() < m_plan.iterations)
        {
            Interruption::Check();
            Iterate();
            if (progress)
            {
                progress(m_state);
            }
        }
    }
    catch (const RunInterrupted&)
    {
        throw RunInterrupted(m_plan.out.empty()
                                 ? ""
                                 : std::to_string(m_state.curve.size()) + " of " +
                                       std::to_string(m_plan.iterations) + " iterations are in " +
                                       m_plan.out + ", and the same command resumes");
    }
    return m_state;
}

void
PolicyTrainer::Save() const
{
    if (m_plan.out.empty())
    {
        return;
    }
    std::string curve = "iteration,transitions,reward,fct_over_fair\n";
    for (size_t i = 0; i < m_state.curve.size(); ++i)
    {
        const CurvePoint& point = m_state.curve[i];
        curve += std::to_string(i + 1) + ',' + std::to_string(point.transitions) + ',' +
                 FormatNumber(point.reward) + ',' +
                 (point.fctRatio > 0 ? FormatNumber(point.fctRatio) : "") + '\n';
    }
    ReplaceFile(m_plan.out + CURVE_FILE, curve);
    WriteTrainedPolicy(m_plan.out + POLICY_FILE, m_state);
}

} // namespace ns3::rdma
