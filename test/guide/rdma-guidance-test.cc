// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"
#include "rdma-program-checks.h"

#include "ns3/double.h"
#include "ns3/rdma-frame-packet.h"
#include "ns3/rdma-guidance.h"

namespace ns3::rdma
{

namespace
{

/// Payload in bits per second on a full 100 Gb/s link: 1,024 of every 1,106 bytes.
constexpr double FULL_LINK = 100e9 * 1024 / 1106;

Picoseconds
GetTransferTime(double bytes)
{
    return bytes * ByteTime(FULL_LINK);
}

class GuidanceTest : public FabricTest
{
  protected:
    Ptr<Guidance> Guide(double lead = 0)
    {
        const auto guidance = CreateObjectWithAttributes<Guidance>("Lead", DoubleValue(lead));
        guidance->Install(m_fabric);
        return guidance;
    }

    /// Hear of each ACK that reaches @p host.
    void WatchAcks(NodeId host, std::function<void(const Frame&)> listener)
    {
        m_fabric->GetDevice(host, 0)->Observe(
            {PortEvent::RECEIVE, [listener](const PortEvent& event) {
                 if (event.frame->opcode == Opcode::ACKNOWLEDGE)
                 {
                     listener(*event.frame);
                 }
             }});
    }
};

/// A user's algorithm that knows nothing of guidance, and never speeds up.
class Timid : public CongestionOps
{
  public:
    static TypeId GetTypeId()
    {
        static auto tid = TypeId("Timid").SetParent<CongestionOps>().AddConstructor<Timid>();
        return tid;
    }

    Ptr<CongestionOps> Fork() override
    {
        return CopyObject<Timid>(this);
    }

