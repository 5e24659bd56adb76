// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-schedule-verifier.h"

namespace ns3::rdma
{

namespace
{

using Steps = std::vector<std::vector<ScheduledTransfer>>;

/// Verify on a square of routers with one processor each, or with @p m.
void
Verify(CollectivePattern pattern, uint32_t ports, const Steps& steps, uint32_t m = 1)
{
    CollectiveSchedule schedule;
    for (const auto& step : steps)
    {
        schedule.AddStep();
        for (const ScheduledTransfer& transfer : step)
        {
            schedule.AddTransfer(transfer);
        }
    }
    VerifySchedule({ScheduleNetwork(FatCube(2, m, 1, ports)), pattern}, schedule);
}

constexpr auto OAB = CollectivePattern::OAB;
constexpr auto OAS = CollectivePattern::OAS;
constexpr auto AAB = CollectivePattern::AAB;

const ScheduledTransfer g_to1{0, 1, 0, {}, {0, 1}};
const ScheduledTransfer g_to2{0, 2, 0, {}, {0, 2}};
const ScheduledTransfer g_to3{1, 3, 0, {}, {1, 3}};

TEST(ScheduleVerifier, AcceptsRelaysDetoursAndEmptySteps)
{
    EXPECT_NO_THROW(Verify(OAB, 1, {{g_to1}, {g_to2, g_to3}}));
    EXPECT_NO_THROW(Verify(OAS,
                           1,
                           {{{0, 1, 0, 3, {0, 1}}},
                            {},
                            {{1, 3, 0, 3, {1, 3}}, {0, 2, 0, 2, {0, 2}}},
                            {{0, 1, 0, 1, {0, 2, 3, 1}}}}));
}

TEST(ScheduleVerifier, ChecksPorts)
{
    EXPECT_REFUSED(Verify(OAB, 1, {{g_to1, g_to2}}),
                   "schedule[0][1], from 0 to 2: the sender has no");
    EXPECT_REFUSED(Verify(AAB, 1, {{g_to1, {3, 1, 3, {}, {3, 1}}}}), "the receiver has no");
}

TEST(ScheduleVerifier, ChecksEachDirectionOfALink)
{
    EXPECT_REFUSED(Verify(OAB, 2, {{g_to1, {0, 3, 0, {}, {0, 1, 3}}}}),
                   "every link from router 0 to router 1");
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 1, 0, {}, {0, 1, 0, 1}}}}), "every link");
    EXPECT_REFUSED(Verify(AAB, 1, {{g_to1, {1, 0, 1, {}, {1, 0}}}}), "incomplete");
}

TEST(ScheduleVerifier, ChecksPaths)
{
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 3, 0, {}, {0, 3}}}}), "0 and 3 are not neighbours");
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 1, 0, {}, {0, 4, 1}}}}), "router 4 does not exist");
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 1, 0, {}, {}}}}), "must begin at router 0");
    EXPECT_REFUSED(Verify(OAB, 1, {{g_to1}}, 2), "end at router 0");
}

TEST(ScheduleVerifier, ChecksPossession)
{
    EXPECT_REFUSED(Verify(OAB, 2, {{g_to1, g_to2, g_to3}}),
                   "schedule[0][2], from 1 to 3: the sender does not hold");
    EXPECT_REFUSED(Verify(OAS, 1, {{{0, 1, 0, 1, {0, 1}}}, {{1, 3, 0, 3, {1, 3}}}}),
                   "does not hold the block of processor 0 for processor 3");
    EXPECT_REFUSED(Verify(OAB, 1, {{{1, 0, 1, {}, {1, 0}}}}), "only the root");
}

TEST(ScheduleVerifier, ChecksProcessorsAndTargets)
{
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 4, 0, {}, {0, 4}}}}), "processor 4 does not exist");
    EXPECT_REFUSED(Verify(OAS, 1, {{{0, 1, 0, 9, {0, 1}}}}), "processor 9 does not exist");
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 0, 0, {}, {0}}}}), "to itself");
    EXPECT_REFUSED(Verify(OAS, 1, {{g_to1}}), "needs a target");
    EXPECT_REFUSED(Verify(OAB, 1, {{{0, 1, 0, 1, {0, 1}}}}), "must be null");
    EXPECT_REFUSED(Verify(OAS, 1, {{{0, 1, 0, 0, {0, 1}}}}), "no block for itself");
}

TEST(ScheduleVerifier, ChecksCompleteness)
{
    EXPECT_REFUSED(Verify(OAB, 1, {{g_to1}, {g_to2}}), "never reaches processor 3");
    // Holding another's block is not having one's own.
    EXPECT_REFUSED(Verify(OAS, 1, {{{0, 1, 0, 3, {0, 1}}}}), "never reaches processor 1");
}

} // namespace

} // namespace ns3::rdma
