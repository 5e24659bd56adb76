// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"
#include "rdma-program-checks.h"

#include "ns3/rdma-drain-input.h"
#include "ns3/rdma-endpoint-helper.h"

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;
using SlowTarget = FabricTest;

const std::vector<std::string> RESPONSES{"drop", "rnr", "pfc", "dupack"};

TEST_F(SlowTarget, TheNicAcknowledgesOnArrivalAndARecvWaitsForTheDrain)
{
    Build(MakeStar(2));
    const Ptr<ReceiveQueue> queue =
        InstallEndpoints(m_fabric,
                         "drop:queue=1MB,cost=100ns,hosts=1,drain=8Gbps/0@20us/4Gbps@30us")[0];
    const auto [local, remote] = Connect(0, 1);
    remote->PostRecv(102400);
    local->PostSend(102400);
    At(25 * MICROSECOND, [&] { EXPECT_EQ(queue->GetBytes(), 85 * 1024); });
    At(100 * MICROSECOND, [&] { queue->SetDrainRate(DataRate("8Gbps")); });
    Simulator::Run();
    EXPECT_EQ(m_local.at(0).time, (101 * 1106 + 2 * 86) * 80 + 4 * MICROSECOND);
    // From 2.17696 us a packet takes 1.124 us, so 15 and 863.04 bytes drain by 20 us. From 30 us
    // one takes 2.148 us, so the rest of that, 32 more and 421.04 bytes drain by 100 us. Then 51
    // remain.
    EXPECT_NEAR(m_remote.at(0).time, 100e6 + (1024 - 421.04) * 1000 + 51 * 1124000.0, 2);
}

TEST_F(SlowTarget, EveryByteReachesTheHostOnceUnderEachResponse)
{
    for (uint32_t seed = 0; seed < 120; ++seed)
    {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const std::string& response = RESPONSES[seed % 4];
        const auto loss = dice.OneOf<double>({0, 0.001});
        const Settings settings{{"cc", dice.OneOf(FabricHelper::GetCongestionControlNames())},
                                {"routing", dice.OneOf<std::string>({"auto", "spray"})},
                                {"Nic::AckInterval", dice.OneOf<std::string>({"1", "3"})}};
        const std::string spec = response + ":queue=" + std::to_string(dice.Scale(4e4, 1e6)) +
                                 ",drain=" + std::to_string(dice.Between(1, 60)) +
                                 "Gbps/0@50us/30Gbps@150us";
        const uint32_t senders = dice.Between(1, 7);
        const uint64_t bytes = dice.Scale(1e3, 1e5);
        std::vector<std::vector<Picoseconds>> times(2);
        for (const bool eager : {false, true})
        {
            Settings all = settings;
            all["Fabric::Eager"] = std::to_string(eager);
            Build(MakeLeafSpine(2, 4, 2, {100 * GBPS, MICROSECOND, loss}), all);
            const Ptr<ReceiveQueue> queue = InstallEndpoints(m_fabric, spec)[0];
            for (NodeId sender = 1; sender <= senders; ++sender)
            {
                const auto [local, remote] = Connect(sender, 0);
                for (int message = 0; message < 5; ++message)
                {
                    remote->PostRecv(bytes);
                    local->PostSend(bytes);
                }
            }
            Simulator::Run();
            ASSERT_EQ(queue->GetDrainedBytes(), 5 * senders * bytes);
            ASSERT_EQ(m_remote.size(), 5 * senders);
            for (const Completion& completion : m_remote)
            {
                ASSERT_EQ(completion.status, CompletionStatus::SUCCESS);
                times[eager].push_back(completion.time);
            }
            ASSERT_TRUE(loss > 0 || response != "pfc" || m_fabric->GetCounters().drops == 0);
        }
        ASSERT_EQ(times[0], times[1]);
    }
}

TEST_F(SlowTarget, AnEarlySendThatFindsNoRecvReachesTheHostOnce)
{
    Build(MakeStar(2), {{"Nic::Recovery", "Selective"}});
    const Ptr<ReceiveQueue> queue = InstallEndpoints(m_fabric, "drop:hosts=1")[0];
    LoseFrames(1, 0, [](const Frame& frame) { return frame.opcode == Opcode::WRITE_ONLY; });
    const Nic::Ends ends = Connect(0, 1);
    ends.local->PostWrite(1000);
    ends.local->PostSend(500);
    At(100 * MICROSECOND, [&] { ends.remote->PostRecv(500); });
    Simulator::Run();
    EXPECT_GT(m_fabric->GetCounters().rnrNaks, 0);
    EXPECT_EQ(m_remote.at(0).status, CompletionStatus::SUCCESS);
    EXPECT_EQ(queue->GetDrainedBytes(), 1500);
}

TEST_F(SlowTarget, ASendThatHasDrainedCompletesWhenTheReadBeforeItComes)
{
    Build(MakeStar(2), {{"Nic::Recovery", "Selective"}});
    InstallEndpoints(m_fabric, "drop:hosts=1");
    LoseFrames(1, 0, [](const Frame& frame) { return frame.opcode == Opcode::READ_REQUEST; });
    const auto [local, remote] = Connect(0, 1);
    remote->PostRecv(500);
    local->PostRead(1000);
    local->PostSend(500);
    Simulator::Run();
    // The SEND's way there, the NAK's way back and the READ's way there, of two links each.
    EXPECT_NEAR(m_remote.at(0).time, 6 * MICROSECOND, 200 * NANOSECOND);
}

