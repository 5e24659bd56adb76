// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"
#include "rdma-wormhole-test-scenario.h"

#include "ns3/rdma-wormhole-curve.h"
#include "ns3/rdma-wormhole-validation.h"
#include "ns3/rng-seed-manager.h"

namespace ns3::rdma
{

namespace
{

/// Two nodes with one lane: an M/D/1 queue, since a message holds the lane for its flits plus 1.
WormholeScenario
MakeSingleQueue(uint32_t flits)
{
    WormholeScenario scenario = MakeWormholeScenario(2, 1, 1, flits, 0, Cube::Wiring::MESH);
    scenario.config.adaptive = false;
    return scenario;
}

TEST(WormholeMeasurement, IntervalsCoverTheMeanOfAnMD1Queue)
{
    constexpr double SERVICE = 10;
    constexpr double LOAD = 0.6;
    constexpr double EXPECTED = SERVICE + LOAD * SERVICE / (2 * (1 - LOAD));
    const uint64_t run = RngSeedManager::GetRun();
    int covered = 0;
    for (uint64_t seed = 1; seed <= 20; ++seed)
    {
        RngSeedManager::SetRun(seed);
        const auto measured = MeasureWormhole(MakeSingleQueue(9), LOAD / SERVICE, 10000);
        EXPECT_LT(measured.ci95, 0.08 * EXPECTED);
        EXPECT_NEAR(measured.latency - measured.sourceWait, SERVICE, 1e-9);
        covered += std::abs(measured.latency - EXPECTED) <= measured.ci95 ? 1 : 0;
    }
    RngSeedManager::SetRun(run);
    EXPECT_GE(covered, 17); // Of 20 intervals at 95%, fewer cover only once in 60 times.
}

TEST(WormholeMeasurement, SaturationIsDetectedAndHasNoLatency)
{
    EXPECT_NEAR(FindWormholeSaturation(MakeSingleQueue(9)), 0.1, 0.003);
    const WormholeMeasurement measured = MeasureWormhole(MakeSingleQueue(9), 0.105);
    EXPECT_TRUE(measured.saturated);
    EXPECT_TRUE(std::isnan(measured.latency));

    // The backlog of an overloaded hotspot is spread thinly over all the sources.
    WormholeScenario hotspot = MakeWormholeScenario(4, 2, 3, 16, 0);
    hotspot.pattern = TrafficPattern("hotspot", {4, 4});
    hotspot.config.ejectionChannel = true;
    EXPECT_TRUE(MeasureWormhole(hotspot, 1.05 / 15 / 16, 10000).saturated);
    EXPECT_FALSE(MeasureWormhole(hotspot, 0.8 / 15 / 16, 10000).saturated);
}

TEST(WormholeMeasurement, BadRunsAreRefused)
{
    EXPECT_REFUSED(MeasureWormhole(MakeSingleQueue(9), -0.1), "from 0 to 1");
    EXPECT_REFUSED(MeasureWormhole(MakeSingleQueue(9), 1e-300), "too low");
    EXPECT_REFUSED(MeasureWormhole(MakeSingleQueue(9), 0.01, 10), "at least 1000");
}

/// @return the mean number of blockings on the way across @p x by @p y hops
double
CountBlockings(int x, int y, double allAdaptive, double escapeToo)
{
    if (x == 0 || y == 0)
    {
        return (x + y) * escapeToo;
    }
    return allAdaptive * escapeToo + (CountBlockings(x - 1, y, allAdaptive, escapeToo) +
                                      CountBlockings(x, y - 1, allAdaptive, escapeToo)) /
                                         2;
}

TEST(WormholeClassicalModel, ItSolvesItsEquations)
{
    // They are written out here for a 4-ary 2-cube with 4 lanes, 16 flits and 30% transposed.
    constexpr double RATE = 0.01;
    const double hops = 0.3 * 4 + 0.7 * 48 / 15;
    const double channelRate = RATE * hops / 2;
    double s = 16 + hops;
    const auto wait = [&s](double rate) {
        return rate * (s * s + (s - 16) * (s - 16)) / (2 * (1 - rate * s));
    };
    std::array<double, 5> p{};
    for (int iteration = 0; iteration < 200; ++iteration)
    {
        const double r = channelRate * s;
        p = {1 - r, (1 - r) * r, (1 - r) * r * r, (1 - r) * r * r * r, r * r * r * r};
        double blockings = 0;
        for (int offset = 1; offset < 16; ++offset)
        {
            const int x = offset % 4;
            const int y = offset / 4;
            blockings += (0.7 / 15 + (x + y == 4 ? 0.3 / 3 : 0)) *
                         CountBlockings(x, y, p[4] + p[3] / 2 + p[2] / 6, p[4] + p[3] / 2);
        }
        s = 16 + hops + blockings * wait(channelRate);
    }
    const double sharing =
        (p[1] + 4 * p[2] + 9 * p[3] + 16 * p[4]) / (p[1] + 2 * p[2] + 3 * p[3] + 4 * p[4]);

    const WormholeClassicalModel model(MakeWormholeScenario(4, 2, 4, 16, 0.3));
    EXPECT_NEAR(model.GetLatency(RATE), (s + wait(RATE / 4)) * sharing, 1e-6);
    EXPECT_DOUBLE_EQ(model.GetLatency(0), 16 + hops);
    EXPECT_TRUE(std::isfinite(model.GetLatency(model.GetSaturationRate())));
    EXPECT_TRUE(std::isinf(model.GetLatency(1.003 * model.GetSaturationRate())));
}

TEST(WormholeChannelModel, OneChannelWithManyLanesIsProcessorSharing)
{
    WormholeScenario scenario = MakeSingleQueue(1000);
    scenario.config.lanes = 16;
    WormholeChannelModel model(scenario);
    for (double load : {0.1, 0.3, 0.5})
    {
        const double expected = 1000 / (1 - load);
        EXPECT_NEAR(model.GetLatency(load / 1000), expected, 0.02 * expected);
    }
}

TEST(WormholeChannelModel, ItTendsToTheZeroLoadLatency)
{
    for (auto wiring : {Cube::Wiring::DIRECTED_TORUS, Cube::Wiring::TORUS, Cube::Wiring::MESH})
    {
        WormholeScenario scenario = MakeWormholeScenario(4, 2, 3, 16, 1, wiring);
        for (const WormholeConfig& config :
             {WormholeConfig{}, {2, false, 1}, {5, true, 8, 3, 1, 2, true}})
        {
            scenario.config = config;
            EXPECT_NEAR(WormholeChannelModel(scenario).GetLatency(1e-9),
                        scenario.GetZeroLoadLatency(),
                        1e-3);
        }
    }
}

TEST(WormholeChannelModel, AHotspotSaturatesItBeforeTheChannelIsFull)
{
    WormholeScenario scenario = MakeWormholeScenario(4, 2, 3, 16, 0);
    scenario.pattern = TrafficPattern("hotspot", {4, 4});
    scenario.config.ejectionChannel = true;
    const double full = 1.0 / 15 / 16;
    EXPECT_THAT(WormholeChannelModel(scenario).GetSaturationRate(),
                testing::AllOf(testing::Gt(0.8 * full), testing::Le(full)));
}

TEST(WormholeChannelModel, ItIsWithinTenPercentOfTheSimulation)
{
    for (const WormholeScenario& scenario :
         {MakeWormholeScenario(8, 2, 3, 32, 0.5), MakeWormholeScenario(4, 3, 4, 16, 0.8)})
    {
        const WormholeErrors errors = ValidateWormholeModels(scenario);
        EXPECT_LT(std::abs(errors.modelSaturation), 0.1);
        EXPECT_LT(std::abs(errors.modelLatency), 0.1);
    }
}

TEST(WormholeChannelModel, ACubeTooLargeIsRefusedOrLeftOut)
{
    const WormholeScenario scenario = MakeWormholeScenario(32, 3, 3, 32, 0.5);
    EXPECT_REFUSED(WormholeChannelModel{scenario}, "too large");
    const WormholePoint point = WormholeCurve(scenario, {false, true, true}).GetPoint(1e-5);
    EXPECT_TRUE(std::isnan(point.model));
    EXPECT_GT(point.classical, scenario.GetZeroLoadLatency());
}

} // namespace

} // namespace ns3::rdma