    void Start(CongestionState& state) override
    {
        state.rate = state.lineRate / 50;
    }
};

class GuidedAlgorithm : public GuidanceTest, public testing::WithParamInterface<const char*>
{
};

TEST_P(GuidedAlgorithm, FillsTheLinkEvenlyInAnIncastWithNoPause)
{
    Timid::GetTypeId();
    Build(MakeStar(9), {{"cc", GetParam()}, {"Switch::BufferSize", "2000000"}});
    Guide();
    const double whole = GetTransferTime(8 * 2e6);
    for (const FlowResult& result : RunFlows(MakeIncastFlows(8, 2000000)))
    {
        // Telemetry takes 1% of the link.
        EXPECT_NEAR(result.completionTime, whole, 0.04 * whole);
    }
    EXPECT_EQ(m_fabric->GetCounters().pauseFrames, 0U);
}

TEST_P(GuidedAlgorithm, FillsALinkThatIsSlowerThanTheSenders)
{
    Timid::GetTypeId();
    Topology topology = MakeStar(5);
    topology.SetLinkProperties(0, {25 * GBPS});
    Build(topology, {{"cc", GetParam()}});
    Guide();
    const double whole = 4 * GetTransferTime(4 * 2e6);
    EXPECT_NEAR(GetLongestTime(RunFlows(MakeIncastFlows(4, 2000000))), whole, 0.04 * whole);
}

TEST_P(GuidedAlgorithm, TakesUpWhatALeavingFlowFrees)
{
    Timid::GetTypeId();
    Build(MakeStar(9), {{"cc", GetParam()}});
    Guide();
    std::deque<Flow> flows = MakeIncastFlows(8, 1000000);
    flows[0].bytes = 9000000;
    const double whole = GetTransferTime(16e6);
    // HPCC and PowerTCP aim at 95% of a link that one flow has to itself.
    EXPECT_NEAR(GetLongestTime(RunFlows(flows)), whole, 0.06 * whole);
}

INSTANTIATE_TEST_SUITE_P(Guidance,
                         GuidedAlgorithm,
                         testing::Values("none",
                                         "dcqcn",
                                         "dcqcn-paper",
                                         "timely",
                                         "hpcc",
                                         "dctcp",
                                         "swift",
                                         "powertcp",
                                         "Timid"));

TEST_F(GuidanceTest, CostsALoneFlowUnderOnePercent)
{
    Build(MakeStar(2), {{"cc", "dcqcn"}});
    Guide();
    const FlowResult result = RunFlows(MakeIncastFlows(1, 1000000)).at(0);
    EXPECT_NEAR(result.completionTime, result.idealTime, 0.01 * result.idealTime);
}

TEST_F(GuidanceTest, AnAckCarriesItsShareInFourBytes)
{
    Build(MakeStar(5));
    Guide();
    std::vector<uint8_t> bytes;
    uint32_t size = 0;
    int acks = 0;
    WatchAcks(1, [&](const Frame& frame) {
        if (++acks == 500)
        {
            const Ptr<Packet> packet = MakePacket(frame, {});
            bytes.resize(packet->GetSize());
            packet->CopyData(bytes.data(), bytes.size());
            size = frame.size;
        }
    });
    RunFlows(MakeIncastFlows(4, 1000000));
    EXPECT_EQ(size, 86U + 4);
    ASSERT_EQ(bytes.size(), size - WireFormat::FRAMING);
    // Congested, at 1.1 * 100 Gb/s / 4, which is 0x43238 units of 100 kb/s.
    EXPECT_THAT(std::vector(bytes.end() - 8, bytes.end() - 5),
                testing::ElementsAre(0x40, 0x04, 0x32));
}

TEST_F(GuidanceTest, GivesAwayWhatAFlowLimitedElsewhereLeaves)
{
    Topology topology = MakeStar(3);
    topology.SetLinkProperties(topology.GetPorts(1)[0].link, {10 * GBPS, MICROSECOND, 0});
    Build(std::move(topology), {{"cc", "dcqcn"}});
    Guide();
    const auto results = RunFlows({{1, 0, 2000000}, {2, 0, 9000000}});
    // C/N would give the second 55% of the link, not 90%.
    EXPECT_NEAR(results[0].completionTime, GetTransferTime(20e6), 0.02 * GetTransferTime(20e6));
    EXPECT_NEAR(results[1].completionTime, GetTransferTime(10e6), 0.04 * GetTransferTime(10e6));
}

TEST_F(GuidanceTest, ALeadServesTheShortestFirstAndStarvesNoOne)
{
    Build(MakeStar(5), {{"cc", "dcqcn"}});
    Guide(4);
    const Nic::Ends longest = Connect(4, 0);
    longest.local->PostWrite(8000000);
    uint64_t early = 0;
    At(200 * MICROSECOND, [&] { early = longest.remote->GetReceivedBytes(); });
    uint64_t late = 0;
    At(600 * MICROSECOND, [&] { late = longest.remote->GetReceivedBytes(); });
    const auto results = RunFlows({{1, 0, 4000000}, {2, 0, 2000000}, {3, 0, 6000000}});
    // Equal shares would end it after 8 MB in all.
    EXPECT_LT(results[1].completionTime, GetTransferTime(2.6e6));
    EXPECT_LT(results[0].completionTime, GetTransferTime(7e6));
    // A tenth of the link is shared equally, among four at most.
    EXPECT_GT(late - early, 0.9 * 400 * MICROSECOND / ByteTime(FULL_LINK / 40));
    EXPECT_NEAR(m_local.at(0).time, GetTransferTime(20e6), 0.03 * GetTransferTime(20e6));
}

TEST_F(GuidanceTest, AStreamOfSmallSendsCountsAsAFlow)
{
    Build(MakeStar(3), {{"cc", "dcqcn"}});
    Guide();
    const Nic::Ends stream = Connect(1, 0);
    for (int i = 0; i < 4000; ++i)
    {
        stream.remote->PostRecv(1024);
        stream.local->PostSend(1024);
    }
    const FlowResult write = RunFlows({{2, 0, 4096000}}).at(0);
    const double whole = GetTransferTime(2 * 4096000);
    EXPECT_NEAR(write.completionTime, whole, 0.04 * whole);
    EXPECT_NEAR(m_local.back().time, whole, 0.04 * whole);
}

TEST_F(GuidanceTest, AnIdleQueuePairForgetsItsGuide)
{
    Build(MakeStar(9));
    Guide();
    const Nic::Ends ends = Connect(8, 0);
    ends.local->PostWrite(500000);
    At(5 * MILLISECOND, [&] { ends.local->PostWrite(40000); });
    RunFlows(MakeIncastFlows(7, 1000000));
    const double ideal = m_fabric->GetNic(8)->GetIdealTime(0, 40000);
    EXPECT_NEAR(m_local.at(1).time - 5 * MILLISECOND, ideal, 0.01 * ideal);
}

TEST_F(GuidanceTest, ResultsAreTheSameEagerAndOnThreadsDespiteLoss)
{
    const auto run = [&](Settings settings) {
        settings["cc"] = "dcqcn";
        Build(MakeSwitchRing(4, {100 * GBPS, MICROSECOND, 0.001}), settings);
        Guide(2);
        Dice dice(1);
        std::deque<Flow> flows;
        for (Picoseconds i = 0; i < 60; ++i)
        {
            const auto from = static_cast<NodeId>(dice.Between(0, 3));
            flows.push_back({from,
                             static_cast<NodeId>((from + dice.Between(1, 3)) % 4),
                             dice.Scale(100, 1e6),
                             i * 4 * MICROSECOND});
        }
        std::vector<Picoseconds> times;
        for (const FlowResult& result : RunFlows(flows))
        {
            EXPECT_EQ(result.status, FlowStatus::COMPLETED);
            times.push_back(result.completionTime);
        }
        EXPECT_GT(m_fabric->GetCounters().drops, 0U);
        return times;
    };
    const auto usual = run({});
    EXPECT_EQ(run({{"Fabric::Eager", "true"}}), usual);
    EXPECT_EQ(run({{"Fabric::Threads", "2"}}), usual);
}

TEST_F(GuidanceTest, RefusesASecondInstallation)
{
    Build(MakeStar(2));
    Guide();
    EXPECT_REFUSED(Guide(), "guidance already");
}

TEST(GuideOption, SelectsFairAndSaysWhereRdiIs)
{
    const TemporaryFolder folder;
    const auto run = [&](const std::string& guide) {
        return folder.RunProgram("rdma-sim",
                                 "--workload=incast:size=200KB --out=. --guide=" + guide);
    };
    EXPECT_EQ(run("fair").status, 0);
    EXPECT_THAT(folder.Read("summary.json"), testing::HasSubstr("ns3::rdma::Guidance::WindowGain"));
    EXPECT_THAT(run("fare"), IsRefusal("choose from fair"));
    EXPECT_THAT(run("rdi"), IsRefusal("rdma-eval --only=rdi"));
}

} // namespace

} // namespace ns3::rdma
