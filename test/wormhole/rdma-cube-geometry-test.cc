// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"
#include "rdma-wormhole-test-scenario.h"

#include "ns3/random-variable-stream.h"

#include <queue>

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using Wiring = Cube::Wiring;

std::vector<uint32_t>
SearchBreadthFirst(const Cube& cube, uint32_t from)
{
    std::vector<uint32_t> hops(cube.GetNRouters(), ~0U);
    hops[from] = 0;
    for (std::queue<uint32_t> queue({from}); !queue.empty(); queue.pop())
    {
        for (auto left = cube.GetDirections(queue.front()); left != 0; left &= left - 1)
        {
            const uint32_t next = cube.GetNeighbour(queue.front(), Cube::First(left));
            if (hops[next] == ~0U)
            {
                hops[next] = hops[queue.front()] + 1;
                queue.push(next);
            }
        }
    }
    return hops;
}

void
CheckRoutes(const Cube& cube, uint32_t from, uint32_t to)
{
    Cube::Directions closer = 0;
    for (auto left = cube.GetDirections(from); left != 0; left &= left - 1)
    {
        const uint32_t next = cube.GetNeighbour(from, Cube::First(left));
        closer |= cube.GetDistance(next, to) < cube.GetDistance(from, to) ? left & -left : 0;
    }
    ASSERT_EQ(cube.GetMinimalDirections(from, to), closer);
    if (from != to)
    {
        const Cube::Step step = cube.GetDimensionOrderStep(from, to);
        ASSERT_TRUE(closer >> step.direction & 1);
        ASSERT_EQ(Cube::DimensionOf(step.direction), Cube::DimensionOf(Cube::First(closer)));
        ASSERT_LT(step.lane, cube.GetNDatelineLanes());
    }
}

TEST(CubeGeometry, DistancesAndDirectionsAgreeWithASearch)
{
    for (Wiring wiring : {Wiring::TORUS, Wiring::DIRECTED_TORUS, Wiring::MESH})
    {
        for (const auto& radices : {std::vector{7U}, {4U, 5U}, {2U, 6U, 3U}, {2U, 2U, 2U, 2U}})
        {
            const Cube cube(radices, wiring);
            for (uint32_t from = 0; from < cube.GetNRouters(); ++from)
            {
                ASSERT_EQ(cube.GetRouter(cube.GetCoordinates(from)), from);
                const std::vector<uint32_t> hops = SearchBreadthFirst(cube, from);
                for (uint32_t to = 0; to < cube.GetNRouters(); ++to)
                {
                    ASSERT_EQ(cube.GetDistance(from, to), hops[to]);
                    CheckRoutes(cube, from, to);
                }
            }
        }
    }
}

TEST(CubeGeometry, TheLaneChangesAfterTheWrapAroundLink)
{
    const auto lanes = [](const Cube& cube, uint32_t at, uint32_t to) {
        std::vector<int> taken;
        while (at != to)
        {
            const Cube::Step step = cube.GetDimensionOrderStep(at, to);
            taken.push_back(step.lane);
            at = cube.GetNeighbour(at, step.direction);
        }
        return taken;
    };
    EXPECT_THAT(lanes(Cube({8}, Wiring::DIRECTED_TORUS), 6, 2), ElementsAre(1, 1, 0, 0));
    EXPECT_THAT(lanes(Cube({8}, Wiring::TORUS), 1, 6), ElementsAre(1, 1, 0));
    EXPECT_THAT(lanes(Cube({8}, Wiring::TORUS), 5, 3), ElementsAre(0, 0));
}

TEST(CubeGeometry, ImpossibleCubesAreRefused)
{
    EXPECT_REFUSED(Cube({}, Wiring::MESH), "1 to 18 dimensions");
    EXPECT_REFUSED(Cube({4, 1}, Wiring::MESH), "at least 2");
    EXPECT_REFUSED(Cube({65536, 65536, 65536, 65536}, Wiring::MESH), "at most 262144");
    EXPECT_REFUSED(Cube::EqualRadices(2, 4000000000), "1 to 18 dimensions");
    EXPECT_REFUSED(Cube({4, 4}, Wiring::MESH).GetRouter({1, 4}), "outside");
}

