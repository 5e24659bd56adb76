// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"
#include "rdma-program-checks.h"

#include "ns3/rdma-failure-schedule.h"
#include "ns3/rdma-overlay-helper.h"
#include "ns3/rdma-topology-spec.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

class OverlayOnFabric : public FabricTest
{
  protected:
    /// Routes that stay as they are until long after the test.
    const Settings HELD_OFF{{"Fabric::RerouteDelay", "1000s"}};

    void Start(const std::string& topology,
               const Settings& settings,
               std::vector<NodeId> hosts = {})
    {
        Build(MakeTopology(topology), settings);
        m_overlay =
            OverlayHelper().Install(m_fabric,
                                    hosts.empty() ? m_fabric->GetTopology().GetHosts() : hosts);
        m_arrivals.clear();
        m_unreached.clear();
        m_timeouts = 0;
        m_overlay->TraceConnectWithoutContext(
            "Delivered",
            Callback<void, OverlayRank, const OverlayMessage&>(
                [this](OverlayRank at, const OverlayMessage& message) {
                    m_arrivals[{message.tag, at}].push_back(ToPicoseconds(Simulator::Now()));
                }));
        m_overlay->TraceConnectWithoutContext(
            "Finished",
            Callback<void, const OverlayMessage&, const std::vector<OverlayRank>&>(
                [this](const OverlayMessage& message, const std::vector<OverlayRank>& unreached) {
                    EXPECT_TRUE(m_unreached.emplace(message.tag, unreached).second);
                }));
        m_overlay->TraceConnectWithoutContext(
            "Suspected",
            Callback<void, OverlayRank, OverlayRank>(
                [this](OverlayRank, OverlayRank) { ++m_timeouts; }));
    }

    void Fail(const std::string& spec)
    {
        ScheduleOutages(m_fabric, ReadOutages(spec, m_fabric->GetTopology()));
    }

    static void Run()
    {
        Simulator::Stop(Seconds(100));
        Simulator::Run();
    }

    /// Fail degree - 1 parts other than node 0, before or during its messages. @return the dead
    std::set<OverlayRank> FailAtRandom(Dice& dice)
    {
        const BinomialGraph& graph = m_overlay->GetGraph();
        const uint32_t n = graph.GetNNodes();
        const OverlayRank centre = dice.Between(0, n - 1);
        const bool crowded = dice.Between(0, 1);
        std::set<OverlayRank> dead;
        std::vector<Outage> outages;
        for (uint32_t i = 1; i < graph.GetDegree(); ++i)
        {
            const OverlayRank rank =
                crowded ? graph.GetNeighbours(centre)[i] : dice.Between(1, n - 1);
            const OverlayRank peer = crowded ? centre : dice.OneOf(graph.GetNeighbours(rank));
            const Picoseconds at = dice.Between(0, 1) * dice.Scale(MICROSECOND, 100 * MICROSECOND);
            const uint64_t kind = m_overlay->IsPhysical() ? dice.Between(rank == 0 ? 2 : 0, 2) : 0;
            if (kind == 2)
            {
                outages.push_back({FindLinks(m_fabric->GetTopology(), n + rank, n + peer), {}, at});
            }
            else if (rank != 0)
            {
                outages.push_back({{}, m_overlay->GetHost(rank) + kind * n, at});
                dead.insert(rank);
            }
        }
        ScheduleOutages(m_fabric, outages);
        return dead;
    }

    /// Send one message of each kind under random failures, and check what each node got.
    void Sample(const std::string& topology, const Settings& settings, uint32_t seed)
    {
        SCOPED_TRACE(topology + ", seed " + std::to_string(seed));
        Start(topology, settings);
        Dice dice(seed);
        const std::set<OverlayRank> dead = FailAtRandom(dice);
        const uint32_t n = m_overlay->GetGraph().GetNNodes();
        std::array<std::vector<OverlayRank>, 3> to;
        to[0].push_back(dice.Between(1, n - 1));
        for (OverlayRank rank = 1; rank < n; ++rank)
        {
            to[1].insert(to[1].end(), dice.Between(0, 1), rank);
            to[2].push_back(rank);
        }
        At(MICROSECOND, [&] {
            m_overlay->Unicast(0, to[0][0], 5000, 0);
            m_overlay->Multicast(0, to[1], 100, 1);
            m_overlay->Broadcast(0, 2000, 2);
        });
        Run();
        ASSERT_EQ(m_unreached.size(), to.size());
        for (uint64_t tag = 0; tag < to.size(); ++tag)
        {
            EXPECT_THAT(m_unreached[tag], testing::IsSubsetOf(dead));
            for (OverlayRank rank = 0; rank < n; ++rank)
            {
                const size_t wanted = std::count(to[tag].begin(), to[tag].end(), rank);
                const size_t got = m_arrivals[{tag, rank}].size();
                EXPECT_TRUE(dead.count(rank) ? got <= wanted : got == wanted) << tag << " " << rank;
            }
        }
        EXPECT_THAT(m_fabric->GetDeadlocks(), testing::IsEmpty());
    }

