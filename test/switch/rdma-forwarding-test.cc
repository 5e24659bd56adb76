// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

namespace ns3::rdma
{

namespace
{

using Forwarding = FabricTest;

TEST_F(Forwarding, PfcEcnAndCongestionControlAreIndependent)
{
    for (int choice = 0; choice < 8; ++choice)
    {
        const bool pfc = choice & 1;
        const bool ecn = choice & 2;
        const bool cc = choice & 4;
        SCOPED_TRACE(choice);
        Build(MakeStar(17),
              {{"Switch::PfcEnabled", std::to_string(pfc)},
               {"Switch::EcnEnabled", std::to_string(ecn)},
               {"cc", cc ? "dcqcn" : "none"},
               {"Switch::BufferSize", "2000000"}});
        GetLongestTime(RunFlows(MakeIncastFlows(16, 300000)));
        const Counters counters = m_fabric->GetCounters();
        EXPECT_EQ(counters.pauseFrames > 0, pfc);
        EXPECT_EQ(counters.drops > 0, !pfc);
        EXPECT_EQ(counters.ecnMarks > 0, ecn);
        EXPECT_EQ(counters.cnps > 0, ecn && cc);
    }
}

TEST_F(Forwarding, MarksFollowTheRampOfTheQueue)
{
    // Two senders build a queue of 11.06 MB at an even pace, and it drains at the same pace.
    Build(MakeStar(3),
          {{"Device::EcnKmin", "2212000"},
           {"Device::EcnKmax", "8848000"},
           {"Device::EcnPmax", "0.5"},
           {"Switch::BufferSize", "1000000000"}});
    RunFlows(MakeIncastFlows(2, 10240000));
    EXPECT_NEAR(m_fabric->GetCounters().ecnMarks, 20000 * (0.6 * 0.25 + 0.2), 150);
}

TEST_F(Forwarding, ALossyQueueStopsAtItsDynamicThreshold)
{
    Build(MakeStar(3), {{"Switch::PfcEnabled", "false"}, {"Switch::BufferSize", "1000000"}});
    uint64_t longest = 0;
    m_fabric->GetDevice(3, 0)->Observe({PortEvent::QUEUE, [&](const PortEvent& event) {
                                            longest = std::max(longest, event.port.queueBytes);
                                        }});
    GetLongestTime(RunFlows(MakeIncastFlows(2, 2000000)));
    EXPECT_NEAR(longest, 500000, 1200);
}

TEST_F(Forwarding, ALinkLosesItsShareOfFrames)
{
    Build(MakeStar(2, {100 * GBPS, MICROSECOND, 0.02}), {{"Nic::Recovery", "Selective"}});
    GetLongestTime(RunFlows({{0, 1, 20000000}}));
    const Counters counters = m_fabric->GetCounters();
    EXPECT_NEAR(counters.linkLosses,
                0.02 * counters.packetHops,
                4 * std::sqrt(0.02 * counters.packetHops));
}

TEST_F(Forwarding, EcmpSpreadsConnectionsOverParallelLinks)
{
    Topology topology = MakeStar(1);
    const NodeId host = topology.AddHost();
    topology.AddLink(host, topology.AddSwitch());
    for (int i = 0; i < 4; ++i)
    {
        topology.AddLink(1, 3);
    }
    Build(topology);
    GetLongestTime(RunFlows(std::deque<Flow>(4000, {0, 2, 2048})));
    EXPECT_EQ(m_fabric->GetCounters().naks, 0);
    for (PortId port = 1; port <= 4; ++port)
    {
        EXPECT_NEAR(m_fabric->GetDevice(1, port)->GetSentBytes() / (2 * 1106.0 + 16), 1000, 110);
    }
}

TEST_F(Forwarding, PerPacketChoicesUseAllPathsAndRetransmitNothing)
{
    // One 100 Gb/s flow over four spines of 25 Gb/s.
    for (const auto& [routing, paths] : std::map<std::string, double>{{"ecmp", 1},
                                                                      {"flowlet", 1},
                                                                      {"spray", 4},
                                                                      {"least-loaded", 4}})
    {
        Build(MakeLeafSpine(2, 1, 4, {}, {25 * GBPS}),
              {{"routing", routing}, {"Nic::SelectiveCap", "40"}});
        const double expected = 10000 * 1106 * 320.0 / paths;
        EXPECT_NEAR(GetLongestTime(RunFlows({{0, 1, 10240000}})), expected, 0.05 * expected)
            << routing;
        EXPECT_EQ(m_fabric->GetCounters().retransmissions, 0) << routing;
    }
}

TEST_F(Forwarding, AFlowletChangesPathOnlyAfterAGap)
{
    for (const Picoseconds gap : {50 * MICROSECOND, 200 * MICROSECOND})
    {
        Build(MakeLeafSpine(2, 1, 4), {{"routing", "flowlet"}});
        const Ptr<QueuePair> sender = Connect(0, 1).local;
        for (int burst = 0; burst < 40; ++burst)
        {
            At(burst * gap, [sender] { sender->PostWrite(10000); });
        }
        Simulator::Run();
        int used = 0;
        for (PortId port = 1; port <= 4; ++port)
        {
            used += m_fabric->GetDevice(2, port)->GetSentBytes() > 0;
        }
        EXPECT_EQ(used, gap > 100 * MICROSECOND ? 4 : 1);
    }
}

TEST_F(Forwarding, SprayFinishesAPermutationNearItsIdealTime)
{
    Build(MakeFatTree(4), {{"routing", "spray"}, {"cc", "dcqcn"}});
    std::deque<Flow> flows;
    for (NodeId host = 0; host < 16; ++host)
    {
        flows.push_back({host, (host + 6) % 16, 5000000});
    }
    const auto results = RunFlows(flows);
    EXPECT_LT(GetLongestTime(results), 1.25 * results[0].idealTime);
}

TEST_F(Forwarding, ClassesShareALinkByStrictPriorityOrByWeight)
{
    // Both when they meet at a switch, and when they leave one host.
    for (const NodeId second : {2, 1})
    {
        const std::deque<Flow> flows{{1, 0, 3072000, 0, 2}, {second, 0, 3072000, 0, 5}};
        const double alone = 3000 * 1106 * 80.0;
        for (const auto& [name, value, factor] : {std::tuple{"Fabric::StrictPriorities", "32", 1.0},
                                                  {"Fabric::Weight5", "3", 4 / 3.0},
                                                  {"Fabric::Weight5", "1", 2.0}})
        {
            Build(MakeStar(3), {{name, value}});
            const auto results = RunFlows(flows);
            EXPECT_NEAR(results[1].completionTime, factor * alone + 4 * MICROSECOND, MICROSECOND)
                << name;
            EXPECT_NEAR(results[0].completionTime, 2 * alone + 4 * MICROSECOND, MICROSECOND)
                << name;
        }
    }
}

} // namespace

} // namespace ns3::rdma
