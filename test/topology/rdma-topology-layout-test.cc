// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-topology-layout.h"
#include "ns3/rdma-topology-spec.h"

#include <sstream>

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;

TEST(Layout, GivesTheCoordinatesAndNeighboursOfATorus)
{
    const Topology topology = MakeTopology("torus:k=4x3");
    const TopologyLayout layout(topology);
    const NodeId router = layout.GetRouterAt({3, 1});
    EXPECT_EQ(router, 12 + 7);
    EXPECT_THAT(layout.GetHostsOf(router), ElementsAre(7));
    EXPECT_THAT(layout.GetCoordinates(7), ElementsAre(3, 1));
    EXPECT_THAT(layout.GetNeighbours(7), ElementsAre(12 + 3, 12 + 4, 12 + 6, 12 + 11));
    EXPECT_REFUSED(layout.GetNeighbours(24), "no node 24");
}

TEST(Layout, NamesEachNeighbourOfAFatCubeOnce)
{
    const Topology topology = MakeTopology("fatcube:d=2,m=2,f=3,ports=2");
    const TopologyLayout layout(topology);
    EXPECT_EQ(layout.GetRouterOf(5), 10);
    EXPECT_THAT(layout.GetHostsOf(10), ElementsAre(4, 5));
    EXPECT_THAT(layout.GetCoordinates(5), ElementsAre(0, 1));
    EXPECT_THAT(layout.GetNeighbours(10), ElementsAre(8, 11));
}

TEST(Layout, NumbersTheRoutersOfOtherGraphs)
{
    const Topology topology = MakeTopology("bmg:n=8");
    const TopologyLayout layout(topology);
    EXPECT_THAT(layout.GetCoordinates(3), ElementsAre(3));
    EXPECT_THAT(layout.GetNeighbours(layout.GetRouterAt({0})), ElementsAre(9, 10, 12, 14, 15));
    EXPECT_REFUSED(layout.GetRouterAt({8}), "below 8");
}

TEST(ComparedTopologies, HaveTheirCostsAndStayBelowLineRate)
{
    const CommandResult result =
        TemporaryFolder().RunProgram("rdma-compare-topologies", "--hosts=16");
    ASSERT_EQ(result.status, 0) << result.err;
    // Routers, links and radix.
    const std::map<std::string, std::array<int, 3>> costs{{"torus:k=4,n=2", {16, 48, 5}},
                                                          {"hypercube:n=4", {16, 48, 5}},
                                                          {"fatcube:d=2,m=4,f=2", {4, 24, 8}},
                                                          {"bmg:n=16", {16, 72, 8}},
                                                          {"fattree:k=4", {20, 48, 4}}};
    for (const auto& [name, cost] : costs)
    {
        std::istringstream row(result.out.substr(result.out.find(name) + name.size()));
        std::array<int, 3> printed{};
        int crosspoints = 0;
        std::array<double, 3> speeds{};
        row >> printed[0] >> printed[1] >> printed[2] >> crosspoints >> speeds[0] >> speeds[1] >>
            speeds[2];
        EXPECT_EQ(printed, cost) << name;
        EXPECT_EQ(crosspoints, cost[0] * cost[2] * cost[2]) << name;
        const auto belowLineRate =
            testing::AllOf(testing::Gt(20), testing::Lt(100.0 * 1024 / 1106));
        EXPECT_THAT(speeds, ElementsAre(testing::Gt(4), belowLineRate, belowLineRate)) << name;
    }
}

} // namespace

} // namespace ns3::rdma
