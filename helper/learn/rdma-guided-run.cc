// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guided-run.h"

#include "rdma-policy-file.h"

#include "ns3/rdma-guide-option.h"

#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace ns3::rdma
{

namespace
{

/// A folder for files that no one wants, which is removed with it.
struct ScratchFolder
{
    ScratchFolder()
    {
        std::error_code none;
        path = std::filesystem::temp_directory_path(none) / "rdma-XXXXXX";
        if (!mkdtemp(path.data()))
        {
            throw InputError("cannot make " + path + ": " + std::strerror(errno));
        }
    }

    ~ScratchFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::string path;
};

void
InstallFromSpec(const Spec& spec, Scenario& scenario)
{
    InstallRdi(scenario,
               LoadPolicy(spec.GetText("policy", ""), LearningTask().GetLayout()),
               spec.GetInteger("online", 0, 1, 0) ? GuideAgent::ONLINE : GuideAgent::FROZEN);
}

const bool g_rdi = GuideKinds().Add("rdi",
                                    "a learned policy steers each receiver",
                                    {{"policy", "its file (the shipped policy)", true},
                                     {"online", "1 to go on learning during the run (0)"}},
                                    InstallFromSpec);

} // namespace

Ptr<GuideAgent>
InstallRdi(Scenario& scenario,
           std::shared_ptr<GuidePolicy> policy,
           GuideAgent::Mode mode,
           const LearningTask& task)
{
    InstallGuidance(scenario);
    const auto agent = CreateObject<GuideAgent>();
    agent->Install(scenario.GetFabric(), std::move(policy), mode, task);
    scenario.AddFinisher([agent = PeekPointer(agent), &scenario](RunSummary& summary) {
        ListAttributes(*agent, summary.config);
        if (agent->GetFallbacks() > 0)
        {
            scenario.Warn(std::to_string(agent->GetFallbacks()) +
                          " of the policy's actions were not finite, and fair stood in for them");
        }
    });
    return agent;
}

RunSummary
RunOneOfSeries(ScenarioOptions options,
               const std::function<RunSummary(Scenario&)>& drive,
               const std::function<void(const std::string&)>& warn)
{
    std::optional<ScratchFolder> scratch;
    if (options.out.empty() && !options.hpccConfig.empty())
    {
        options.out = scratch.emplace().path;
    }
    Scenario scenario(std::move(options), warn);
    RunSummary summary = drive(scenario);
    if (summary.partial)
    {
        throw RunInterrupted();
    }
    return summary;
}

int
RunSeriesProgram(const std::string& program, const std::function<int()>& body)
{
    int status = 0;
    const int refusal = RunRefusingBadInput(program, [&] { status = body(); });
    return refusal ? refusal : status;
}

} // namespace ns3::rdma