    Ptr<BinomialOverlay> m_overlay;
    std::map<std::pair<uint64_t, OverlayRank>, std::vector<Picoseconds>> m_arrivals; ///< By tag.
    std::map<uint64_t, std::vector<OverlayRank>> m_unreached;
    uint64_t m_timeouts{0};
};

TEST_F(OverlayOnFabric, ABroadcastTakesLogNSteps)
{
    Start("bmg:n=16", {});
    m_overlay->Broadcast(5, 1000000);
    Run();
    const double step = 1e6 * 1106 / 1024 * 80 + 3 * MICROSECOND;
    ASSERT_EQ(m_arrivals.size(), 15);
    for (const auto& [key, times] : m_arrivals)
    {
        EXPECT_THAT(times, ElementsAre(testing::Lt(4.02 * step)));
    }
    // It is stored and sent on by 13, 1 and 3.
    EXPECT_NEAR((m_arrivals[{0, 4}].at(0)), 4 * step, 0.02 * step);
}

TEST_F(OverlayOnFabric, APhysicalGraphSurvivesWithNoHelpFromTheFabric)
{
    for (uint32_t seed = 0; seed < 60; ++seed)
    {
        Sample("bmg:n=" + std::to_string(3 + seed % 14), HELD_OFF, seed);
    }
    Sample("bmg:n=100", HELD_OFF, 1);
    Sample("bmg:n=1024", HELD_OFF, 2);
}

TEST_F(OverlayOnFabric, APhysicalGraphSeesLinksThatFailedBeforeItWasBuilt)
{
    Build(MakeTopology("bmg:n=16"), HELD_OFF);
    m_fabric->SetNodeUp(16 + 8, false);
    OverlayHelper().Install(m_fabric)->Broadcast(0, 1000);
    Simulator::Stop(MilliSeconds(1)); // Long before any timeout.
    Simulator::Run();
    for (NodeId host = 1; host < 16; ++host)
    {
        EXPECT_EQ(m_fabric->GetCounters(host).messages > 0, host != 8) << host;
    }
}

TEST_F(OverlayOnFabric, ReroutingChangesNothingOnAPhysicalGraph)
{
    for (uint32_t seed = 0; seed < 10; ++seed)
    {
        Sample("bmg:n=20", HELD_OFF, seed);
        const auto heldOff = m_arrivals;
        Sample("bmg:n=20", {}, seed);
        EXPECT_EQ(m_arrivals, heldOff);
    }
}

TEST_F(OverlayOnFabric, ItSurvivesOnOtherFabrics)
{
    for (uint32_t seed = 0; seed < 8; ++seed)
    {
        Sample("fattree:k=4", {{"cc", "dcqcn"}}, seed);
        Sample("torus:k=5,n=2", {{"routing", "adaptive"}}, seed);
        Sample("star:hosts=13,loss=0.002", {}, seed);
    }
}

TEST_F(OverlayOnFabric, EveryModeGivesTheSameTimes)
{
    for (uint32_t seed = 0; seed < 4; ++seed)
    {
        Sample("bmg:n=24", {}, seed);
        const auto lagging = m_arrivals;
        Sample("bmg:n=24", {{"Fabric::Eager", "true"}}, seed);
        EXPECT_EQ(m_arrivals, lagging);
        Sample("bmg:n=24", {{"Fabric::Threads", "2"}}, seed);
        EXPECT_EQ(m_arrivals, lagging);
    }
}

TEST_F(OverlayOnFabric, ARelayMayFailAfterItHasAcknowledged)
{
    // Host 8 has the message after 90 us, and takes as long again to give it to the first of 9
    // to 15.
    Start("bmg:n=16", HELD_OFF);
    Fail("host:node=8,at=120us");
    std::optional<Picoseconds> acknowledged;
    m_fabric->GetNic(0)->TraceConnectWithoutContext(
        "Completion",
        Callback<void, uint32_t, const Completion&>([&](uint32_t, const Completion& completion) {
            acknowledged = acknowledged.value_or(completion.time);
        }));
    m_overlay->Broadcast(0, 1000000);
    Run();
    EXPECT_THAT((m_arrivals[{0, 8}]), ElementsAre(testing::Lt(acknowledged.value())));
    EXPECT_LT(acknowledged, 120 * MICROSECOND);
    EXPECT_GT(m_timeouts, 0);
    // Nothing but an unanswered probe can tell the source: one timeout to send it, and one to wait.
    for (OverlayRank rank = 9; rank < 16; ++rank)
    {
        EXPECT_THAT((m_arrivals[{0, rank}]), ElementsAre(testing::Gt(20000 * MICROSECOND)));
    }
}

