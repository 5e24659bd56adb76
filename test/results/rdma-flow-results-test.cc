// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-flows-csv.h"
#include "ns3/rdma-progress-line.h"
#include "ns3/rdma-readable-text.h"
#include "ns3/rdma-run-summary.h"

#include <cmath>
#include <numeric>
#include <random>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

FlowResult
MakeResult(uint64_t id, uint64_t bytes, Picoseconds time, FlowStatus status = FlowStatus::COMPLETED)
{
    return {{1, 2, bytes, 1500}, id, time, MICROSECOND, 0, status};
}

std::vector<uint64_t>
MakeShuffledIds(size_t count)
{
    std::vector<uint64_t> ids(count);
    std::iota(ids.begin(), ids.end(), 0);
    std::shuffle(ids.begin(), ids.end(), std::mt19937(1));
    return ids;
}

TEST(FlowsCsv, HasARowForEveryStatus)
{
    const TemporaryFolder folder;
    FlowsCsvWriter csv(folder.GetPath("flows.csv"));
    for (uint64_t id = 1; id < FLOW_STATUSES; ++id)
    {
        csv.Add(MakeResult(id, 9, 123, static_cast<FlowStatus>(id)));
    }
    csv.Add({{7, 0, 5000000000, 2 * SECOND}, 0, 31440, 20960, 3, FlowStatus::COMPLETED});
    csv.Close();
    EXPECT_EQ(folder.Read("flows.csv"),
              "id,src,dst,bytes,start_ns,fct_ns,ideal_ns,slowdown,retransmissions,status\n"
              "0,7,0,5000000000,2000000000,31.44,20.96,1.500000,3,completed\n"
              "1,1,2,9,1.5,,1000,,0,stopped\n"
              "2,1,2,9,1.5,,1000,,0,not_started\n"
              "3,1,2,9,1.5,,1000,,0,retries_exceeded\n"
              "4,1,2,9,1.5,,1000,,0,deadlock\n"
              "5,1,2,9,1.5,,1000,,0,unreachable\n"
              "6,1,2,9,1.5,,1000,,0,stalled\n");
}

TEST(FlowsCsv, DoesNotDependOnTheOrderOfCompletionOrWaitForTheEnd)
{
    const TemporaryFolder folder;
    FlowsCsvWriter shuffled(folder.GetPath("shuffled"));
    FlowsCsvWriter sorted(folder.GetPath("sorted"));
    uint64_t next = 0;
    for (const uint64_t id : MakeShuffledIds(5000))
    {
        shuffled.Add(MakeResult(id, id, id));
        sorted.Add(MakeResult(next, next, next));
        ++next;
    }
    EXPECT_FALSE(folder.Read("sorted").empty());
    shuffled.Close();
    sorted.Close();
    EXPECT_TRUE(folder.Read("shuffled") == folder.Read("sorted"));
}

TEST(FlowsCsv, NeverOmitsOrRepeatsAFlow)
{
    const TemporaryFolder folder;
    FlowsCsvWriter csv(folder.GetPath("flows.csv"));
    for (const uint64_t id : {0, 2})
    {
        csv.Add(MakeResult(id, 1, 1));
        EXPECT_THROW(csv.Add(MakeResult(id, 1, 1)), std::logic_error);
    }
    EXPECT_THROW(csv.Close(), std::logic_error);
}

TEST(FlowStatistics, PercentilesAreNearestRanks)
{
    for (const size_t count : {1, 2, 100, 101, 4000, 140000})
    {
        FlowStatistics statistics;
        for (const uint64_t id : MakeShuffledIds(count))
        {
            // The k-th fastest flow takes k us, and is the k-th most slowed.
            FlowResult result = MakeResult(id, id * 400, (id + 1) * MICROSECOND);
            result.idealTime = result.completionTime * (id + 1);
            statistics.Add(result);
        }
        const FlowGroupFigures all = statistics.Summarize().all;
        const auto rank = [&](double perMille) { return std::ceil(count * perMille / 1000); };
        const SampleFigures time = all.completionTime.value();
        EXPECT_EQ(time.mean, (count + 1) / 2.0 * MICROSECOND);
        EXPECT_EQ(time.p50, rank(500) * MICROSECOND);
        EXPECT_EQ(time.p95, rank(950) * MICROSECOND);
        EXPECT_EQ(time.p99, rank(990) * MICROSECOND);
        EXPECT_EQ(time.p999, rank(999) * MICROSECOND);
        EXPECT_EQ(time.max, count * MICROSECOND);
        EXPECT_DOUBLE_EQ(all.slowdown.value().p95, 1 / (count + 1 - rank(950)));
    }
}

TEST(FlowStatistics, ASizeClassIncludesItsLowerBound)
{
    FlowStatistics statistics;
    for (const uint64_t bytes : {1000000, 0, 99999, 9999, 100000, 10000, 999999, 2000000})
    {
        statistics.Add(MakeResult(0, bytes, bytes));
    }
    const FlowFigures figures = statistics.Summarize();
    std::vector<double> bounds;
    for (const FlowGroupFigures& group : figures.bySize)
    {
        bounds.insert(bounds.end(), {group.completionTime.value().p50, group.completionTime->max});
    }
    EXPECT_THAT(bounds, testing::ElementsAre(0, 9999, 10000, 99999, 100000, 999999, 1e6, 2e6));
}

