// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-scenario.h"

#include <regex>

namespace ns3::rdma
{

namespace
{

using testing::Contains;
using testing::HasSubstr;

const std::string BUFFER_SIZE = "ns3::rdma::Switch::BufferSize";

/// Eight hosts in a ring, with no switch.
const std::string HOST_RING = "8 0 8\n\n0 1 100Gbps 1us 0\n1 2 100Gbps 1us 0\n2 3 100Gbps 1us 0\n"
                              "3 4 100Gbps 1us 0\n4 5 100Gbps 1us 0\n5 6 100Gbps 1us 0\n"
                              "6 7 100Gbps 1us 0\n7 0 100Gbps 1us 0\n";

ScenarioOptions
MakeOptions(const std::string& topology, const std::string& routing, const std::string& workload)
{
    ScenarioOptions options;
    options.topology = topology;
    options.routing = routing;
    options.workload = workload;
    options.cc = "none";
    return options;
}

/// @return @p options with the least buffer that holds every switch's headroom, and 16 KB to share
ScenarioOptions
WithSmallBuffers(ScenarioOptions options)
{
    options.attributes.emplace_back(BUFFER_SIZE, "1");
    while (true)
    {
        try
        {
            const Scenario accepted(options);
            return options;
        }
        catch (const InputError& error)
        {
            std::cmatch needed;
            if (!std::regex_search(error.what(), needed, std::regex("needs at least (\\d+)")))
            {
                throw;
            }
            options.attributes.back().second = std::to_string(std::stoull(needed[1]) + 16000);
        }
    }
}

RunSummary
Simulate(const ScenarioOptions& options)
{
    return Scenario(options).Run();
}

/// Expect that no run drops or deadlocks. @return the pause frames of them all
uint64_t
RunLossless(ScenarioOptions options, int seeds)
{
    uint64_t pauses = 0;
    for (int seed = 1; seed <= seeds; ++seed)
    {
        SCOPED_TRACE(options.topology + " " + options.routing + " " + std::to_string(seed));
        options.seed = std::to_string(seed);
        const RunSummary summary = Simulate(options);
        EXPECT_EQ(summary.flows.all.completed, summary.flows.all.flows);
        EXPECT_EQ(summary.counters.drops + summary.counters.retransmissions, 0);
        EXPECT_THAT(summary.diagnostics, testing::IsEmpty());
        pauses += summary.counters.pauseFrames;
    }
    return pauses;
}

/// Expect also that PFC had to act.
void
ExpectLossless(const ScenarioOptions& options, int seeds)
{
    EXPECT_GT(RunLossless(options, seeds), 0) << options.topology << " " << options.routing;
}

/// @param apart whether to run each pattern alone too, when it may share no link and cause no pause
void
SaturateEachFamily(int seeds, bool apart)
{
    for (const std::string topology : {"torus:k=5,n=2",
                                       "torus:k=4,n=2,directed=1",
                                       "mesh:k=4,n=2",
                                       "hypercube:n=4",
                                       "fatcube:d=2,m=4,f=2",
                                       "bmg:n=16"})
    {
        // Tornado moves nothing on a radix of 2, where the complement is the farthest host.
        const std::vector<std::string> patterns{"alltoall:size=20KB",
                                                "transpose:size=300KB",
                                                topology.find("cube") == std::string::npos
                                                    ? "tornado:size=300KB"
                                                    : "bit-complement:size=300KB"};
        const std::string together = patterns[0] + "+" + patterns[1] + "+" + patterns[2];
        for (const std::string routing : {"auto", "general", "layered", "adaptive", "valiant"})
        {
            ScenarioOptions options = WithSmallBuffers(MakeOptions(topology, routing, together));
            ExpectLossless(options, seeds);
            for (size_t i = 0; apart && i < patterns.size(); ++i)
            {
                options.workload = patterns[i];
                RunLossless(options, seeds);
            }
        }
    }
}

TEST(Lanes, KeepEachFamilyMovingUnderSaturation)
{
    SaturateEachFamily(2, false);
}

// Run it with --gtest_also_run_disabled_tests.
TEST(Lanes, DISABLED_KeepEachFamilyMovingOverManySeeds)
{
    SaturateEachFamily(30, true);
}

TEST(Lanes, WithoutThemATorusDeadlocksAndTheCycleIsNamed)
{
    const RunSummary summary = Simulate(WithSmallBuffers(
        MakeOptions("torus:k=5,n=2", "ecmp", "alltoall:size=20KB+tornado:size=3MB")));
    EXPECT_EQ(Scenario::GetExitStatus(summary), 3);
    EXPECT_THAT(summary.diagnostics, Contains(HasSubstr("can deadlock under PFC, by the cycle")));
    EXPECT_THAT(summary.diagnostics,
                Contains(testing::ContainsRegex("PFC deadlock at .*: switch .* priority 3 -> ")));
}

TEST(Lanes, GuidanceAvoidsADeadlockThatDcqcnAloneMeets)
{
    ScenarioOptions options =
        MakeOptions("torus:k=16,n=1", "ecmp", "incast:target=0+incast:target=5+incast:target=11");
    options.cc = "dcqcn";
    options.attributes.emplace_back(BUFFER_SIZE, "4MB");
    EXPECT_THAT(Simulate(options).diagnostics, Contains(HasSubstr("PFC deadlock at")));
    options.features["guide"] = "fair";
    const RunSummary guided = Simulate(options);
    EXPECT_EQ(guided.flows.all.completed, 45);
    EXPECT_EQ(guided.counters.drops, 0);
}

TEST(Lanes, ServeHostsThatForward)
{
    const TemporaryFolder folder;
    const std::string ring = "file:" + folder.Write("ring.txt", HOST_RING);
    const std::string workload = "alltoall:size=100KB+tornado:size=1MB";
    for (const std::string routing : {"auto", "adaptive", "valiant"})
    {
        ExpectLossless(WithSmallBuffers(MakeOptions(ring, routing, workload)), 3);
    }
    EXPECT_THAT(Simulate(WithSmallBuffers(MakeOptions(ring, "ecmp", workload))).diagnostics,
                Contains(testing::ContainsRegex("PFC deadlock at .*: host ")));
}

TEST(Lanes, ServeSeveralPrioritiesAsFarAsThereAreEnough)
{
    const std::string two = "tornado:size=500KB,priority=3+alltoall:size=50KB,priority=4";
    ExpectLossless(WithSmallBuffers(MakeOptions("torus:k=8,n=1", "dor", two)), 2);
    EXPECT_REFUSED(Simulate(MakeOptions("torus:k=8,n=1", "adaptive", two)), "use fewer priorities");
}

TEST(Lanes, CarryCongestionNotifications)
{
    for (const std::string routing : {"dor", "adaptive", "valiant"})
    {
        ScenarioOptions options = MakeOptions("torus:k=4,n=2", routing, "incast:size=500KB");
        options.cc = "dcqcn";
        Scenario scenario(options);
        std::set<uint64_t> slowed;
        for (NodeId host = 1; host < 16; ++host)
        {
            scenario.GetFabric()->GetNic(host)->TraceConnectWithoutContext(
                "Rate",
                Callback<void, uint32_t, DataRate>([&slowed, host](uint32_t, DataRate rate) {
                    slowed.insert(rate.GetBitRate() < 100 * GBPS ? host : 0);
                }));
        }
        EXPECT_EQ(scenario.Run().counters.drops, 0);
        slowed.erase(0);
        EXPECT_EQ(slowed.size(), 15) << routing;
    }
}

TEST(Lanes, AvoidThePriorityOfOtherProtocolsAndShareTheirOwnersSettings)
{
    LaneMap lanes;
    lanes.Add(1 << 3, 3, 4);
    EXPECT_EQ(lanes.GetUsed(), 0b01101000);
    EXPECT_EQ(lanes.GetPriority(4, 2), 4);
    EXPECT_EQ(lanes.WithLanes(1 << 3), 0b01101000);
    EXPECT_EQ(lanes.WithLanes(1 << 4), 1 << 4);
}

TEST(Lanes, DetoursThatCannotBeComputedAreRefusedBeforeTheRun)
{
    ScenarioOptions options = MakeOptions("torus:k=160,n=2", "dor", "incast:senders=1");
    options.fail = "host:node=5,at=1s";
    EXPECT_REFUSED(Scenario{options}, "routing tables for 25600 destinations");
}

TEST(AdaptiveLanes, BeatDimensionOrderByHalfUnderTranspose)
{
    const auto finish = [](const std::string& routing) {
        return Simulate(MakeOptions("torus:k=8,n=2", routing, "transpose:size=2MB"))
            .flows.all.completionTime->max;
    };
    // Dimension order puts four flows on its busiest links.
    const double fourFlows = 4 * 2e6 * 1106 / 1024 * 80;
    const double dor = finish("dor");
    EXPECT_THAT(dor / fourFlows, testing::AllOf(testing::Gt(1), testing::Lt(1.1)));
    EXPECT_LT(finish("adaptive"), fourFlows / 1.5);
}

TEST(AdaptiveLanes, GiveTheSameResultsInEveryMode)
{
    const TemporaryFolder folder;
    ScenarioOptions options =
        WithSmallBuffers(MakeOptions("torus:k=5,n=2", "adaptive", "alltoall:size=20KB+tornado"));
    options.fail = "link:a=25,b=26,at=30us,until=150us";
    const auto run = [&](const std::string& name) {
        options.out = folder.GetPath(name);
        options.eager = name == "eager";
        options.threads = name == "threads" ? "2" : "1";
        EXPECT_EQ(Scenario::GetExitStatus(Simulate(options)), 0);
        return folder.Read(name + "/flows.csv");
    };
    const std::string lagging = run("lagging");
    EXPECT_EQ(run("eager"), lagging);
    EXPECT_EQ(run("threads"), lagging);
}

TEST(AdaptiveLanes, HoldNoFrameInTransitWhilePaused)
{
    Scenario scenario(
        WithSmallBuffers(MakeOptions("torus:k=5,n=2", "adaptive", "alltoall:size=40KB+tornado")));
    Fabric& fabric = *scenario.GetFabric();
    const uint8_t priority =
        fabric.GetSettings().lanes.GetPriority(3, fabric.GetRouting().GetNLanes() - 1);
    uint64_t paused = 0;
    uint64_t held = 0;
    for (int sample = 1; sample < 200; ++sample)
    {
        Simulator::Schedule(MicroSeconds(sample), [&] {
            fabric.GetTimekeeper().CatchUpAll();
            for (const auto& station : fabric.GetStations())
            {
                for (const Port& port : station->GetPorts())
                {
                    paused += port.paused >> priority & 1;
                    held += (port.paused >> priority & 1) * port.classes[priority].queueBytes;
                }
            }
        });
    }
    scenario.Run();
    EXPECT_GT(paused, 0);
    EXPECT_EQ(held, 0);
}

TEST(AdaptiveLanes, KeepOtherProtocolsInOrder)
{
    const TemporaryFolder folder;
    const std::string ring = "file:" + folder.Write("ring.txt", HOST_RING);
    for (const std::string& topology : {ring, std::string("torus:k=4,n=2")})
    {
        ScenarioOptions options = MakeOptions(topology, "adaptive", "alltoall:size=50KB+tornado");
        options.attributes.emplace_back("ns3::rdma::Fabric::ForeignPriority", "3");
        Scenario scenario(WithSmallBuffers(options));
        const Ptr<FabricNetDevice> target = scenario.GetFabric()->GetDevice(6, 0);
        std::vector<uint32_t> sizes;
        target->SetReceiveCallback(NetDevice::ReceiveCallback(
            [&](Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&) {
                sizes.push_back(packet->GetSize());
                return true;
            }));
        for (uint32_t size = 1000; size < 1400; ++size)
        {
            scenario.GetFabric()->GetDevice(0, 0)->Send(Create<Packet>(size),
                                                        target->GetAddress(),
                                                        0x88b5);
        }
        EXPECT_EQ(scenario.Run().counters.drops, 0);
        EXPECT_EQ(sizes.size(), 400);
        EXPECT_TRUE(std::is_sorted(sizes.begin(), sizes.end()));
    }
}

} // namespace

} // namespace ns3::rdma
