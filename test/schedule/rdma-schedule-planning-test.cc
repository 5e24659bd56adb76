// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-edge-colouring.h"
#include "ns3/rdma-make-schedule.h"
#include "ns3/rdma-schedule-bounds.h"
#include "ns3/rdma-schedule-survey.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <rapidcheck/gtest.h>

namespace ns3::rdma
{

namespace
{

using Pattern = CollectivePattern;

ScheduleProblem
Pose(const FatCube& cube, Pattern pattern, uint32_t root = 0)
{
    return {ScheduleNetwork(cube), pattern, root};
}

/// The bounds that counting ports, one router's links and the bisection gives.
uint32_t
GetPlainBound(const FatCube& cube, Pattern pattern)
{
    const double p = cube.GetNProcessors();
    const double m = cube.GetProcessorsPerRouter();
    const double f = cube.GetLinksPerEdge();
    const double k = cube.GetPorts();
    const double d = cube.GetDimensions();
    if (pattern == Pattern::OAB)
    {
        return std::ceil(std::log(p) / std::log(k + 1) - 1e-9);
    }
    const double byLinks = pattern == Pattern::AAS ? p * m / (2 * f) : (p - m) / (d * f);
    return std::ceil(std::max((p - 1) / k, d == 0 ? 0 : byLinks));
}

TEST(FatCubeGeometry, CountsCosts)
{
    const FatCube cube(3, 2, 4, 5);
    EXPECT_EQ(cube.GetNProcessors(), 16U);
    EXPECT_EQ(cube.GetAllPortCount(), 13U);
    EXPECT_EQ(cube.GetRadix(), 22U);
    EXPECT_EQ(cube.GetNCubeLinks(), 48U);
    EXPECT_EQ(cube.GetBisection(), 16U);
    EXPECT_EQ(cube.GetCrossbarCost(), 8U * 22 * 22);
}

TEST(FatCubeGeometry, RefusesBadSizes)
{
    EXPECT_REFUSED(FatCube(2, 0, 1), "at least 1");
    EXPECT_REFUSED(FatCube(0, 1, 1), "only one processor");
    EXPECT_REFUSED(FatCube(64, 1, 1), "nodes");
    EXPECT_REFUSED(FatCube(2, 2, UINT32_MAX), "links");
    EXPECT_REFUSED(BinomialGraph(1), "from 2");
    EXPECT_REFUSED(BinomialGraph(999999), "links");
}

TEST(SchedulePlanning, MeetsTheTableOfEightProcessors)
{
    const std::map<std::pair<uint32_t, uint32_t>, std::array<uint32_t, 4>> table{
        {{1, 1}, {3, 7, 7, 8}},
        {{1, 2}, {2, 4, 4, 8}},
        {{2, 1}, {3, 7, 7, 7}},
        {{2, 2}, {2, 4, 4, 4}}};
    for (const auto& [key, steps] : table)
    {
        for (size_t column = 0; column < steps.size(); ++column)
        {
            const auto problem =
                Pose(FatCube(2, 2, key.first, key.second), COLLECTIVE_PATTERNS[column]);
            EXPECT_EQ(GetStepLowerBound(problem), steps[column]);
            EXPECT_EQ(MakeSchedule(problem).GetNSteps(), steps[column]);
        }
    }
}

TEST(SchedulePlanning, StaysNearTheBoundOverASweep)
{
    const std::vector<ScheduleOutcome> outcomes = SweepFatCubes(FatCube(4, 4, 3));
    ASSERT_EQ(outcomes.size(), 4U * 48 * 13 / 2); // 48 cubes, whose df + m - 1 averages 6.5.
    size_t met = 0;
    for (const auto& [problem, lowerBound, steps] : outcomes)
    {
        EXPECT_GE(lowerBound,
                  GetPlainBound(*problem.GetNetwork().GetFatCube(), problem.GetPattern()));
        EXPECT_GE(steps, lowerBound);
        EXPECT_LE(steps, lowerBound + 1);
        met += steps == lowerBound;
    }
    EXPECT_GE(met, 0.99 * outcomes.size());
}

RC_GTEST_PROP(SchedulePlanning, ScattersMeetThePlainBoundAndBroadcastsBeatNoBound, ())
{
    const uint32_t d = *rc::gen::inRange(0, 5);
    const FatCube cube(d,
                       *rc::gen::inRange(d == 0 ? 2 : 1, 12),
                       *rc::gen::inRange(1, 20),
                       *rc::gen::inRange(1, 12));
    const uint32_t p = cube.GetNProcessors();
    const uint32_t root = *rc::gen::inRange(0U, p);
    for (Pattern pattern : COLLECTIVE_PATTERNS)
    {
        const ScheduleProblem problem = Pose(cube, pattern, root);
        const CollectiveSchedule schedule = MakeSchedule(problem);
        RC_ASSERT(schedule.GetNTransfers() == (p - 1) * (problem.IsAllToAll() ? p : 1));
        RC_ASSERT(schedule.GetNSteps() >= GetStepLowerBound(problem));
        RC_ASSERT(!problem.IsScatter() || schedule.GetNSteps() == GetPlainBound(cube, pattern));
    }
}

TEST(SchedulePlanning, SchedulesAThousandProcessors)
{
    EXPECT_EQ(MakeSchedule(Pose(FatCube(8, 4, 2, 2), Pattern::AAS)).GetNSteps(), 1024U);
    EXPECT_EQ(MakeSchedule(Pose(FatCube(10, 1, 1, 10), Pattern::AAB)).GetNSteps(), 103U);
}

TEST(ScheduleBounds, CountWhatLinksCannotDo)
{
    // The first step cannot reach all 4 routers, and 2 links cannot then inform 3 processors.
    EXPECT_EQ(GetStepLowerBound(Pose(FatCube(2, 3, 1, 4), Pattern::OAB)), 3U);
    // One link informs 1 processor of the far router, then 1 + 8 + 1 are enough.
    EXPECT_EQ(GetStepLowerBound(Pose(FatCube(1, 4, 1, 8), Pattern::OAB)), 2U);
    // The fourth block crosses the only link in step 4, and reaches only one processor in it.
    EXPECT_EQ(GetStepLowerBound(Pose(FatCube(1, 4, 1, 4), Pattern::AAB)), 5U);
    // In one step, 4 links would have to carry blocks over 1 + 1 + 2 hops, which just fits ...
    EXPECT_EQ(GetStepLowerBound(Pose(FatCube(2, 1, 2, 4), Pattern::AAB)), 1U);
    // ... but 9 links cannot carry them over 3 + 6 + 3.
    EXPECT_EQ(GetStepLowerBound(Pose(FatCube(3, 1, 3, 9), Pattern::AAB)), 2U);
}

TEST(BinomialBroadcast, TakesLog2StepsBetweenNeighbours)
{
    for (uint32_t n = 3; n <= 1024; ++n)
    {
        const ScheduleNetwork network{BinomialGraph(n)};
        for (uint32_t root = n <= 40 ? 0 : n - 1; root < n; ++root)
        {
            const CollectiveSchedule schedule = MakeSchedule({network, Pattern::OAB, root});
            ASSERT_EQ(schedule.GetNSteps(), std::ceil(std::log2(n)));
            ASSERT_EQ(schedule.GetNTransfers(), n - 1);
            ASSERT_EQ(schedule.GetTransfer(0, 0).from, root);
            ASSERT_EQ(schedule.GetTransfer(schedule.GetNSteps() - 1, 0).routers.size(), 2U);
        }
    }
}

TEST(ScheduleProblems, RefuseWhatCannotBePlanned)
{
    EXPECT_REFUSED(Pose(FatCube(2, 2, 1), Pattern::OAB, 8), "root 8 does not exist");
    EXPECT_REFUSED(Pose(FatCube(13, 1, 1), Pattern::AAS), "at most 4096");
    EXPECT_REFUSED(Pose(FatCube(15, 1, 1), Pattern::OAB), "at most 16384");
    EXPECT_REFUSED(ScheduleProblem(ScheduleNetwork(BinomialGraph(8)), Pattern::AAB), "fat cube");
}

RC_GTEST_PROP(EdgeColouring, SharesEachColourEvenly, ())
{
    const uint32_t colours = *rc::gen::inRange(1, 7);
    const auto left = *rc::gen::container<std::vector<uint32_t>>(rc::gen::inRange(0U, 9U));
    const auto right =
        *rc::gen::container<std::vector<uint32_t>>(left.size(), rc::gen::inRange(0U, 9U));
    const std::vector<uint32_t> result = ColourEdgesEvenly(left, right, colours);
    for (const auto& side : {left, right})
    {
        std::map<std::pair<uint32_t, uint32_t>, uint32_t> uses;
        for (size_t edge = 0; edge < side.size(); ++edge)
        {
            const double degree = std::count(side.begin(), side.end(), side[edge]);
            const uint32_t count = ++uses[{side[edge], result[edge]}];
            RC_ASSERT(result[edge] < colours);
            RC_ASSERT(count <= std::ceil(degree / colours));
        }
    }
}

} // namespace

} // namespace ns3::rdma
