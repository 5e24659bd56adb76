// SPDX-License-Identifier: GPL-2.0-only

// Compares a congestion control with itself under receiver guidance.

#include "ns3/rdma-evaluation.h"
#include "ns3/rdma-program.h"
#include "ns3/rdma-quantity.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <iostream>

using namespace ns3::rdma;

int
main(int argc, char* argv[])
{
    return RunWithExitStatus("rdma-eval", [&] {
        EvaluationPlan plan;
        std::string seeds = std::to_string(plan.seeds);
        std::string only = "base,fair,rdi";
        bool online = false;
        StrictCommandLine line(
            __FILE__,
            "Run the same traffic with no guidance (base), the C/N rule (fair) and a policy "
            "(rdi):\n"
            "  rdma-eval --topology=star:hosts=17 --workload=incast:size=2MB --seeds=5 "
            "--out=results\n"
            "The first seed's results go to OUT/base, OUT/fair and OUT/rdi.\n\n" +
                ScenarioOptions::GetHelp());
        line.AddText("policy",
                     "a file from rdma-train or torch.jit.save (the shipped policy)",
                     plan.policy);
        line.AddText("seeds", "how many seeds to run, from --seed on", seeds);
        line.AddText("only", "which of base, fair, rdi and online to run", only);
        line.AddFlag("online", "also run the policy as it goes on learning", online);
        plan.scenario.AddTo(line);
        line.Parse(argc, argv);
        if (!plan.scenario.features["guide"].empty())
        {
            throw InputError("--guide does not apply: choose among the guides with --only");
        }
        plan.seeds = WithOption("seeds", [&] { return ParseInteger(seeds, 1, 100000); });
        boost::split(plan.guides, online ? only + ",online" : only, boost::is_any_of(","));

        const GuideEvaluation evaluation(plan, MakeWarningPrinter("rdma-eval"));
        evaluation.Print(std::cout);
        int status = 0;
        for (const GuideEvaluation::Run& run : evaluation.GetRuns())
        {
            status = std::max(status, run.status);
        }
        return status;
    });
}
