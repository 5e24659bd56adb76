// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-scenario-program.h"

#include "ns3/rdma-program.h"

#include <filesystem>
#include <iostream>

namespace ns3::rdma
{

int
ScenarioProgram::Run(int argc, char* argv[]) const
{
    const std::string name = std::filesystem::path(file).stem();
    const auto run = [&] {
        ScenarioOptions options = defaults;
        StrictCommandLine line(
            file,
            usage +
                "\nExit status: 0 for a normal end, 2 for bad input, 3 if flows "
                "can never finish,\n130 after Ctrl-C or SIGTERM, with the results so far.\n\n" +
                ScenarioOptions::GetHelp());
        options.AddTo(line);
        line.Parse(argc, argv);

        Scenario scenario(options, MakeWarningPrinter(name));
        if (prepare)
        {
            prepare(scenario);
        }
        const RunSummary summary = scenario.Run();
        PrintRunSummary(std::cout, summary);
        if (report)
        {
            report();
        }
        return Scenario::GetExitStatus(summary);
    };
    return RunWithExitStatus(name, run, true);
}

} // namespace ns3::rdma