TEST_F(SlowTarget, PfcIsLosslessWithJustItsHeadroom)
{
    constexpr int NEEDED = 25000 + 3 * 1538 + 84 + 1024;
    Build(MakeStar(3));
    EXPECT_REFUSED(InstallEndpoints(m_fabric, "pfc:queue=" + std::to_string(NEEDED - 1)),
                   "at least " + std::to_string(NEEDED));
    Build(MakeStar(3));
    InstallEndpoints(m_fabric, "pfc:drain=1Gbps,queue=" + std::to_string(NEEDED));
    GetLongestTime(RunFlows(MakeIncastFlows(2, 500000)));
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

TEST_F(SlowTarget, ALongPauseOfTheDrainCausesNoTimeout)
{
    for (const std::string response : {"pfc", "rnr"})
    {
        Build(MakeStar(3));
        const Ptr<ReceiveQueue> queue = InstallEndpoints(m_fabric, response + ":queue=128KB")[0];
        At(10 * MICROSECOND, [&] { queue->SetDrainRate(0); });
        At(response == "pfc" ? 3 * SECOND : 2 * MILLISECOND,
           [&] { queue->SetDrainRate(100 * GBPS); });
        GetLongestTime(RunFlows(MakeIncastFlows(2, 1000000)));
        EXPECT_EQ(m_fabric->GetCounters().drops + m_fabric->GetCounters().timeouts, 0) << response;
    }
}

TEST(DrainTrace, TakesUnitsFromCellsOrHeadings)
{
    const TemporaryFolder folder;
    for (const std::string text : {"0,8Gbps\n2us,4Gbps\n",
                                   "time_us,rate_gbps\r\n0,8\r\n2,4",
                                   "Drain of a GPU\nTime (ns);Rate (Mb/s)\n0;8000\n2000;4000\n",
                                   "rate_gbps,start_us\n8,0\n4,2\n",
                                   "0 8e9\n0.002ms 4000000000\n"})
    {
        EXPECT_EQ(ReadDrainTrace(folder.Write("trace.csv", text)).GetEnd(0, 3000), 4 * MICROSECOND)
            << text;
    }
    EXPECT_REFUSED(ReadDrainTrace(folder.Write("trace.csv", "0,8Gbps\n2,4Gbps\n")), "trace.csv:2");
    for (const std::string text : {"0,8\n",
                                   "time_us,rateMbps\n0,25000\n",
                                   "time_us,rate_mbit_s\n0,25000\n",
                                   "t_us,bytes_per_sec\n0,3e9\n"})
    {
        EXPECT_REFUSED(ReadDrainTrace(folder.Write("trace.csv", text)), "give it a unit");
    }
    EXPECT_REFUSED(ReadDrainTrace(folder.Write("trace.csv", "O,8Gbps\n2us,4Gbps\n")),
                   "'O', which is not a time");
    EXPECT_REFUSED(ReadDrainTrace(folder.Write("trace.csv", "0,8Gbps\nNaN,4Gbps\n")),
                   ":2: time 'NaN'");
    EXPECT_REFUSED(ReadDrainTrace(folder.Write("trace.csv", "2us,8Gbps\n1us,4Gbps\n")),
                   "out of order");
}

TEST(EndpointOption, RefusesBadQueuesAndSchedules)
{
    const TemporaryFolder folder;
    for (const auto& [spec, cause] :
         std::map<std::string, std::string>{{"dupack:queue=0", "at least one packet"},
                                            {"dupack:queue=-5KB", "negative"},
                                            {"drop:queue=1000", "for one packet"},
                                            {"rnr:drain=1Gbps@2ms/5Gbps@1ms", "out of order"},
                                            {"pfc:drain=1Gbps/5Gbps", "needs a time"},
                                            {"dupack:hosts=17", "not a host"},
                                            {"drop+rnr:hosts=0", "has a receive queue already"}})
    {
        EXPECT_THAT(folder.RunProgram("rdma-sim", "--endpoint=" + spec), IsRefusal(cause));
    }
}

TEST(EndpointOption, ADrainThatStopsForGoodEndsTheRunWithStatusThree)
{
    const TemporaryFolder folder;
    for (const std::string& response : RESPONSES)
    {
        const CommandResult run =
            folder.RunProgram("rdma-sim",
                              "--workload=incast:senders=2,size=5MB --endpoint=" + response +
                                  ":queue=4MB,drain=100Gbps/0@50us");
        EXPECT_EQ(run.status, 3) << response;
        EXPECT_THAT(run.err, HasSubstr("the drain has stopped for good"));
        EXPECT_EQ(
            folder.RunProgram("rdma-sim", "--stop=1ms --endpoint=" + response + ":drain=0").status,
            3);
    }
}

TEST(EndpointStudy, PrintsEverySchemeAndWritesItsTable)
{
    const TemporaryFolder folder;
    const CommandResult run =
        folder.RunProgram("rdma-endpoint",
                          "--senders=1 --queues=16KB,128KB --slowTime=200us --out=out");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, testing::ContainsRegex("pfc +16KB +too small"));
    EXPECT_THAT(folder.Read("out/endpoint-1.csv"), HasSubstr("\ndupack,128000,0,0,0,"));
}

} // namespace

} // namespace ns3::rdma
