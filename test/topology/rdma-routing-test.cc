// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-random-topology.h"
#include "rdma-test-support.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-dependency-check.h"
#include "ns3/rdma-direct-networks.h"
#include "ns3/rdma-hash.h"
#include "ns3/rdma-routing-spec.h"
#include "ns3/rdma-topology-spec.h"

#include <numeric>

namespace ns3::rdma
{

namespace
{

std::vector<Hop>
Ask(const Routing& routing, const RouteQuery& query, bool escape = false)
{
    std::vector<Hop> scratch;
    const Hops hops =
        escape ? routing.GetEscapeHops(query, scratch) : routing.GetHops(query, scratch);
    return {hops.begin(), hops.end()};
}

std::vector<PortId>
GetPorts(const std::vector<Hop>& hops)
{
    std::vector<PortId> ports(hops.size());
    std::transform(hops.begin(), hops.end(), ports.begin(), [](auto hop) { return hop.port; });
    return ports;
}

/// Sends single frames through a routing, choosing among hops at random.
struct Traveller
{
    const Topology& topology;
    Routing& routing;
    std::mt19937 random{1};
    std::vector<bool> linkUp = std::vector<bool>(topology.GetLinks().size(), true);

    /// @return whether the frame had a hop to take
    bool Step(RouteQuery& frame)
    {
        std::vector<Hop> hops = Ask(routing, frame);
        if (!hops.empty() && routing.IsAdaptiveLane(hops[0].lane) && random() % 2)
        {
            hops = Ask(routing, frame, true);
            EXPECT_FALSE(hops.empty() || routing.IsAdaptiveLane(hops[0].lane));
        }
        if (hops.empty())
        {
            return false;
        }
        const Hop hop = hops[random() % hops.size()];
        const Adjacency& port = topology.GetPorts(frame.at).at(hop.port);
        EXPECT_TRUE(port.outgoing && linkUp[port.link] && hop.lane < routing.GetNLanes() &&
                    (port.peer == frame.destination || topology.Forwards(port.peer)));
        frame = frame.On(hop.lane, hop.state);
        frame.at = port.peer;
        return true;
    }

    /// @return the links that the frame crossed, or NO_WAY if it had no hop from the start
    uint32_t Deliver(RouteQuery frame)
    {
        uint32_t links = 0;
        while (frame.at != frame.destination && links < 4 * topology.GetNNodes() && Step(frame))
        {
            ++links;
        }
        EXPECT_TRUE(frame.at == frame.destination || links == 0) << "lost at " << frame.at;
        return frame.at == frame.destination ? links : NO_WAY;
    }

    /// Expect each frame to arrive just if there is a way. @return them all, part way along
    std::vector<RouteQuery> CheckAllPairs(bool minimal)
    {
        std::vector<RouteQuery> inFlight;
        for (NodeId to : topology.GetHosts())
        {
            const auto distance = CountLinksTo(topology, to, linkUp);
            for (NodeId from : topology.GetHosts())
            {
                RouteQuery frame{from, from, to, static_cast<uint32_t>(random()), 0, 0};
                const uint32_t links = Deliver(frame);
                EXPECT_TRUE(minimal ? links == distance[from]
                                    : (links == NO_WAY) == (distance[from] == NO_WAY))
                    << from << " to " << to << " took " << links;
                for (uint32_t steps = random() % 5; steps > 0 && frame.at != to; --steps)
                {
                    Step(frame);
                }
                inFlight.push_back(frame);
            }
        }
        return inFlight;
    }

