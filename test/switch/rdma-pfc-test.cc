// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

namespace ns3::rdma
{

namespace
{

using Pfc = FabricTest;

/// Two bandwidth-delay products, three frames of IP's MTU, a pause frame and 4,096 in reserve.
constexpr uint64_t PER_PORT = 25000 + 3 * 1538 + 84 + 4096;

std::deque<Flow>
MakeRingFlows(uint32_t hosts, uint64_t bytes)
{
    std::deque<Flow> flows;
    for (NodeId host = 0; host < hosts; ++host)
    {
        flows.push_back({host, (host + 2) % hosts, bytes});
    }
    return flows;
}

TEST_F(Pfc, ABufferIsRefusedBelowItsHeadroomAndLosslessAtIt)
{
    Build(MakeStar(9), {{"Switch::BufferSize", std::to_string(9 * PER_PORT - 1)}});
    EXPECT_REFUSED(m_fabric->UsePriorities(1 << 3),
                   "needs at least " + std::to_string(9 * PER_PORT));

    Build(MakeStar(9), {{"Switch::BufferSize", std::to_string(9 * PER_PORT)}});
    std::deque<Flow> flows = MakeIncastFlows(8, 500000);
    flows.push_back({0, 1, 4000000});
    GetLongestTime(RunFlows(flows));
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

TEST_F(Pfc, TheDefaultBufferGrowsWithItsHeadroom)
{
    Build(MakeStar(17));
    m_fabric->UsePriorities(1 << 3);
    EXPECT_EQ(m_fabric->GetSwitch(17)->GetBufferSize(), 32 << 20);
    Build(MakeStar(2000));
    m_fabric->UsePriorities(1 << 3);
    EXPECT_EQ(m_fabric->GetSwitch(2000)->GetBufferSize(), 2 * 2000 * PER_PORT);
}

TEST_F(Pfc, QueuesSettleAtTheDynamicThreshold)
{
    // Each of N holds alpha * pool / (1 + N * alpha), and up to its reserve and headroom besides.
    constexpr uint64_t POOL = 12000000;
    Build(MakeStar(5), {{"Switch::BufferSize", std::to_string(POOL + 5 * PER_PORT)}});
    uint64_t use = 0;
    At(2 * MILLISECOND, [&] { use = m_fabric->GetSwitch(5)->GetBufferUse(); });
    const Picoseconds longest = GetLongestTime(RunFlows(MakeIncastFlows(4, 10240000)));
    EXPECT_NEAR(use, 4 * 0.125 * POOL / 1.5, 4 * PER_PORT);
    // The bottleneck never idles.
    EXPECT_NEAR(longest, 40000 * 1106 * 80.0 + 4 * MICROSECOND, MICROSECOND);
}

TEST_F(Pfc, ALongPauseIsRefreshedAtHalfItsTime)
{
    Topology topology = MakeStar(2);
    topology.SetLinkProperties(0, {GBPS / 100});
    Build(topology, {{"Fabric::PauseQuanta", "1000"}, {"Switch::BufferSize", "100000"}});
    std::vector<Picoseconds> arrivals;
    m_fabric->GetDevice(1, 0)->Observe({PortEvent::RECEIVE, [&](const PortEvent& event) {
                                            if (event.frame->opcode == Opcode::PFC &&
                                                event.frame->paused)
                                            {
                                                arrivals.push_back(event.time);
                                            }
                                        }});
    GetLongestTime(RunFlows({{1, 0, 100000}}));
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
    ASSERT_GT(arrivals.size(), 100);
    EXPECT_EQ(arrivals[50] - arrivals[49], 500 * 512 * 10);
}

TEST_F(Pfc, ALostResumeIsMadeGoodByExpiry)
{
    Build(MakeStar(3), {{"Switch::BufferSize", "200000"}});
    LoseFrames(1, 0, [](const Frame& frame) {
        return frame.opcode == Opcode::PFC && frame.resumed;
    });
    const auto results = RunFlows(MakeIncastFlows(2, 500000));
    EXPECT_NEAR(GetLongestTime(results), 65535 * 512 * 10 + 45 * MICROSECOND, 10 * MICROSECOND);
    EXPECT_EQ(m_fabric->GetCounters().retransmissions, 0);
}

TEST_F(Pfc, ALostPauseCostsDropsAndRetransmissions)
{
    Build(MakeStar(5), {{"Switch::BufferSize", "200000"}});
    LoseFrames(1, 0, [](const Frame& frame) {
        return frame.opcode == Opcode::PFC && frame.paused;
    });
    const auto results = RunFlows(MakeIncastFlows(4, 500000));
    GetLongestTime(results);
    EXPECT_GT(results[0].retransmissions, 0);
    EXPECT_EQ(results[1].retransmissions, 0);
}

TEST_F(Pfc, APauseHoldsOnlyItsOwnPriority)
{
    Build(MakeStar(6), {{"Switch::BufferSize", "1000000"}});
    std::deque<Flow> flows = MakeIncastFlows(4, 3000000);
    flows.push_back({1, 5, 1024000, 100 * MICROSECOND, 4});
    const auto results = RunFlows(flows);
    // Its host's other flow takes about a quarter of the link.
    EXPECT_LT(results[4].completionTime, 1.45 * results[4].idealTime);
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

TEST_F(Pfc, AcksThatIgnorePausesAreNotDropped)
{
    Build(MakeStar(9),
          {{"Nic::AcksIgnorePause", "true"}, {"Switch::BufferSize", std::to_string(9 * PER_PORT)}});
    std::deque<Flow> flows = MakeIncastFlows(8, 500000);
    flows.push_back({0, 1, 8000000});
    flows.push_back({2, 1, 8000000});
    GetLongestTime(RunFlows(flows));
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

TEST_F(Pfc, ADeadlockIsNamedAndTheRunEnds)
{
    Topology ring = MakeSwitchRing(5);
    for (int i = 0; i < 2; ++i)
    {
        ring.AddLink(ring.AddHost(), 5);
    }
    Build(ring, {{"routing", "ecmp"}, {"Switch::BufferSize", "300000"}});
    std::deque<Flow> flows = MakeRingFlows(5, 20000000);
    flows.push_back({10, 11, 20000000});
    const auto results = RunFlows(flows);
    EXPECT_THAT(
        m_fabric->GetDeadlocks(),
        testing::ElementsAre(
            "switch 5 port 1 priority 3 -> switch 6 port 2 priority 3 -> switch 7 port 2 priority "
            "3 -> switch 8 port 2 priority 3 -> switch 9 port 2 priority 3 -> switch 5"));
    EXPECT_EQ(results[0].status, FlowStatus::DEADLOCK);
    EXPECT_EQ(results[5].status, FlowStatus::COMPLETED);
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

TEST_F(Pfc, TheWatchdogBreaksADeadlock)
{
    Build(MakeSwitchRing(5),
          {{"routing", "ecmp"},
           {"Switch::BufferSize", "300000"},
           {"Switch::WatchdogDetection", "500us"},
           {"Switch::WatchdogRecovery", "100us"}});
    GetLongestTime(RunFlows(MakeRingFlows(5, 2000000)));
    EXPECT_GT(m_fabric->GetCounters().watchdogTrips, 0);
    EXPECT_FALSE(m_fabric->IsDeadlocked());
}

TEST_F(Pfc, TheDefaultRoutingAvoidsThatDeadlock)
{
    Build(MakeSwitchRing(5), {{"Switch::BufferSize", "600000"}});
    GetLongestTime(RunFlows(MakeRingFlows(5, 20000000)));
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

} // namespace

} // namespace ns3::rdma
