// SPDX-License-Identifier: GPL-2.0-only

// Trains a policy for receiver guidance.

#include "ns3/rdma-program.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-trainer.h"

#include <iostream>
#include <thread>

using namespace ns3::rdma;

namespace
{

TrainingPlan
ReadPlan(int argc, char* argv[])
{
    TrainingPlan plan;
    std::string iterations = std::to_string(plan.iterations);
    std::string episodes = std::to_string(plan.episodes);
    std::string heldOut = std::to_string(plan.heldOut);
    std::string jobs = std::to_string(std::max(1U, std::thread::hardware_concurrency()));
    StrictCommandLine line(
        __FILE__,
        "Train a policy for receiver guidance, and write OUT/policy.json and OUT/curve.csv:\n"
        "  rdma-train --out=policy --seed=1\n"
        "Episodes are random scenarios, unless --topology, --workload or --hpccConfig names one.\n"
        "After an interruption, the same command resumes.\n\n" +
            ScenarioOptions::GetHelp());
    line.AddText("iterations", "how many times to gather episodes and learn from them", iterations);
    line.AddText("episodes", "simulations in an iteration", episodes);
    line.AddText("heldOut", "simulations that judge the policy every 10 iterations", heldOut);
    line.AddText("jobs", "simulations at once; the results are the same", jobs);
    line.AddText("policy", "a policy to start from (an untrained one)", plan.start);
    line.AddText("record", "a file to write the transitions to", plan.record);
    line.AddText("transitions", "a file to learn from, with no simulation", plan.transitions);
    ScenarioOptions& scenario = plan.scenario;
    scenario.AddTo(line);
    line.Parse(argc, argv);

    if (scenario.out.empty())
    {
        throw InputError("the policy needs a folder: add --out=DIR");
    }
    if (!(scenario.features["guide"] + scenario.pcap + scenario.series).empty())
    {
        throw InputError("--guide, --pcap and --series do not apply to training");
    }
    const std::string simulated = scenario.topology + scenario.workload + scenario.hpccConfig +
                                  scenario.cc + scenario.routing + scenario.fail + scenario.stop +
                                  scenario.features["endpoint"];
    if (!plan.transitions.empty() && !(simulated.empty() && scenario.attributes.empty()))
    {
        MakeWarningPrinter("rdma-train")(
            "--transitions runs no simulation, so the scenario's options have no effect");
    }
    const auto count =
        [](const std::string& name, const std::string& text, uint64_t least, uint64_t most) {
            return WithOption(name, [&] { return ParseInteger(text, least, most); });
        };
    plan.out = scenario.out;
    plan.seed = scenario.seed.empty() ? plan.seed : count("seed", scenario.seed, 0, UINT32_MAX);
    plan.iterations = count("iterations", iterations, 1, 100000);
    plan.episodes = count("episodes", episodes, 1, 100000);
    plan.heldOut = count("heldOut", heldOut, 0, 100000);
    plan.jobs = count("jobs", jobs, 1, 1024);
    return plan;
}

} // namespace

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-train", [&] {
        const TrainingPlan plan = ReadPlan(argc, argv);
        PolicyTrainer trainer(plan);
        if (const size_t done = trainer.GetState().curve.size())
        {
            std::cout << "resuming after iteration " << done << '\n';
        }
        trainer.Train([&](const TrainedPolicy& state) {
            const CurvePoint& point = state.curve.back();
            std::cout << "iteration " << state.curve.size() << " of " << plan.iterations << ": "
                      << point.transitions << " transitions, reward " << point.reward;
            if (point.fctRatio > 0)
            {
                std::cout << ", held-out mean FCT " << point.fctRatio << " of fair's";
            }
            std::cout << std::endl;
        });
        std::cout << "the policy is in " << plan.out << "/policy.json\n";
    });
}