RunSummary
MakeSummary()
{
    FlowStatistics statistics;
    statistics.Add(MakeResult(0, 100, 2 * MICROSECOND));
    statistics.Add(MakeResult(1, 5000000, 1500 * MICROSECOND));
    statistics.Add(MakeResult(2, 50000, 0, FlowStatus::DEADLOCK));
    RunSummary summary;
    summary.flows = statistics.Summarize();
    summary.counters.packetHops = 1234567;
    summary.counters.pauseFrames = 4;
    summary.counters.pauseTime = 2.5 * MICROSECOND;
    summary.counters.retransmissions = 12;
    summary.counters.timeouts = 1;
    summary.simulatedTime = 2 * MILLISECOND;
    summary.wallSeconds = 0.25;
    return summary;
}

TEST(RunSummary, ShowsWhatEngaged)
{
    std::ostringstream text;
    PrintRunSummary(text, MakeSummary());
    EXPECT_EQ(text.str(), R"(2 of 3 flows completed
  1 unfinished in a PFC deadlock

                        ---- completion time ----  ------ slowdown ------
Size         completed     mean      p50      p99    mean     p50     p99
under 10 KB          1  2.00 us  2.00 us  2.00 us    2.00    2.00    2.00
1 MB or more         1  1.50 ms  1.50 ms  1.50 ms 1500.00 1500.00 1500.00
all                  2   751 us  2.00 us  1.50 ms  751.00    2.00 1500.00
The table leaves out unfinished flows, so it may understate the tail.

ECN marks        0
CNPs             0
Pause frames     4
Time paused      2.50 us, summed over ports
Drops            0
Retransmissions  12; timeouts 1
Packet-hops      1,234,567

Simulated 2.00 ms in 250 ms of wall time
)");
}

/// @return what Python makes of @p expression, in which `s` is the summary's JSON
std::string
Evaluate(const RunSummary& summary, const std::string& expression)
{
    const TemporaryFolder folder;
    OutputFile file(folder.GetPath("s.json"));
    WriteSummaryJson(file, summary);
    folder.Write("read.py",
                 "import json\ns = json.load(open('s.json', encoding='utf-8'))\nprint(" +
                     expression + ")");
    const CommandResult python = folder.Run("/usr/bin/python3 read.py");
    return python.out + python.err;
}

TEST(RunSummary, JsonHasTheStableKeys)
{
    EXPECT_EQ(Evaluate(MakeSummary(),
                       "*map(s.__getitem__, 'format_version partial flows flows_completed "
                       "fct_mean_us fct_p99_us slowdown_mean slowdown_p99 drops retransmissions "
                       "ecn_marks pause_frames pause_time_us packet_hops wall_s config'.split())"),
              "1 False 3 2 751.0 1500.0 751.0 1500.0 0 12 0 4 2.5 1234567 0.25 {}\n");
    EXPECT_EQ(Evaluate(MakeSummary(),
                       "s['flows_by_status']['deadlock'], "
                       "*[(g['max_bytes'], g['flows'], g['fct_p50_us']) for g in s['by_size']]"),
              "1 (9999, 1, 2.0) (99999, 1, None) (999999, 0, None) (None, 1, 1500.0)\n");
}

TEST(RunSummary, JsonSurvivesNoFlowsAndAnyText)
{
    RunSummary summary;
    summary.partial = true;
    summary.diagnostics = {"a \"b\"\n"};
    summary.config = {{"out", "caf\xe9\\"}};
    EXPECT_EQ(
        Evaluate(summary,
                 "ascii([s[k] for k in ('partial', 'slowdown_mean', 'diagnostics', 'config')])"),
        R"([True, None, ['a "b"\n'], {'out': 'caf\ufffd\\'}])"
        "\n");
}

TEST(RunSummary, PeakMemoryCountsWhatWasTouched)
{
    const std::vector<char> block(50000000, 1);
    EXPECT_GT(GetPeakMemory().value(), block.size());
    EXPECT_LT(GetPeakMemory().value(), 1000 * block.size());
}

TEST(ReadableText, RoundsIntoTheNextUnit)
{
    EXPECT_EQ(ToReadableTime(0), "0 ns");
    EXPECT_EQ(ToReadableTime(9999), "10.0 ns");
    EXPECT_EQ(ToReadableTime(999600), "1.00 us");
    EXPECT_EQ(ToReadableTime(5000 * SECOND), "5000 s");
    EXPECT_EQ(ToReadableCount(100000), "100,000");
}

/// @return what a run of @p seconds prints as it makes even progress
std::string
WatchProgress(bool isTerminal, double seconds)
{
    std::ostringstream text;
    {
        double now = 0;
        ProgressLine progress(text, isTerminal, [&] { return now; });
        for (; now < seconds; now += 0.125)
        {
            progress.Update(now / seconds, now * MILLISECOND);
        }
    }
    return text.str();
}

TEST(ProgressLine, IsSilentInAShortRunAndSparingInALog)
{
    EXPECT_EQ(WatchProgress(true, 2), "");
    EXPECT_EQ(WatchProgress(false, 16),
              "12.5% done, 2.000 ms simulated, about 14 s left\n"
              "75.0% done, 12.000 ms simulated, about 4 s left\n");
    EXPECT_THAT(WatchProgress(false, 602), HasSubstr("about 10 min left"));
}

TEST(ProgressLine, RewritesAndErasesOneLineOnATerminal)
{
    EXPECT_EQ(WatchProgress(true, 2.5),
              "\r80.0% done, 2.000 ms simulated, about 1 s left"
              "\r90.0% done, 2.250 ms simulated, about 1 s left\r" +
                  std::string(46, ' ') + "\r");
}

TEST(ProgressLine, GuessesNoTimeWithoutProgress)
{
    std::ostringstream text;
    ProgressLine(text, false, [] { return 3.0; }).Update(NAN, 0);
    EXPECT_EQ(text.str(), "0.0% done, 0.000 ms simulated\n");
}

} // namespace

} // namespace ns3::rdma
