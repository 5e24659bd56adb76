// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-flow-list.h"

namespace ns3::rdma
{

FabricTest::~FabricTest()
{
    Simulator::Destroy();
}

void
FabricTest::Build(Topology topology, const Settings& settings)
{
    static const std::map<std::string, decltype(&FabricHelper::SetNicAttribute)> setters{
        {"Fabric", &FabricHelper::SetFabricAttribute},
        {"Nic", &FabricHelper::SetNicAttribute},
        {"Switch", &FabricHelper::SetSwitchAttribute},
        {"Device", &FabricHelper::SetDeviceAttribute}};
    Simulator::Destroy();
    m_local.clear();
    m_remote.clear();
    FabricHelper helper;
    helper.SetCongestionControl("none");
    for (const auto& [name, value] : settings)
    {
        if (name == "cc")
        {
            helper.SetCongestionControl(value);
        }
        else if (name == "routing")
        {
            helper.SetRouting(value);
        }
        else
        {
            (helper.*setters.at(name.substr(0, name.find(':'))))(name.substr(name.rfind(':') + 1),
                                                                 StringValue(value));
        }
    }
    m_fabric = helper.Install(std::move(topology));
}

std::vector<FlowResult>
FabricTest::RunFlows(std::deque<Flow> flows)
{
    std::vector<FlowResult> results(flows.size());
    FlowRunner runner(m_fabric, std::make_unique<FlowList>(std::move(flows)));
    size_t count = 0;
    runner.AddResultListener([&](const FlowResult& result) {
        results.at(result.id) = result;
        ++count;
    });
    Simulator::Run();
    runner.Finish();
    EXPECT_EQ(count, results.size());
    return results;
}

void
FabricTest::LoseFrames(NodeId node, PortId port, std::function<bool(const Frame&)> pick, int count)
{
    Port& receiver = m_fabric->GetStation(node).GetPort(port);
    receiver.faulty = true;
    receiver.corrupts = [pick, count](const Frame& frame) mutable {
        return count > 0 && pick(frame) && count-- > 0;
    };
}

Nic::Ends
FabricTest::Connect(NodeId from, NodeId to)
{
    const Nic::Ends ends = m_fabric->GetNic(from)->Connect(m_fabric->GetNic(to));
    for (const auto& [end, log] : {std::pair{ends.local, &m_local}, {ends.remote, &m_remote}})
    {
        end->SetCompletionHandler([log = log](const Completion& completion) {
            EXPECT_EQ(Simulator::Now(), ToTime(completion.time));
            log->push_back(completion);
        });
    }
    return ends;
}

void
FabricTest::At(Picoseconds time, std::function<void()> action)
{
    Simulator::Schedule(ToTime(time) - Simulator::Now(), std::move(action));
}

std::deque<Flow>
MakeIncastFlows(uint32_t senders, uint64_t bytes)
{
    std::deque<Flow> flows;
    for (NodeId sender = 1; sender <= senders; ++sender)
    {
        flows.push_back({sender, 0, bytes});
    }
    return flows;
}

Topology
MakeSwitchRing(uint32_t switches, const LinkProperties& link)
{
    Topology topology;
    for (uint32_t i = 0; i < switches; ++i)
    {
        topology.AddHost();
    }
    for (NodeId host = 0; host < switches; ++host)
    {
        topology.AddLink(host, topology.AddSwitch(), link);
    }
    for (uint32_t i = 0; i < switches; ++i)
    {
        topology.AddLink(switches + i, switches + (i + 1) % switches, link);
    }
    return topology;
}

Picoseconds
GetLongestTime(const std::vector<FlowResult>& results)
{
    Picoseconds longest = 0;
    for (const FlowResult& result : results)
    {
        EXPECT_EQ(result.status, FlowStatus::COMPLETED) << "flow " << result.id;
        longest = std::max(longest, result.completionTime);
    }
    return longest;
}

} // namespace ns3::rdma
