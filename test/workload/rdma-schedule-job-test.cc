// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-test-support.h"
#include "rdma-test-support.h"

#include "ns3/rdma-make-schedule.h"
#include "ns3/rdma-schedule-job.h"
#include "ns3/rdma-schedule-settings.h"

namespace ns3::rdma
{

namespace
{

/// Follows the blocks of a schedule as its transfers run.
class BlockTracker
{
  public:
    explicit BlockTracker(const CollectiveSchedule& schedule)
    {
        for (uint32_t step = 0; step < schedule.GetNSteps(); ++step)
        {
            for (uint32_t index = 0; index < schedule.GetNTransfers(step); ++index)
            {
                m_transfers.push_back(schedule.GetTransfer(step, index));
                longestPath = std::max(longestPath, m_transfers.back().routers.size() + 1);
            }
        }
    }

    void Follow(TransferJob& job)
    {
        job.plan = std::make_unique<ObservedPlan>(
            std::move(job.plan),
            [this](const Transfer& transfer) {
                const ScheduledTransfer& block = m_transfers.at(transfer.tag);
                EXPECT_TRUE(transfer.from == block.origin ||
                            m_held.count({transfer.from, block.origin, block.target}));
            },
            [this](const Transfer& transfer) {
                const ScheduledTransfer& block = m_transfers.at(transfer.tag);
                m_held.emplace(transfer.to, block.origin, block.target);
            });
    }

    void ExpectEachBlockOnce(const ScheduleProblem& problem) const
    {
        const uint32_t n = problem.GetNetwork().GetNProcessors();
        for (uint32_t pair = 0; pair < n * n; ++pair)
        {
            const uint32_t holder = pair / n;
            const uint32_t origin = pair % n;
            const auto target = problem.IsScatter() ? std::optional(holder) : std::nullopt;
            EXPECT_EQ(m_held.count({holder, origin, target}),
                      holder != origin && (problem.IsAllToAll() || origin == problem.GetRoot()));
        }
    }

    size_t longestPath{0}; ///< Links.

  private:
    std::vector<ScheduledTransfer> m_transfers;
    std::multiset<std::tuple<uint32_t, uint32_t, std::optional<uint32_t>>> m_held;
};

void
ExpectStepTimes(const std::string& topology, CollectivePattern pattern)
{
    SCOPED_TRACE(topology + " " + GetPatternName(pattern));
    JobBench bench(topology);
    const ScheduleProblem problem(GetScheduleNetwork(bench.fabric->GetTopology()), pattern, 1);
    const CollectiveSchedule schedule = MakeSchedule(problem);
    TransferJob job = MakeScheduleJob(bench.fabric->GetTopology(), problem, schedule, 1000000);
    BlockTracker tracker(schedule);
    tracker.Follow(job);
    bench.helper.Add(std::move(job));
    const double time = bench.Run();
    tracker.ExpectEachBlockOnce(problem);
    // Start-up is a round trip. Only an all-to-all has data going against the ACKs.
    const double step =
        2.0 * MICROSECOND * tracker.longestPath + GetBlockTime(1e6, problem.IsAllToAll());
    EXPECT_NEAR(time / (schedule.GetNSteps() * step), 1, 0.1);
    EXPECT_EQ(bench.fabric->GetCounters().pauseFrames, 0);
}

TEST(ScheduleJob, TakesItsStepsTimesTheTimeOfABlockAndDeliversEachOnce)
{
    for (const char* topology :
         {"fatcube:d=2,m=2,f=1", "fatcube:d=1,m=4,f=2,ports=3", "fatcube:d=3,m=1,f=1,ports=3"})
    {
        for (const CollectivePattern pattern : COLLECTIVE_PATTERNS)
        {
            ExpectStepTimes(topology, pattern);
        }
    }
    ExpectStepTimes("bmg:n=13", CollectivePattern::OAB);
    ExpectStepTimes("hypercube:n=3", CollectivePattern::OAS);
}

/// A broadcast on a square whose first transfer goes the long way round, from router 0 to router 1.
constexpr const char* DETOUR = R"({"collective": "oab", "schedule": [
    [{"from": 0, "to": 1, "origin": 0, "target": null, "routers": [0, 2, 3, 1]}],
    [{"from": 0, "to": 2, "origin": 0, "target": null, "routers": [0, 2]},
     {"from": 1, "to": 3, "origin": 0, "target": null, "routers": [1, 3]}]]})";

uint64_t
GetBytesBetween(const Fabric& fabric, NodeId from, NodeId to)
{
    uint64_t bytes = 0;
    for (const Port& port : fabric.GetStation(from).GetPorts())
    {
        bytes += port.peer->station->GetId() == to ? port.sentBytes : 0;
    }
    return bytes;
}

TEST(ScheduleJob, DataAndAcksKeepToThePathOfAFile)
{
    const TemporaryFolder folder;
    JobBench bench("fatcube:d=2,m=1,f=1");
    bench.Run("schedule:size=1024,file=" + folder.Write("detour.json", DETOUR));
    EXPECT_EQ(bench.Count(FlowStatus::COMPLETED), 3);
    EXPECT_EQ(GetBytesBetween(*bench.fabric, 4, 5) + GetBytesBetween(*bench.fabric, 5, 4), 0);
    // One packet with a RETH and an immediate, and its ACK.
    EXPECT_EQ(GetBytesBetween(*bench.fabric, 6, 7), 1024 + 82 + 16 + 4);
    EXPECT_EQ(GetBytesBetween(*bench.fabric, 7, 6), 86);
    // The second transfer from processor 0 waits for the port until the first is acknowledged.
    EXPECT_EQ(bench.flows.at(2).flow.source, 0);
    EXPECT_GE(bench.flows.at(2).flow.start, bench.flows.at(0).completionTime);
    EXPECT_LT(bench.flows.at(1).flow.start, bench.flows.at(0).completionTime);
}

TEST(ScheduleJob, TakesTheFabricsRouteWhenItsPathFails)
{
    const TemporaryFolder folder;
    JobBench bench("fatcube:d=2,m=1,f=1");
    const uint32_t link = bench.fabric->GetTopology().GetPorts(6).at(1).link;
    ASSERT_EQ(bench.fabric->GetTopology().GetLinks()[link].b, 7);
    Simulator::Schedule(MicroSeconds(20), [&] { bench.fabric->SetLinkUp(link, false); });
    bench.Run("schedule:file=" + folder.Write("detour.json", DETOUR));
    EXPECT_EQ(bench.Count(FlowStatus::COMPLETED), 3);
    EXPECT_GT(GetBytesBetween(*bench.fabric, 4, 5), 700000);
}

TEST(ScheduleJob, RefusesAnInvalidScheduleAndASecondOne)
{
    const TemporaryFolder folder;
    std::string text = DETOUR;
    text.replace(text.find("[1, 3]"), 6, "[1, 0, 2, 3]");
    JobBench bench("fatcube:d=2,m=1,f=1");
    EXPECT_REFUSED(bench.helper.Add("schedule:file=" + folder.Write("bad.json", text)),
                   "bad.json: transfer schedule[1][1]");
    EXPECT_REFUSED(bench.helper.Add("schedule"), "needs collective=");
    EXPECT_REFUSED(bench.Run("schedule:collective=oab+schedule:collective=aab"),
                   "runs one schedule");
}

} // namespace

} // namespace ns3::rdma
