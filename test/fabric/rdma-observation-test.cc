// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/channel.h"
#include "ns3/config.h"
#include "ns3/error-model.h"
#include "ns3/pointer.h"
#include "ns3/rdma-endpoint-helper.h"

namespace ns3::rdma
{

namespace
{

using Observation = FabricTest;

TEST_F(Observation, SinksFireAtTheirOwnTimesAndSeeFreshCounters)
{
    Build(MakeStar(2));
    std::vector<int64_t> times;
    const Ptr<FabricNetDevice> device = m_fabric->GetDevice(2, 1);
    device->TraceConnectWithoutContext(
        "PhyTxBegin",
        Callback<void, Ptr<const Packet>>([&](Ptr<const Packet> packet) {
            EXPECT_EQ(packet->GetSize(), times.empty() ? 1098 : 1082);
            times.push_back(Simulator::Now().GetNanoSeconds());
            EXPECT_EQ(m_fabric->GetCounters(0).packetHops, 3);
        }));
    RunFlows({{0, 1, 3072}});
    // 1 us, plus 1,122 bytes twice and then 1,106 at 80 ps each, rounded up.
    EXPECT_THAT(times, testing::ElementsAre(1090, 1180, 1268));
}

TEST_F(Observation, CountersAreRightInTheMiddleOfAWindow)
{
    Build(MakeStar(2));
    Connect(0, 1).local->PostWrite(1000000);
    for (const Picoseconds time : {100, 555, 999, 1001, 7777})
    {
        Simulator::Stop(NanoSeconds(time) - Simulator::Now());
        Simulator::Run();
        const uint64_t started = 2 + (time * 1000 - 1122 * 80) / (1106 * 80);
        EXPECT_EQ(m_fabric->GetDevice(0, 0)->GetSentBytes(), 16 + 1106 * started);
    }
    Simulator::Run();
    ASSERT_EQ(m_local.size(), 1);
    EXPECT_EQ(m_local[0].time, m_fabric->GetNic(0)->GetIdealTime(1, 1000000));
}

TEST_F(Observation, ASinkFindsTheOtherNodesOfItsGroupAtThePresent)
{
    Build(MakeStar(4, {100 * GBPS, 10 * NANOSECOND}));
    const Ptr<ReceiveQueue> queue = InstallEndpoints(m_fabric, "drop:drain=1Gbps,hosts=3").at(0);
    const Ptr<QueuePair> idle = Connect(2, 3).local;
    idle->PostWrite(1000, 1);
    At(2 * MICROSECOND, [idle] { idle->Close(); });
    At(50 * MICROSECOND,
       [this] { m_fabric->GetNic(0)->Connect(m_fabric->GetNic(1)).local->PostWrite(100); });
    m_fabric->GetDevice(1, 0)->TraceConnectWithoutContext(
        "PhyRxEnd",
        Callback<void, Ptr<const Packet>>([&](Ptr<const Packet>) {
            EXPECT_EQ(queue->GetDrainedBytes(), 1000);
            idle->PostWrite(1000, 2);
        }));
    Simulator::Run();
    ASSERT_EQ(m_local.size(), 2);
    EXPECT_EQ(m_local[1].status, CompletionStatus::FLUSHED);
}

TEST_F(Observation, ALinkRateCanChangeDuringARun)
{
    Build(MakeStar(2));
    At(100 * MICROSECOND, [] {
        Config::Set("/ChannelList/1/$ns3::rdma::FabricChannel/DataRate", StringValue("25Gbps"));
    });
    // 1.25 MB pass before the change, and the rest of 5.53 MB at a quarter of the rate.
    EXPECT_NEAR(GetLongestTime(RunFlows({{0, 1, 5120000}})),
                100e6 + (5530000 - 1250000) * 320.0,
                10 * MICROSECOND);
    EXPECT_REFUSED(
        m_fabric->GetDevice(0, 0)->GetChannel()->SetAttribute("Delay", TimeValue(MicroSeconds(2))),
        "cannot change");
}

TEST_F(Observation, AConnectionSpeedsUpWithItsLinks)
{
    Build(MakeStar(2, {25 * GBPS}));
    At(10 * MICROSECOND, [] {
        Config::Set("/ChannelList/*/$ns3::rdma::FabricChannel/DataRate", StringValue("100Gbps"));
    });
    EXPECT_NEAR(GetLongestTime(RunFlows({{0, 1, 5120000}})), 5530000 * 80.0 + 11.5e6, MICROSECOND);
}

TEST_F(Observation, HeadroomStillCoversConnectionsWhoseNicsTakeASmallerMtu)
{
    Build(MakeStar(9, {100 * GBPS, 100 * NANOSECOND}),
          {{"Nic::Mtu", "4096"}, {"Switch::Alpha", "0.001"}});
    for (NodeId host = 1; host < 9; ++host)
    {
        const auto [local, remote] = Connect(host, 0);
        local->PostWrite(500000);
        remote->PostWrite(500000);
    }
    Config::Set("/NodeList/*/$ns3::rdma::Nic/Mtu", StringValue("1024"));
    Simulator::Run();
    EXPECT_GT(m_fabric->GetCounters().pauseFrames, 0);
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
}

TEST_F(Observation, HeadroomStillCoversWhatLeftBeforeALinkSlowedDown)
{
    for (const bool slowTarget : {false, true})
    {
        for (Picoseconds time = MICROSECOND; time < 12 * MICROSECOND; time += MICROSECOND)
        {
            Build(MakeStar(5), {{"Switch::Alpha", "0.001"}});
            if (slowTarget)
            {
                InstallEndpoints(m_fabric, "pfc:queue=64KB,drain=1Gbps");
            }
            At(time, [] {
                Config::Set("/ChannelList/*/$ns3::rdma::FabricChannel/DataRate",
                            StringValue("10Gbps"));
            });
            RunFlows(MakeIncastFlows(slowTarget ? 1 : 4, 200000));
            EXPECT_GT(m_fabric->GetCounters().pauseFrames, 0);
            EXPECT_EQ(m_fabric->GetCounters().drops, 0) << slowTarget << " at " << time;
        }
    }
}

TEST_F(Observation, PauseQueueMarkAndRateSourcesAgreeWithTheCounters)
{
    Build(MakeStar(5), {{"cc", "dcqcn"}, {"Switch::BufferSize", "3000000"}});
    uint64_t marks = 0;
    uint64_t longestQueue = 0;
    std::vector<DataRate> rates;
    int64_t pausedNanoseconds = 0;
    const std::string devices = "/NodeList/*/DeviceList/*/$ns3::rdma::FabricNetDevice/";
    Config::ConnectWithoutContext(
        devices + "Mark",
        Callback<void, Ptr<const Packet>>([&](Ptr<const Packet>) { ++marks; }));
    Config::ConnectWithoutContext(devices + "BytesInQueue",
                                  Callback<void, uint8_t, uint64_t>([&](uint8_t, uint64_t bytes) {
                                      longestQueue = std::max(longestQueue, bytes);
                                  }));
    Config::ConnectWithoutContext(devices + "Paused",
                                  Callback<void, uint8_t, bool>([&](uint8_t, bool paused) {
                                      pausedNanoseconds +=
                                          (paused ? -1 : 1) * Simulator::Now().GetNanoSeconds();
                                  }));
    Config::ConnectWithoutContext("/NodeList/1/$ns3::rdma::Nic/Rate",
                                  Callback<void, uint32_t, DataRate>(
                                      [&](uint32_t, DataRate rate) { rates.push_back(rate); }));
    RunFlows(MakeIncastFlows(4, 2000000));
    const Counters counters = m_fabric->GetCounters();
    EXPECT_GT(marks, 0);
    EXPECT_EQ(marks, counters.ecnMarks);
    EXPECT_GT(longestQueue, 400000);
    EXPECT_GT(counters.pauseFrames, 0);
    EXPECT_NEAR(pausedNanoseconds, counters.pauseTime / 1000, counters.pauseFrames);
    // The first cut has alpha just under 1.
    ASSERT_GE(rates.size(), 2);
    EXPECT_EQ(rates[0], DataRate("100Gbps"));
    EXPECT_NEAR(rates[1].GetBitRate(), 50.5e9, 0.5e9);
}

TEST_F(Observation, AnErrorModelLosesTheFramesThatItNames)
{
    Build(MakeStar(2));
    const auto errors = CreateObject<ReceiveListErrorModel>();
    errors->SetList({1});
    m_fabric->GetDevice(1, 0)->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    std::vector<DropReason> reasons;
    m_fabric->GetDevice(1, 0)->TraceConnectWithoutContext(
        "Drop",
        Callback<void, Ptr<const Packet>, DropReason>(
            [&](Ptr<const Packet>, DropReason reason) { reasons.push_back(reason); }));
    EXPECT_EQ(RunFlows({{0, 1, 4096}})[0].retransmissions, 3);
    EXPECT_THAT(reasons, testing::ElementsAre(DropReason::LINK_LOSS));
}

TEST_F(Observation, SimultaneousCompletionsComeInNodeOrder)
{
    for (const std::string eager : {"false", "true"})
    {
        Build(MakeStar(6), {{"Fabric::Eager", eager}});
        for (const NodeId host : {4, 0, 2})
        {
            Connect(host, host + 1).local->PostWrite(5000, host);
        }
        Simulator::Run();
        using testing::Field;
        EXPECT_THAT(m_local,
                    testing::ElementsAre(Field(&Completion::id, 0),
                                         Field(&Completion::id, 2),
                                         Field(&Completion::id, 4)));
    }
}

} // namespace

} // namespace ns3::rdma
