// SPDX-License-Identifier: GPL-2.0-only

// Sends messages over a binomial graph of the hosts while nodes and links fail.

#include "ns3/rdma-overlay-helper.h"
#include "ns3/rdma-overlay-trial.h"
#include "ns3/rdma-program.h"
#include "ns3/rdma-scenario-feature.h"
#include "ns3/rdma-scenario.h"

#include <iostream>

using namespace ns3::rdma;

namespace
{

int
Run(int argc, char* argv[])
{
    ScenarioOptions options;
    options.needsWorkload = false;
    options.features["send"] = "broadcast";
    std::optional<OverlayTrial> trial;
    const auto install = [&](const std::string& send, Scenario& scenario) {
        const auto overlay = OverlayHelper().Install(scenario.GetFabric());
        trial.emplace(scenario.GetFabric(), overlay, send);
        scenario.AddFinisher(
            [overlay](RunSummary& summary) { ListAttributes(*overlay, summary.config); });
    };
    const auto describe = [] { return "Messages:\n" + OverlayOrderKinds().GetHelp(); };
    // As a feature, it is checked before any file is touched, and the summary lists it.
    ScenarioFeatures()["send"] = {"the messages, as SPECs joined by +", install, describe};
    StrictCommandLine line(
        __FILE__,
        "Send fault-tolerant messages over a binomial graph of the hosts, and print their fate as "
        "JSON. For example:\n"
        "  rdma-overlay --topology=bmg:n=64 --send=broadcast:from=0 --fail=host:node=32,at=5us\n"
        "The topology is bmg:n=64 unless you name one, and a workload is background traffic.\n"
        "Exit status: 0 for a normal end, 2 for bad input, 3 if a live host could not be reached.\n"
        "\n" +
            ScenarioOptions::GetHelp());
    options.AddTo(line);
    line.Parse(argc, argv);
    if (options.topology.empty() && options.hpccConfig.empty())
    {
        options.topology = "bmg:n=64";
    }

    const auto warn = MakeWarningPrinter("rdma-overlay");
    Scenario scenario(options, warn);
    const RunSummary summary = scenario.Run();
    const int status = Scenario::GetExitStatus(summary);
    std::cout << trial->Report(summary.partial) << '\n';
    const std::vector<std::string> partitions = trial->ListPartitions();
    std::for_each(partitions.begin(), partitions.end(), warn);
    return status == 0 && !partitions.empty() ? 3 : status;
}

} // namespace

int
main(int argc, char* argv[])
{
    return RunWithExitStatus("rdma-overlay", [&] { return Run(argc, argv); });
}
