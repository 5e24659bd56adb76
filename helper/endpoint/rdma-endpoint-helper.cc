// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-endpoint-helper.h"

#include "rdma-drain-input.h"

#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-number-list.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-time.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

namespace
{

Endpoint
ReadEndpoint(const Spec& spec, const Topology& topology, const std::string& response)
{
    Endpoint endpoint;
    endpoint.queue.Set("Response", StringValue(response));
    if (spec.Has("queue"))
    {
        if (spec.GetBytes("queue") == 0 || spec.GetBytes("queue") > INT64_MAX)
        {
            spec.Refuse("the queue must hold at least one packet, and less than 2^63 bytes");
        }
        endpoint.queue.Set("Size", UintegerValue(spec.GetBytes("queue")));
    }
    if (spec.Has("threshold"))
    {
        endpoint.queue.Set("Threshold", UintegerValue(spec.GetBytes("threshold")));
    }
    if (spec.Has("cost"))
    {
        if (spec.GetTime("cost") > SECOND || spec.GetTime("cost") % GetTick())
        {
            spec.Refuse("cost must be at most 1s, in whole units of " + FormatTime(GetTick()));
        }
        endpoint.queue.Set("PacketCost", TimeValue(ToTime(spec.GetTime("cost"))));
    }
    if (spec.Has("drain") && spec.Has("trace"))
    {
        spec.Refuse("give drain or trace, not both");
    }
    if (spec.Has("drain"))
    {
        endpoint.drain = std::make_shared<DrainSchedule>(
            spec.WithPlace([&, text = spec.GetText("drain")] { return ParseDrainSchedule(text); },
                           "drain"));
    }
    if (spec.Has("trace"))
    {
        endpoint.drain = std::make_shared<DrainSchedule>(ReadDrainTrace(spec.GetText("trace")));
    }
    endpoint.hosts = topology.GetHosts();
    if (spec.Has("hosts"))
    {
        endpoint.hosts = spec.WithPlace(
            [&, list = spec.GetText("hosts")] { return ParseHostList(list, topology.GetNNodes()); },
            "hosts");
    }
    return endpoint;
}

} // namespace

std::vector<Ptr<ReceiveQueue>>
Endpoint::Install(Ptr<Fabric> fabric) const
{
    std::vector<Ptr<ReceiveQueue>> queues;
    for (const NodeId host : hosts)
    {
        queues.push_back(queue.Create<ReceiveQueue>());
        queues.back()->SetDrainSchedule(drain);
        queues.back()->Install(fabric->GetNic(host));
    }
    fabric->ApplyChanges();
    return queues;
}

SpecRegistry<Endpoint, const Topology&>&
EndpointKinds()
{
    static auto kinds = [] {
        SpecRegistry<Endpoint, const Topology&> builtin("endpoint");
        for (const auto& [name, response, help] :
             {std::tuple{"drop", "Drop", "a full receive queue drops"},
              {"rnr", "Rnr", "a full receive queue answers with RNR NAKs"},
              {"pfc", "Pfc", "a filling receive queue pauses its link"},
              {"dupack", "DupAck", "a filling receive queue paces its senders with repeated ACKs"}})
        {
            std::vector<SpecKey> keys{
                {"queue", "bytes between NIC and host (512KB)"},
                {"drain", "the host's rate over time, such as 100Gbps/25Gbps@200us/100Gbps@2ms"},
                {"trace", "or a file with rows of time and rate", true},
                {"cost", "time for each packet besides (0)"},
                {"hosts", "which hosts, such as 0/4-7 (all)"}};
            if (name == std::string("dupack"))
            {
                keys.push_back(
                    {"threshold",
                     "bytes at which pacing starts (a quarter of the bandwidth-delay product)"});
            }
            builtin.Add(name,
                        help,
                        keys,
                        [response = response](const Spec& spec, const Topology& topology) {
                            return ReadEndpoint(spec, topology, response);
                        });
        }
        return builtin;
    }();
    return kinds;
}

std::vector<Ptr<ReceiveQueue>>
InstallEndpoints(Ptr<Fabric> fabric, const std::string& spec)
{
    std::vector<Ptr<ReceiveQueue>> queues;
    for (const std::string& part : SplitJoinedSpecs(spec, EndpointKinds()))
    {
        const auto added = EndpointKinds().Make(Spec(part), fabric->GetTopology()).Install(fabric);
        queues.insert(queues.end(), added.begin(), added.end());
    }
    return queues;
}

} // namespace ns3::rdma
