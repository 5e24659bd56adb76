// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-scenario-options.h"

#include "rdma-scenario-feature.h"

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-failure-schedule.h"
#include "ns3/rdma-topology-spec.h"
#include "ns3/rdma-workload-spec.h"

#include <boost/algorithm/string/join.hpp>

namespace ns3::rdma
{

void
ScenarioOptions::AddTo(StrictCommandLine& line)
{
    // The help shows a program's own default by itself.
    line.AddText("topology",
                 std::string("the network, as a SPEC") +
                     (topology.empty() ? " (star:hosts=17)" : ""),
                 topology);
    line.AddText("workload", "the traffic, as SPECs joined by +", workload);
    line.AddText(
        "cc",
        "congestion control: " + boost::join(FabricHelper::GetCongestionControlNames(), ", ") +
            (cc.empty() ? " (dcqcn)" : ""),
        cc);
    line.AddText("routing", "how frames find their way (auto)", routing);
    line.AddText("fail", "failures, as SPECs joined by +", fail);
    line.AddText("stop",
                 "the simulated time to stop at, such as 10ms (when all flows have ended)",
                 stop);
    line.AddText("seed", "which random run this is (1)", seed);
    line.AddText("out", "a folder for flows.csv, summary.json and the other results", out);
    line.AddText("threads", "how many to use; the results are the same (1)", threads);
    line.AddText("hpccConfig",
                 "a config file of the HPCC simulator or a fork; other options override it",
                 hpccConfig);
    line.AddFlag("eager",
                 "do everything from ns-3 events; slower, and the results are the same",
                 eager);
    line.AddText("pcap", "capture the ports of: hosts, all, or nodes such as 0,17", pcap, "hosts");
    line.AddText("series",
                 "time series to write: all, or some of rates,queues,links,pauses",
                 series,
                 "all");
    line.AddText("interval", "the time between the samples of --series (10us)", interval);
    for (const auto& [name, feature] : ScenarioFeatures())
    {
        line.AddText(name, feature.help, features[name]);
    }
    line.AddAttributes(attributes);
}

std::string
ScenarioOptions::GetHelp()
{
    std::string details;
    for (const auto& [name, feature] : ScenarioFeatures())
    {
        if (feature.details)
        {
            details.append("\n").append(feature.details());
        }
    }
    return "A SPEC is kind:key=value,... Sizes are like 5MB (10^6 bytes), rates like 100Gbps, "
           "times like 1us.\n"
           "\nTopologies:\n" +
           TopologyKinds().GetHelp() + "\nWorkloads:\n" + WorkloadKinds().GetHelp() +
           "\nRoutings:\n" + FabricHelper::GetRoutingHelp() + "\nFailures:\n" +
           FailureKinds().GetHelp() + details +
           "\nSet any attribute as --ns3::rdma::Switch::BufferSize=4MiB. --PrintGroup=Rdma lists "
           "the\n"
           "classes, and --PrintAttributes=ns3::rdma::Nic the attributes of one.";
}

} // namespace ns3::rdma
