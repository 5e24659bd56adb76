// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/channel.h"

namespace ns3::rdma
{

namespace
{

/// What an algorithm's paper promises of two long flows on one bottleneck.
struct Promise
{
    std::string algorithm;
    Picoseconds within;
    double leastUse;   ///< Of the link.
    double leastQueue; ///< Bytes, on average.
    double mostQueue;
};

class Convergence : public FabricTest, public testing::WithParamInterface<Promise>
{
};

TEST_P(Convergence, ALateFlowGetsItsHalf)
{
    const Promise& promise = GetParam();
    // Two windows of one bandwidth-delay product would never reach DCTCP's usual threshold.
    const std::string threshold = promise.algorithm == "dctcp" ? "20000" : "-1";
    Build(MakeStar(3),
          {{"cc", promise.algorithm},
           {"Device::EcnKmin", threshold},
           {"Device::EcnKmax", threshold}});
    const Ptr<QueuePair> early = Connect(1, 0).local;
    const Ptr<QueuePair> late = Connect(2, 0).local;
    early->PostWrite(1000000000000);
    At(MILLISECOND, [&] { late->PostWrite(1000000000000); });
    Simulator::Stop(ToTime(MILLISECOND + promise.within));
    Simulator::Run();

    const Ptr<FabricNetDevice> bottleneck = m_fabric->GetDevice(3, 0);
    const auto [earlyBefore, lateBefore, sentBefore] = std::tuple(early->GetAcknowledgedBytes(),
                                                                  late->GetAcknowledgedBytes(),
                                                                  bottleneck->GetSentBytes());
    constexpr int SAMPLES = 2000;
    double queue = 0;
    for (int sample = 0; sample < SAMPLES; ++sample)
    {
        Simulator::Stop(MicroSeconds(10));
        Simulator::Run();
        queue += bottleneck->GetQueueBytes() / static_cast<double>(SAMPLES);
    }
    const double first = early->GetAcknowledgedBytes() - earlyBefore;
    const double share = first / (first + (late->GetAcknowledgedBytes() - lateBefore));
    const double use =
        (bottleneck->GetSentBytes() - sentBefore) * 80.0 / (SAMPLES * 10 * MICROSECOND);
    RecordProperty("share", std::to_string(share));
    RecordProperty("use", std::to_string(use));
    RecordProperty("queue", std::to_string(queue));
    EXPECT_NEAR(share, 0.5, 0.05);
    EXPECT_GE(use, promise.leastUse);
    EXPECT_GE(queue, promise.leastQueue);
    EXPECT_LE(queue, promise.mostQueue);
    EXPECT_EQ(m_fabric->GetCounters().pauseFrames, 0);
}

// The queues: below Kmax for DCQCN; near K for DCTCP; none for HPCC and PowerTCP; below
// Thigh for TIMELY, which has no fixed point and so leaves the link idle at times; and for Swift,
// what its target of about 24 us leaves after the base RTT of 4.2 us.
INSTANTIATE_TEST_SUITE_P(Algorithms,
                         Convergence,
                         testing::Values(Promise{"dcqcn", 50 * MILLISECOND, 0.9, 0, 1600000},
                                         Promise{"dcqcn-paper", 50 * MILLISECOND, 0.9, 0, 500000},
                                         Promise{"dctcp", 20 * MILLISECOND, 0.99, 10000, 25000},
                                         Promise{"hpcc", 10 * MILLISECOND, 0.94, 0, 2000},
                                         Promise{"powertcp", 5 * MILLISECOND, 0.94, 0, 2000},
                                         Promise{"timely", 50 * MILLISECOND, 0.85, 0, 6250000},
                                         Promise{"swift", 5 * MILLISECOND, 0.99, 200000, 270000}),
                         [](const auto& promise) { return std::to_string(promise.index); });

using LineRateChange = FabricTest;

TEST_F(LineRateChange, DcqcnRecoversTowardsTheNewRate)
{
    Build(MakeStar(3, {25 * GBPS}),
          {{"cc", "dcqcn"}, {"Device::EcnKmin", "10000"}, {"Device::EcnKmax", "10000"}});
    const Ptr<QueuePair> flow = Connect(1, 0).local;
    const Ptr<QueuePair> other = Connect(2, 0).local;
    for (NodeId host = 0; host < 3; ++host)
    {
        m_fabric->GetDevice(host, 0)->GetChannel()->SetAttribute("DataRate",
                                                                 StringValue("100Gbps"));
    }
    flow->PostWrite(1000000000);
    At(200 * MICROSECOND, [&] { other->PostWrite(20000); });
    Simulator::Stop(MicroSeconds(300));
    Simulator::Run();
    ASSERT_LT(flow->GetRate().GetBitRate(), 51e9);
    // Ten increases each halve what is missing.
    Simulator::Stop(MicroSeconds(3000));
    Simulator::Run();
    EXPECT_GT(flow->GetRate().GetBitRate(), 99e9);
}

} // namespace

} // namespace ns3::rdma