TEST(CubeGeometry, MeanDistancesOfTheTransposeAreTheKnownOnes)
{
    const std::tuple<uint32_t, uint32_t, double, double> known[] = {{4, 2, 4, 2.6667},
                                                                    {8, 2, 8, 4.5714},
                                                                    {16, 2, 16, 8.5333},
                                                                    {4, 3, 4.8, 3.2},
                                                                    {8, 3, 10.6667, 6.0952},
                                                                    {4, 4, 6.4, 4.2667}};
    for (const auto& [k, n, oneWay, twoWay] : known)
    {
        EXPECT_NEAR(MakeWormholeScenario(k, n, 3, 1, 1).GetMeanDistance(), oneWay, 5e-5);
        EXPECT_NEAR(MakeWormholeScenario(k, n, 3, 1, 1, Wiring::TORUS).GetMeanDistance(),
                    twoWay,
                    5e-5);
    }
}

TEST(CubeGeometry, TheMeanDistanceIsThatOfTheMessagesSent)
{
    for (Wiring wiring : {Wiring::TORUS, Wiring::DIRECTED_TORUS, Wiring::MESH})
    {
        const WormholeScenario scenario = MakeWormholeScenario(5, 2, 3, 1, 0.7, wiring);
        double hops = 0;
        double sent = 0;
        for (uint32_t pair = 0; pair < 25 * 25; ++pair)
        {
            const double probability = scenario.pattern.GetProbability(pair / 25, pair % 25);
            hops += probability * scenario.cube.GetDistance(pair / 25, pair % 25);
            sent += probability;
        }
        EXPECT_NEAR(scenario.GetMeanDistance(), hops / sent, 1e-9);
    }
}

TEST(TrafficPatterns, PartnersFollowTheDefinitions)
{
    // The digits of a node in radix 8 are its octal digits.
    const std::pair<const char*, uint32_t> partners[] = {{"transpose", 0316},
                                                         {"bit-reverse", 0634},
                                                         {"bit-complement", 0614},
                                                         {"shuffle", 0346},
                                                         {"tornado", 0416},
                                                         {"neighbour", 0274},
                                                         {"hotspot", 5}};
    for (const auto& [name, partner] : partners)
    {
        EXPECT_EQ(TrafficPattern(name, {8, 8, 8}, 1, 5).GetPartner(0163), partner) << name;
    }
    EXPECT_EQ(TrafficPattern("transpose", {2, 3}).GetPartner(1 + 2 * 1), 1U + 3 * 1);
}

TEST(TrafficPatterns, DrawsHaveTheStatedProbabilities)
{
    constexpr int DRAWS = 20000;
    const TrafficPattern pattern("transpose", {3, 3}, 0.4);
    const auto random = CreateObject<UniformRandomVariable>();
    random->SetStream(1);
    for (uint32_t source : {1, 4})
    {
        std::array<double, 10> shares{};
        for (int draw = 0; draw < DRAWS; ++draw)
        {
            shares[pattern.Draw(source, *random).value_or(9)] += 1.0 / DRAWS;
        }
        for (uint32_t destination = 0; destination < 9; ++destination)
        {
            const double p = pattern.GetProbability(source, destination);
            EXPECT_NEAR(shares[destination], p, 4 * std::sqrt(p * (1 - p) / DRAWS));
        }
        EXPECT_NEAR(shares[9], source == 4 ? 0.4 : 0, 0.015);
    }
}

TEST(TrafficPatterns, UnsuitableOnesAreRefused)
{
    EXPECT_REFUSED(TrafficPattern("spiral", {4}), "use one of");
    EXPECT_REFUSED(TrafficPattern("transpose", {4, 4}, 1.5), "from 0 to 1");
    EXPECT_REFUSED(TrafficPattern("transpose", {8}), "two dimensions");
    EXPECT_REFUSED(TrafficPattern("shuffle", {6}), "power of two");
    EXPECT_REFUSED(TrafficPattern("hotspot", {6}, 1, 6), "0 to 5");
}

} // namespace

} // namespace ns3::rdma
