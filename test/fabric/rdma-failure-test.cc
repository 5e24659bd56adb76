// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-failure-schedule.h"

namespace ns3::rdma
{

namespace
{

class Failure : public FabricTest
{
  protected:
    void Fail(const std::string& spec)
    {
        ScheduleOutages(m_fabric, ReadOutages(spec, m_fabric->GetTopology()));
    }
};

TEST_F(Failure, FlowsMoveToTheOtherSpineAfterTheDelay)
{
    // Hosts 0 to 7, leaves 8 and 9, spines 10 and 11.
    for (const std::string spec : {"switch:node=10,at=20us", "link:a=8,b=11,at=20us"})
    {
        Build(MakeLeafSpine(2, 4, 2, {}, {400 * GBPS}),
              {{"Fabric::RerouteDelay", "3ms"}, {"cc", "hpcc"}});
        Fail(spec);
        const Picoseconds longest = GetLongestTime(
            RunFlows({{0, 4, 1000000}, {1, 5, 1000000}, {2, 6, 1000000}, {3, 7, 1000000}}));
        EXPECT_GT(longest, 3 * MILLISECOND);
        EXPECT_LT(longest, 7 * MILLISECOND);
        EXPECT_EQ(m_fabric->GetSwitch(8)->GetBufferUse(), 0);
    }
}

TEST_F(Failure, AFrameIsLostIfTheLinkWasDownAtAnyTimeOnItsWay)
{
    Build(MakeStar(2, {100 * GBPS, 10 * MICROSECOND}));
    Fail("link:a=0,b=2,at=4us,until=5us");
    const auto results = RunFlows({{0, 1, 100}, {0, 1, 100, 6 * MICROSECOND}});
    EXPECT_GT(GetLongestTime(results), 100 * MICROSECOND);
    EXPECT_EQ(results[0].retransmissions, 1);
    EXPECT_EQ(results[1].completionTime, results[1].idealTime);
}

TEST_F(Failure, ALossStartsOnlyItsOwnConnectionsTimer)
{
    Build(MakeStar(35));
    Fail("host:node=34,at=500ns,until=3us");
    std::deque<Flow> flows = MakeIncastFlows(32, 2000000);
    flows.push_back({34, 33, 1000});
    flows.push_back({1, 0, 1000, MILLISECOND});
    const auto results = RunFlows(flows);
    // Before its first RTT sample, a connection waits 1 ms.
    EXPECT_EQ(results[32].completionTime, MILLISECOND + results[32].idealTime);
    EXPECT_GT(results[33].completionTime, MILLISECOND);
    EXPECT_EQ(m_fabric->GetCounters().retransmissions, 1);
}

TEST_F(Failure, ARepairDuringTheWaitDoesNotDelayTheTimer)
{
    Build(MakeStar(2));
    Fail("link:a=0,b=2,at=1us,until=3us");
    const FlowResult result = RunFlows({{1, 0, 1000}})[0];
    EXPECT_EQ(result.completionTime, MILLISECOND + result.idealTime);
}

TEST_F(Failure, OverlappingOutagesEndWithTheLast)
{
    Build(MakeStar(2));
    Fail("link:a=0,b=2,at=1us,until=5ms+link:a=2,b=0,at=2us,until=3us");
    EXPECT_GT(GetLongestTime(RunFlows({{0, 1, 100000}})), 5 * MILLISECOND);
}

TEST_F(Failure, AHostWithTwoPortsUsesTheOther)
{
    Topology topology = MakeStar(2);
    topology.AddLink(0, 2, {25 * GBPS});
    for (const std::string index : {"0", "1"})
    {
        Build(topology);
        Fail("link:a=0,b=2,at=10us,index=" + index);
        EXPECT_LT(GetLongestTime(RunFlows(std::deque<Flow>(8, {0, 1, 200000}))), 3 * MILLISECOND);
    }
}

TEST_F(Failure, AHostThatDoesNotForwardDropsAStrayFrame)
{
    // Host 0's first port leads to host 1, and it is used while there is no route.
    Topology topology;
    for (int host = 0; host < 3; ++host)
    {
        topology.AddHost();
    }
    const NodeId hub = topology.AddSwitch();
    topology.AddLink(0, 1, {});
    for (NodeId host = 0; host < hub; ++host)
    {
        topology.AddLink(host, hub, {});
    }
    Build(topology);
    Fail("link:a=0,b=3,at=1us,until=500us");
    const FlowResult result = RunFlows({{0, 2, 1000, 200 * MICROSECOND}})[0];
    EXPECT_EQ(result.status, FlowStatus::COMPLETED);
    EXPECT_EQ(m_fabric->GetCounters(1).drops, 1);
}

TEST_F(Failure, APartitionEndsTheRunAndSparesOtherFlows)
{
    Build(MakeStar(4));
    Fail("host:node=1,at=10us");
    const auto results = RunFlows({{0, 1, 1000000000000}, {2, 3, 1000000}});
    EXPECT_EQ(results[0].status, FlowStatus::UNREACHABLE);
    EXPECT_EQ(results[1].completionTime, results[1].idealTime);
}

TEST_F(Failure, APausedLinkThatFailsAndComesBackLosesNothingMore)
{
    Build(MakeStar(5), {{"Switch::BufferSize", "500000"}});
    Fail("link:a=1,b=5,at=100us,until=120us");
    GetLongestTime(RunFlows(MakeIncastFlows(4, 2000000)));
    EXPECT_EQ(m_fabric->GetSwitch(5)->GetBufferUse(), 0);
}

TEST_F(Failure, BadSpecsAreRefused)
{
    Build(MakeStar(2));
    EXPECT_REFUSED(Fail("link:a=0,b=1,at=1us"), "no link joins nodes 0 and 1");
    EXPECT_REFUSED(Fail("switch:node=0,at=1us"), "node 0 is a host");
    EXPECT_REFUSED(Fail("switch:node=2,at=2us,until=1us"), "until must be later");
    EXPECT_REFUSED(Fail("swich:node=2,at=2us"), "did you mean 'switch'");
}

} // namespace

} // namespace ns3::rdma
