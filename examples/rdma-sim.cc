// SPDX-License-Identifier: GPL-2.0-only

// Runs one scenario: a topology, a workload and a congestion control.

#include "ns3/rdma-scenario.h"

#include <iostream>

using namespace ns3::rdma;

int
main(int argc, char* argv[])
{
    int status = 0;
    const int refusal = RunRefusingBadInput("rdma-sim", [&] {
        ScenarioOptions options;
        StrictCommandLine line(
            __FILE__,
            "Simulate flows on a RoCEv2 fabric, packet by packet. For example:\n"
            "  rdma-sim --topology=fattree:k=8 --workload=poisson:cdf=websearch,load=0.5,time=1ms "
            "--cc=hpcc --out=results\n"
            "Exit status: 0 for a normal end, 2 for bad input, 3 if flows can never finish.\n\n" +
                ScenarioOptions::GetHelp());
        options.AddTo(line);
        line.Parse(argc, argv);

        Scenario scenario(options, [](const std::string& warning) {
            std::cerr << "rdma-sim: warning: " << warning << '\n';
        });
        const RunSummary summary = scenario.Run();
        PrintRunSummary(std::cout, summary);
        status = Scenario::GetExitStatus(summary);
    });
    return refusal ? refusal : status;
}
