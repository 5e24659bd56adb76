// SPDX-License-Identifier: GPL-2.0-only

// Each host writes messages to the host opposite, by a script on the helpers alone.

#include "ns3/config.h"
#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-strict-command-line.h"
#include "ns3/rdma-verbs.h"
#include "ns3/rdma-write-helper.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;

namespace
{

uint64_t g_messages = 0;
uint64_t g_tracedBytes = 0;

void
CountMessage(const rdma::Completion& completion, Time /* duration */)
{
    g_messages += completion.status == rdma::CompletionStatus::SUCCESS;
}

void
CountPacket(Ptr<const Packet> packet)
{
    g_tracedBytes += packet->GetSize();
}

void
Run(int argc, char* argv[])
{
    std::string topology = "leafspine:leaves=4,hosts=8,spines=4";
    std::string size = "100000";
    std::string count = "10";
    bool trace = false;
    rdma::StrictCommandLine line(__FILE__, "Each host writes messages to the host opposite.");
    line.AddText("topology", "the network, as a SPEC of rdma-sim --help", topology);
    line.AddText("bytes", "of each message", size);
    line.AddText("messages", "from each host, one after another", count);
    line.AddFlag("trace", "hear of every packet that any port sends", trace);
    line.Parse(argc, argv);
    const uint64_t bytes = rdma::WithOption("bytes", [&] { return rdma::ParseBytes(size); });
    const uint64_t messages =
        rdma::WithOption("messages", [&] { return rdma::ParseInteger(count, 1); });

    const Ptr<rdma::Fabric> fabric = rdma::FabricHelper().Install(topology);
    const std::vector<rdma::NodeId>& hosts = fabric->GetTopology().GetHosts();
    if (hosts.size() < 2 || bytes > INT64_MAX)
    {
        throw rdma::InputError("it needs two hosts or more, and messages of under 2^63 bytes");
    }
    for (size_t i = 0; i < hosts.size(); ++i)
    {
        rdma::WriteHelper writes(hosts[(i + hosts.size() / 2) % hosts.size()], bytes);
        writes.SetAttribute("Messages", UintegerValue(messages));
        writes.Install(fabric->GetNode(hosts[i]))
            .Get(0)
            ->TraceConnectWithoutContext("Completed", MakeCallback(&CountMessage));
    }
    if (trace)
    {
        Config::ConnectWithoutContext(
            "/NodeList/*/DeviceList/*/$ns3::rdma::FabricNetDevice/PhyTxBegin",
            MakeCallback(&CountPacket));
    }

    Simulator::Run();
    std::cout << g_messages << " messages, " << fabric->GetCounters().packetHops << " packet-hops, "
              << g_tracedBytes << " bytes traced\n";
    Simulator::Destroy();
}

} // namespace

int
main(int argc, char* argv[])
{
    return rdma::RunRefusingBadInput("rdma-writes", [&] { Run(argc, argv); });
}
