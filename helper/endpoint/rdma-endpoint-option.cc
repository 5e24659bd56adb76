// SPDX-License-Identifier: GPL-2.0-only

// The scenario option --endpoint.

#include "rdma-endpoint-helper.h"

#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-scenario-feature.h"
#include "ns3/rdma-scenario.h"

namespace ns3::rdma
{

namespace
{

void
Install(const std::string& spec, Scenario& scenario)
{
    const std::vector<Ptr<ReceiveQueue>> queues = InstallEndpoints(scenario.GetFabric(), spec);
    for (const std::string& path : GetJoinedInputFiles(spec, EndpointKinds()))
    {
        scenario.AddInput(path);
    }
    scenario.AddFinisher([queues, &scenario](RunSummary& summary) {
        ListAttributes(*queues.front(), summary.config);
        const auto stopped =
            std::count_if(queues.begin(), queues.end(), [](const Ptr<ReceiveQueue>& queue) {
                return queue->GetBytes() > 0 && Ranks::Any(queue->HasStoppedForGood());
            });
        if (stopped > 0)
        {
            summary.stuck = true;
            scenario.Warn("the drain has stopped for good, with data in the receive queue, at " +
                          std::to_string(stopped) + " of the hosts");
        }
    });
}

const bool g_added =
    ScenarioFeatures()
        .emplace("endpoint",
                 ScenarioFeature{"slow targets, as SPECs joined by +",
                                 Install,
                                 [] { return "Endpoints:\n" + EndpointKinds().GetHelp(); }})
        .second;

} // namespace

} // namespace ns3::rdma
