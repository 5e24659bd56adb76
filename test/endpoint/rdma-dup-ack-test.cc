// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-endpoint-helper.h"
#include "ns3/rdma-endpoint-trial.h"

namespace ns3::rdma
{

namespace
{

/// Call @p check with unicast and incast trials, across one and three switches, at each slow drain.
template <typename Check>
void
ForEachTrial(const std::string& cc, const std::vector<uint32_t>& senders, Check check)
{
    for (const uint32_t count : senders)
    {
        for (const auto& [switches, gbps] : {std::pair{1, 50}, {1, 10}, {2, 25}, {3, 50}, {3, 10}})
        {
            SCOPED_TRACE(testing::Message() << cc << ", " << count << " senders, " << switches
                                            << " switches, " << gbps << " Gb/s");
            EndpointTrial trial{"dupack",
                                cc,
                                false,
                                count,
                                static_cast<uint32_t>(switches),
                                1000000000,
                                gbps * GBPS};
            trial.queueBytes = trial.FindBound();
            check(trial);
        }
    }
}

TEST(DupAck, LosesNothingAtItsBoundAndKeepsTheTargetBusy)
{
    for (const std::string cc : {"none", "hpcc"})
    {
        ForEachTrial(cc, {1, 2, 64}, [](const EndpointTrial& trial) {
            const EndpointTrial::Result result = trial.Run();
            EXPECT_EQ(result.drops + result.retransmissions, 0);
            EXPECT_GE(result.slowGoodput, 0.95 * trial.slowDrain);
            EXPECT_GE(result.fairness, 0.95);
            EXPECT_LE(result.recoveryRtts, 20);
            EXPECT_GE(result.laterGoodput, 0.9 * result.earlierGoodput);
        });
    }
}

TEST(DupAck, WithHalfTheBoundResendsATenthOfWhatDropDoes)
{
    ForEachTrial("hpcc", {1, 8}, [](EndpointTrial trial) {
        trial.queueBytes /= 2;
        const uint64_t paced = trial.Run().retransmissions;
        trial.response = "drop";
        EXPECT_LT(10 * paced, trial.Run().retransmissions);
    });
}

TEST(DupAck, FixedQueuesSufficeOnAStarWhereEightTimesAsMuchDoesNotForDrop)
{
    for (const std::string& cc : FabricHelper::GetCongestionControlNames())
    {
        EndpointTrial trial{"dupack", cc, false, 1, 1, 128000, 10 * GBPS};
        EXPECT_EQ(trial.Run().retransmissions, 0) << cc;
        trial.response = "drop";
        trial.queueBytes *= 8;
        EXPECT_GT(trial.Run().drops, 0) << cc;
    }
    EXPECT_EQ(
        (EndpointTrial{"dupack", "hpcc", false, 8, 1, 512000, 10 * GBPS}.Run().retransmissions),
        0);
}

TEST(DupAck, LeavesABystanderTheRestOfTheLinkAndPfcDoesNot)
{
    EndpointTrial trial{"dupack", "none", false, 1, 2, 8000000, 25 * GBPS};
    trial.bystander = true;
    trial.slowTime = 4 * MILLISECOND;
    const EndpointTrial::Result paced = trial.Run();
    EXPECT_GE(paced.bystanderShare, 0.9);
    EXPECT_GE(paced.slowGoodput, 0.95 * trial.slowDrain);
    trial.response = "pfc";
    trial.queueBytes = 128000;
    EXPECT_LT(trial.Run().bystanderShare, 0.5);
}

TEST(DupAck, SurvivesLostSignals)
{
    for (const bool selective : {false, true})
    {
        EndpointTrial trial{"dupack", "hpcc", selective, 8, 1, 512000, 25 * GBPS};
        trial.loss = 0.001;
        const EndpointTrial::Result result = trial.Run();
        EXPECT_GE(result.slowGoodput, 0.95 * trial.slowDrain);
        EXPECT_LT(result.peakBytes, 256000);
    }
}

using Pacing = FabricTest;

TEST_F(Pacing, ChangesNothingWhileTheTargetKeepsUp)
{
    for (const Settings& settings :
         std::vector<Settings>{{{"cc", "dcqcn"}},
                               {{"cc", "hpcc"}, {"Nic::AckInterval", "4"}},
                               {{"routing", "spray"}},
                               {{"Nic::RetransmitTimeout", "5us"}, {"Nic::RetryCount", "250"}}})
    {
        std::vector<std::vector<Picoseconds>> times(2);
        for (const bool paced : {false, true})
        {
            Build(MakeFatTree(4, {100 * GBPS, MICROSECOND, 0.001}), settings);
            if (paced)
            {
                InstallEndpoints(m_fabric, "dupack:queue=128KB,drain=100Gbps");
            }
            for (const FlowResult& result : RunFlows(MakeIncastFlows(6, 200000)))
            {
                times[paced].push_back(result.completionTime);
            }
        }
        EXPECT_EQ(times[0], times[1]);
        EXPECT_EQ(m_fabric->GetCounters().duplicateAcks, 0);
    }
}

TEST_F(Pacing, ASenderThatLosesEverySignalStillFinishes)
{
    Build(MakeStar(2));
    InstallEndpoints(m_fabric, "dupack:queue=128KB,drain=0/100Gbps@200us");
    At(100 * MICROSECOND, [&] {
        LoseFrames(
            0,
            0,
            [](const Frame& frame) { return frame.sentAt == Frame::UNPROMPTED; },
            1000000);
    });
    const FlowResult result = RunFlows({{0, 1, 2000000}})[0];
    EXPECT_EQ(result.status, FlowStatus::COMPLETED);
    EXPECT_EQ(result.retransmissions, 0);
    // It waits 256 round trips, and then sends the 2 MB at about line rate.
    EXPECT_NEAR(result.completionTime, 256 * 4.19e6 + 173e6, 50e6);
}

TEST_F(Pacing, TheSlowerOfTargetAndFabricDecides)
{
    for (const std::string cc : {"none", "dcqcn", "hpcc", "swift"})
    {
        Topology topology = MakeStar(2);
        topology.SetLinkProperties(0, {25 * GBPS});
        for (const auto& [drain, gbps] :
             std::map<std::string, double>{{"10Gbps", 10}, {"50Gbps", 25 * 1024 / 1106.0}})
        {
            Build(topology, {{"cc", cc}});
            InstallEndpoints(m_fabric, "dupack:queue=16MB,drain=" + drain);
            const Nic::Ends ends = Connect(1, 0);
            ends.remote->PostRecv(0);
            ends.local->PostWriteWithImmediate(20000000, 0);
            Simulator::Run();
            EXPECT_NEAR(20000000 * 8000.0 / m_remote.at(0).time, gbps, 0.1 * gbps) << cc;
        }
    }
}

} // namespace

} // namespace ns3::rdma