TEST_F(OverlayOnFabric, ASlowMessageIsNotTakenForAFailure)
{
    Start("star:hosts=4,rate=100Mbps,delay=5ms", {});
    m_overlay->Broadcast(0, 1000000);
    Run();
    EXPECT_EQ(m_arrivals.size(), 3);
    EXPECT_EQ(m_timeouts, 0);
}

TEST_F(OverlayOnFabric, AHostThatComesBackIsReachedAgain)
{
    Start("fattree:k=4", {}, {15, 3, 9, 4, 0});
    Fail("host:node=9,at=0s,until=200ms");
    At(MICROSECOND, [&] { m_overlay->Broadcast(0, 100, 0); });
    At(210000 * MICROSECOND, [&] { m_overlay->Broadcast(0, 100, 1); });
    Run();
    EXPECT_THAT(m_unreached.at(0), ElementsAre(2));
    EXPECT_THAT(m_unreached.at(1), ElementsAre());
    EXPECT_EQ(m_arrivals.size(), 3 + 4);
}

TEST_F(OverlayOnFabric, BadInputIsRefused)
{
    Start("star:hosts=4", {});
    EXPECT_REFUSED(m_overlay->Unicast(0, 4, 1), "no rank 4");
    EXPECT_REFUSED(m_overlay->Broadcast(0, 3000000000), "2 GiB");
    EXPECT_REFUSED(OverlayHelper().Install(m_fabric, {1}), "from 2 to");
    EXPECT_REFUSED(OverlayHelper().Install(m_fabric, {1, 2, 1}), "only once");
    EXPECT_REFUSED(OverlayHelper().Install(m_fabric, {1, 4}), "not a host");
}

TEST(OverlayProgram, TellsFailedHostsFromAPartition)
{
    const TemporaryFolder folder;
    const std::string arguments =
        "--topology=bmg:n=4 --send=broadcast+multicast:from=3,to=0-1/1,at=1e+3ns "
        "--fail=host:node=2,at=0s+link:a=4,b=5,at=0s";
    CommandResult result = folder.RunProgram("rdma-overlay", arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    nlohmann::json messages = nlohmann::json::parse(result.out)["messages"];
    EXPECT_EQ(messages[0]["deliveries"], 2);
    EXPECT_EQ(messages[0]["failed"].dump(), "[2]");
    EXPECT_EQ(messages[1]["deliveries"], 2);

    result = folder.RunProgram("rdma-overlay", arguments + "+link:a=7,b=5,at=0s");
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.err, HasSubstr("partitioned"));
    EXPECT_EQ(nlohmann::json::parse(result.out)["messages"][0]["cut_off"].dump(), "[1]");
}

TEST(OverlayProgram, ListsItsSettingsAndKeepsThemThroughARefusal)
{
    const TemporaryFolder folder;
    const CommandResult result = folder.RunProgram(
        "rdma-overlay",
        "--out=out --send=unicast:to=1 --ns3::rdma::BinomialOverlay::Timeout=1ms");
    EXPECT_EQ(result.err, "");
    EXPECT_EQ(folder.RunProgram("rdma-overlay", "--out=out --send=brodcast").status, 2);
    const nlohmann::json config = nlohmann::json::parse(folder.Read("out/summary.json"))["config"];
    EXPECT_EQ(config.at("send"), "unicast:to=1");
    EXPECT_TRUE(config.contains("ns3::rdma::BinomialOverlay::Timeout"));
}

TEST(OverlayProgram, RefusesBadMessages)
{
    for (const auto& [send, cause] :
         std::map<std::string, std::string>{{"unicast:to=64", "from 0 to 63"},
                                            {"multicast:to=5-2", "runs backwards"},
                                            {"brodcast", "broadcast"},
                                            {"broadcast:size=3GB", "2GiB"}})
    {
        EXPECT_THAT(TemporaryFolder().RunProgram("rdma-overlay", "--send=" + send),
                    IsRefusal(cause));
    }
}

} // namespace

} // namespace ns3::rdma