    void Fail(uint32_t percent)
    {
        std::generate(linkUp.begin(), linkUp.end(), [&] { return random() % 100 >= percent; });
        routing.Reroute(linkUp);
    }
};

void
ExpectNoCycle(const Topology& topology, const Routing& routing)
{
    const auto cycle = WalkDependencies(topology, routing, 3);
    EXPECT_FALSE(cycle) << cycle->Describe();
}

/// Expect delivery and no cycle when intact, through failures that pile up, and after repair.
void
ExpectSafe(const Topology& topology, const std::string& name)
{
    SCOPED_TRACE(name);
    const auto routing = MakeRouting(name, topology);
    const uint8_t lanes = routing->GetNLanes();
    EXPECT_LE(lanes, MAX_LANES);
    EXPECT_TRUE(routing->GetTraits().deadlockFree);
    ExpectNoCycle(topology, *routing);
    Traveller traveller{topology, *routing};
    auto inFlight = traveller.CheckAllPairs(routing->GetTraits().minimal);
    for (uint32_t percent : {8, 30, 0})
    {
        SCOPED_TRACE(percent);
        traveller.Fail(percent);
        ASSERT_EQ(routing->GetNLanes(), lanes);
        ExpectNoCycle(topology, *routing);
        std::map<NodeId, std::vector<uint32_t>> distances;
        for (NodeId to : topology.GetHosts())
        {
            distances[to] = CountLinksTo(topology, to, traveller.linkUp);
        }
        for (const RouteQuery& frame : inFlight)
        {
            ASSERT_EQ(traveller.Deliver(frame) == NO_WAY,
                      distances[frame.destination][frame.at] == NO_WAY);
        }
        inFlight = traveller.CheckAllPairs(percent == 0 && routing->GetTraits().minimal);
    }
}

class SafeRouting : public testing::TestWithParam<const char*>
{
};

TEST_P(SafeRouting, DeliversWithoutACycleOnEachFamily)
{
    for (const char* spec : {"star:hosts=3",
                             "leafspine:leaves=5,hosts=2,spines=3",
                             "fattree:k=4",
                             "torus:k=5x4",
                             "torus:k=2x3x3",
                             "torus:k=4,n=2,directed=1",
                             "torus:k=2,n=2,directed=1",
                             "mesh:k=4x3",
                             "hypercube:n=4",
                             "fatcube:d=2,m=2,f=2,ports=2",
                             "fatcube:d=0,m=3",
                             "bmg:n=3",
                             "bmg:n=19"})
    {
        SCOPED_TRACE(spec);
        ExpectSafe(MakeTopology(spec), GetParam());
    }
}

TEST_P(SafeRouting, DeliversWithoutACycleOnRandomGraphs)
{
    std::mt19937 random(3);
    for (uint32_t round = 0; round < 32; ++round)
    {
        SCOPED_TRACE(round);
        ExpectSafe(MakeRandomTopology(random, GetRandomTopologyKind(round)), GetParam());
    }
}

INSTANTIATE_TEST_SUITE_P(
    Routing,
    SafeRouting,
    testing::Values("auto", "general", "layered:lanes=2", "adaptive", "valiant"));

/// Expect @p routing to offer the ports that lead nearer to each host, and no others.
void
ExpectAllShortestHops(const Topology& topology, const Routing& routing, const std::vector<bool>& up)
{
    for (NodeId to : topology.GetHosts())
    {
        const auto distance = CountLinksTo(topology, to, up);
        for (NodeId at = 0; at < topology.GetNNodes(); ++at)
        {
            std::vector<PortId> expected;
            for (PortId index = 0; index < topology.GetPorts(at).size(); ++index)
            {
                const Adjacency& port = topology.GetPorts(at)[index];
                if (port.outgoing && (up.empty() || up[port.link]) &&
                    (port.peer == to || topology.Forwards(port.peer)) &&
                    distance[port.peer] + 1 == distance[at])
                {
                    expected.push_back(index);
                }
            }
            if (at != to)
            {
                ASSERT_EQ(GetPorts(Ask(routing, {at, at, to, 0, 0, 0})), expected)
                    << at << " to " << to;
            }
        }
    }
}

TEST(Routing, EcmpOffersEveryShortestHop)
{
    std::mt19937 random(4);
    for (uint32_t round = 0; round < 64; ++round)
    {
        const Topology topology = MakeRandomTopology(random, GetRandomTopologyKind(round));
        const auto routing = MakeRouting("ecmp", topology);
        ExpectAllShortestHops(topology, *routing, {});
        Traveller traveller{topology, *routing};
        traveller.Fail(25);
        ExpectAllShortestHops(topology, *routing, traveller.linkUp);
    }
}

TEST(Routing, AdaptiveAndLayeredOfferEveryShortestHop)
{
    const Topology topology = MakeTopology("torus:k=4,n=2");
    ExpectAllShortestHops(topology, *MakeRouting("adaptive", topology), {});
    ExpectAllShortestHops(topology, *MakeRouting("layered", topology), {});
}

TEST(Routing, LayeredOffersEveryShortestHopAgainAfterRepair)
{
    const Topology topology = MakeFatTree(4);
    const auto routing = MakeRouting("layered", topology);
    Traveller traveller{topology, *routing};
    for (uint32_t round = 0; round < 20; ++round)
    {
        SCOPED_TRACE(round);
        traveller.Fail(15);
        traveller.Fail(0);
        ExpectAllShortestHops(topology, *routing, {});
    }
}

TEST(Routing, DefaultIsEcmpOnAClosFabric)
{
    const Topology topology = MakeFatTree(4);
    ExpectAllShortestHops(topology, *MakeRouting("auto", topology), {});
}

TEST(Routing, TakesTheLanesThatTheManualStates)
{
    const std::vector<std::tuple<const char*, const char*, int>> cases{
        {"fattree:k=4", "auto", 1},
        {"fattree:k=4", "layered", 1},
        {"fattree:k=4", "adaptive", 2},
        {"fattree:k=4", "valiant", 3},
        {"mesh:k=4,n=2", "dor", 2},
        {"fatcube:d=2,m=2", "adaptive", 3},
        {"hypercube:n=3", "valiant", 3},
        {"torus:k=4,n=2", "dor", 3},
        {"torus:k=4,n=2", "adaptive", 4},
        {"torus:k=4,n=2", "valiant", 5},
        {"torus:k=4,n=2,directed=1", "dor", 4},
        {"torus:k=4,n=2,directed=1", "adaptive", 5},
        {"torus:k=4,n=2,directed=1", "valiant", 6},
        {"bmg:n=64", "binomial", 2},
        {"bmg:n=43", "binomial", 3}};
    for (const auto& [spec, name, lanes] : cases)
    {
        const Topology topology = MakeTopology(spec);
        EXPECT_EQ(MakeRouting(name, topology)->GetNLanes(), lanes) << spec << " " << name;
    }
}

TEST(Routing, GeneralStaysMinimalOnCubesThatItDoesNotRecognize)
{
    for (const char* spec :
         {"torus:k=8,n=2", "torus:k=5,n=2,directed=1", "hypercube:n=6", "bmg:n=50"})
    {
        const Topology topology = MakeTopology(spec);
        const auto routing = MakeRouting("general", topology);
        Traveller{topology, *routing}.CheckAllPairs(true);
        ExpectNoCycle(topology, *routing);
    }
}

TEST(Routing, BinomialIsMinimalAndAcyclicAtEachSize)
{
    std::vector<uint32_t> sizes(70);
    std::iota(sizes.begin(), sizes.end(), 3);
    sizes.push_back(819); // The first where a repeated jump passes the dateline twice.
    for (uint32_t n : sizes)
    {
        const BinomialGraph graph(n);
        const Topology topology = MakeBinomialTopology(graph);
        const auto routing = MakeRouting("binomial", topology);
        EXPECT_LE(routing->GetNLanes(), n < 819 ? 3 : 4) << n;
        ExpectNoCycle(topology, *routing);
        Traveller traveller{topology, *routing};
        for (NodeId to = 1; to < n; ++to)
        {
            ASSERT_EQ(traveller.Deliver({0, 0, to, 0, 0, 0}), graph.GetDistance(0, to) + 2) << n;
        }
    }
}

/// Expect all live hosts to be joined, with no cycle, when the routers flagged in @p fails are
/// down.
void
ExpectToSurvive(const Topology& topology, Routing& routing, const std::vector<uint8_t>& fails)
{
    const uint32_t n = fails.size();
    Traveller traveller{topology, routing};
    for (uint32_t router = 0; router < n; ++router)
    {
        for (const Adjacency& port : topology.GetPorts(n + router))
        {
            traveller.linkUp[port.link] = traveller.linkUp[port.link] && !fails[router];
        }
    }
    routing.Reroute(traveller.linkUp);
    ExpectNoCycle(topology, routing);
    const NodeId source = std::find(fails.begin(), fails.end(), 0) - fails.begin();
    for (NodeId to = 0; to < n; ++to)
    {
        ASSERT_EQ(traveller.Deliver({source, source, to, 0, 0, 0}) == NO_WAY, fails[to] != 0);
    }
}

TEST(Routing, BinomialSurvivesOneFailedRouterFewerThanItsDegree)
{
    std::mt19937 random(6);
    for (uint32_t n : {3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 100, 1024})
    {
        SCOPED_TRACE(n);
        const BinomialGraph graph(n);
        const Topology topology = MakeBinomialTopology(graph);
        const auto routing = MakeRouting("auto", topology);
        std::vector<uint8_t> fails(n);
        std::fill_n(fails.begin(), graph.GetDegree() - 1, 1);
        if (n > 16)
        {
            std::shuffle(fails.begin(), fails.end(), random);
        }
        do
        {
            ExpectToSurvive(topology, *routing, fails);
        } while (n <= 16 && std::prev_permutation(fails.begin(), fails.end()));
    }
}

TEST(Routing, DimensionOrderOffersAllParallelLinksOfTheLowestDimension)
{
    const Topology topology = MakeTopology("fatcube:d=2,m=2,f=3");
    const auto hops = Ask(*MakeRouting("dor", topology), {8, 0, 7, 0, 0, 0});
    ASSERT_EQ(hops.size(), 3U);
    for (const Hop& hop : hops)
    {
        EXPECT_EQ(topology.GetPorts(8)[hop.port].peer, 9U);
    }
}

TEST(Routing, ValiantSpreadsAConnectionOverAllRouters)
{
    const Topology topology = MakeTopology("torus:k=4,n=2");
    const auto routing = MakeRouting("valiant", topology);
    Traveller traveller{topology, *routing};
    std::set<NodeId> visited;
    for (uint32_t entropy = 0; entropy < 200; ++entropy)
    {
        for (RouteQuery frame{0, 0, 12, Scramble(entropy), 0, 0};
             frame.at != 12 && traveller.Step(frame);)
        {
            visited.insert(frame.at);
        }
    }
    EXPECT_EQ(visited.size(), 16U + 1);
    EXPECT_FALSE(WalkDependencies(topology, *routing, 100));
}

TEST(Routing, AFailureMovesOnlyTheFramesThatMeetIt)
{
    const Topology topology = MakeTopology("torus:k=8,n=1");
    const auto routing = MakeRouting("dor", topology);
    Traveller traveller{topology, *routing};
    traveller.linkUp[8 + 2] = false; // From router 2 to router 3.
    routing->Reroute(traveller.linkUp);
    EXPECT_EQ(traveller.Deliver({0, 0, 2, 0, 0, 0}), 2U + 2);
    EXPECT_EQ(traveller.Deliver({2, 2, 3, 0, 0, 0}), 7U + 2);
    EXPECT_EQ(Ask(*routing, {8 + 2, 2, 3, 0, 0, 0}).at(0).lane, 2);
}

TEST(Routing, RefusesWhatDoesNotSuit)
{
    const Topology tree = MakeFatTree(4);
    EXPECT_REFUSED(MakeRouting("dor", tree), "needs a torus");
    EXPECT_REFUSED(MakeRouting("binomial", tree), "needs the topology bmg");
    EXPECT_REFUSED(MakeRouting("adaptve", tree), "adaptive");
    const Topology ring = MakeTopology("torus:k=4,n=1,directed=1");
    EXPECT_REFUSED(MakeRouting("layered:lanes=1", ring), "lanes '1' must be from 2");
    Topology changed = MakeTopology("mesh:k=3,n=2");
    changed.AddLink(9, 17);
    EXPECT_REFUSED(MakeRouting("dor", changed), "needs a torus");
    changed.SetShape(std::make_shared<Cube>(Cube::EqualRadices(3, 2), Cube::Wiring::MESH));
    EXPECT_REFUSED(MakeRouting("dor", changed), "no longer those of its shape");
    const Topology huge = MakeTopology("torus:k=160,n=2");
    EXPECT_REFUSED(MakeRouting("ecmp", huge), "25600 nodes are too large");
    const Topology dense = MakeLeafSpine(10000, 1, 41);
    EXPECT_REFUSED(MakeRouting("auto", dense), "ports between them");
}

} // namespace

} // namespace ns3::rdma
