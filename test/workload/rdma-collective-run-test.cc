// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-test-support.h"
#include "rdma-test-support.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-transfer-graph.h"
#include "ns3/rdma-workload-spec.h"

#include <nlohmann/json.hpp>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

TEST(CollectiveRun, RingAllReduceMeetsItsClosedForm)
{
    for (const auto& [ranks, size] : {std::pair(2, 4e6), {8, 8e6}, {13, 2.6e6}})
    {
        JobBench bench("star:hosts=" + std::to_string(ranks), "dcqcn");
        const double time = bench.Run("allreduce:size=" + std::to_string(int(size)));
        // Each step crosses two links, and the switch stores a packet. The last ACK comes back.
        const double startUp = 2 * MICROSECOND + GetBlockTime(1024, false);
        const double expected = 2 * (ranks - 1) * (startUp + GetBlockTime(size / ranks, true));
        EXPECT_NEAR(time / expected, 1, 0.03) << ranks;
        EXPECT_EQ(bench.Count(FlowStatus::COMPLETED), 2 * (ranks - 1) * ranks);
        EXPECT_EQ(bench.fabric->GetCounters().pauseFrames, 0);
    }
}

TEST(CollectiveRun, SmallBuffersTakeAsManyLatenciesAsTheAlgorithmHasSteps)
{
    for (const auto& [spec, steps] : {std::pair("allreduce:", 30),
                                      {"allreduce:algorithm=halving-doubling,", 8},
                                      {"allreduce:algorithm=tree,", 8},
                                      {"reducescatter:", 15},
                                      {"allgather:algorithm=halving-doubling,", 4},
                                      {"broadcast:root=3,", 15},
                                      {"broadcast:algorithm=tree,", 4},
                                      {"alltoall:window=5,", 5}})
    {
        JobBench bench("star:hosts=16,delay=50us");
        const double time = bench.Run(spec + std::string("size=64"));
        EXPECT_NEAR(time / (100 * MICROSECOND), steps + 1, 0.02) << spec;
    }
}

TEST(CollectiveRun, ChunksPipelineABroadcast)
{
    const auto run = [](const std::string& chunk) {
        return JobBench("star:hosts=9").Run("broadcast:size=2MB,chunk=" + chunk);
    };
    EXPECT_NEAR(run("2MB") / (8 * (GetBlockTime(2e6, false) + 2 * MICROSECOND)), 1, 0.01);
    // 20 chunks and 7 further hops. A rank in the middle sends ACKs as well.
    EXPECT_NEAR(run("100KB") / (27 * GetBlockTime(1e5, true) + 18 * MICROSECOND), 1, 0.03);
}

TEST(CollectiveRun, GroupsRepeatAfterTheirGaps)
{
    JobBench bench("star:hosts=9");
    bench.Run("alltoall:size=10KB,hosts=8/1-3,groups=2,layout=cyclic,repeat=3,gap=50us,start=1us");
    std::multiset<std::pair<NodeId, NodeId>> pairs;
    for (const auto& [id, result] : bench.flows)
    {
        pairs.emplace(result.flow.source, result.flow.destination);
    }
    EXPECT_EQ(pairs.size(), 12);
    for (const auto& pair : {std::pair(8, 2), {2, 8}, {1, 3}, {3, 1}})
    {
        EXPECT_EQ(pairs.count(pair), 3);
    }
    const std::vector<RepetitionResult>& runs = bench.jobs.at(1).repetitions;
    EXPECT_EQ(runs.at(0).start, MICROSECOND);
    EXPECT_NEAR(runs.at(2).start,
                runs[1].start + runs[1].completionTime + 50 * MICROSECOND,
                NANOSECOND);
}

TEST(CollectiveRun, QueuePairsLastUnlessToldNotTo)
{
    for (const auto& [spec, expected] : {std::pair("alltoall:size=1,repeat=3", 12),
                                         {"alltoall:size=1,repeat=3,lasting=0", 36},
                                         {"allreduce:size=4,repeat=3", 4}})
    {
        JobBench bench("star:hosts=4");
        bench.helper.Add(spec);
        const auto runner = bench.helper.Install();
        std::set<Ptr<QueuePair>> senders;
        runner->AddStartListener(
            [&](uint64_t id, const Flow&) { senders.insert(runner->GetActive(id).sender); });
        Simulator::Run();
        EXPECT_EQ(senders.size(), expected) << spec;
    }
}

TEST(CollectiveRun, WhatWaitsForAFailedTransferIsStalledAndTheRestRuns)
{
    JobBench bench("star:hosts=4");
    auto graph = std::make_unique<TransferGraph>();
    graph->Add({0, 1, 1000});
    graph->Add({2, 3, 1000});
    graph->AddDependency(graph->Add({2, 0, 2000}), 0);
    graph->AddDependency(graph->Add({3, 2, 3000}), 1);
    graph->AddDependency(graph->Add({3, 0, 4000, 0, 1000 * SECOND}), 1);
    TransferJob job;
    job.plan = std::move(graph);
    job.hosts = {0, 1, 2, 3};
    job.repetitions = 2;
    bench.helper.Add(std::move(job));
    bench.fabric->SetNodeUp(1, false);
    Simulator::Stop(Seconds(500));
    bench.Run();
    std::vector<std::pair<uint64_t, FlowStatus>> rows;
    for (uint64_t id = 0; id < 5; ++id)
    {
        rows.emplace_back(bench.flows.at(id).flow.bytes, bench.flows.at(id).status);
    }
    EXPECT_THAT(rows,
                ElementsAre(std::pair(1000, FlowStatus::UNREACHABLE),
                            std::pair(1000, FlowStatus::COMPLETED),
                            std::pair(3000, FlowStatus::COMPLETED),
                            std::pair(4000, FlowStatus::NOT_STARTED),
                            std::pair(2000, FlowStatus::STALLED)));
    EXPECT_EQ(bench.Count(FlowStatus::STALLED), 1 + 5);
    EXPECT_EQ(bench.jobs[0].repetitions.at(0).status, FlowStatus::UNREACHABLE);
    EXPECT_EQ(bench.jobs[0].repetitions.at(1).status, FlowStatus::STALLED);
}

TEST(CollectiveRun, AStopInTheTickOfTheLastAckIsOnlyAStop)
{
    const Picoseconds end = JobBench("star:hosts=2").Run("broadcast:size=1000");
    JobBench bench("star:hosts=2");
    Simulator::Stop(NanoSeconds((end + NANOSECOND - 1) / NANOSECOND));
    bench.Run("broadcast:size=1000");
    EXPECT_EQ(bench.jobs[0].repetitions[0].status, FlowStatus::STOPPED);
}

TEST(CollectiveRun, RefusesWhatCannotBeRun)
{
    const JobBench bench("star:hosts=6");
    for (const auto& [spec, cause] : std::vector<std::pair<const char*, const char*>>{
             {"allreduce:hosts=0-6", "hosts names host 6, which does not exist"},
             {"allreduce:hosts=0-2/2", "names host 2 twice"},
             {"allreduce:hosts=3-1", "runs backwards"},
             {"allreduce:hosts=3", "two hosts or more"},
             {"allreduce:groups=4", "there are 6 for 4"},
             {"allreduce:layout=cyclic", "no effect without groups="},
             {"allreduce:algorithm=rign", "did you mean 'ring'?"},
             {"allgather:algorithm=tree", "a tree does only"},
             {"broadcast:algorithm=halving-doubling", "has no broadcast"},
             {"broadcast:root=3,groups=2", "from 0 to 2"},
             {"allreduce:size=5", "at least 6 bytes"},
             {"allreduce:chunk=0", "at least one byte"},
             {"allreduce:size=1TB,chunk=1", "the limit is"},
             {"alltoall:size=9e18", "size must be at most"},
             {"allreduce:gap=1us", "no effect without repeat="},
             {"allreduce:repeat=1000,gap=1h", "would start after"},
             {"schedule:collective=aas", "need a fatcube"}})
    {
        const std::string& text = spec; // A lambda cannot capture a binding.
        EXPECT_REFUSED(MakeWorkload(text, bench.fabric->GetTopology()), cause) << spec;
    }
}

TEST(CollectiveProgram, BandwidthsAreThoseOfNcclTests)
{
    const TemporaryFolder folder;
    const CommandResult run =
        folder.RunProgram("rdma-sim",
                          "--topology=star:hosts=4 --out=out "
                          "--workload=allreduce:size=80KB,repeat=2+allgather:size=80KB"
                          "+reducescatter:size=80KB+broadcast:size=80KB+alltoall:size=20KB");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, testing::ContainsRegex("allreduce +ring +4 +80 ?KB +2/2"));
    const auto jobs = nlohmann::json::parse(folder.Read("out/summary.json")).at("collectives");
    const std::array factors{1.5, 0.75, 0.75, 1.0, 0.75};
    ASSERT_EQ(jobs.size(), factors.size());
    for (size_t job = 0; job < factors.size(); ++job)
    {
        const double algbw = 80e3 / 1e9 / (jobs[job].at("time_us").get<double>() / 1e6);
        EXPECT_NEAR(jobs[job].at("algbw_GBps").get<double>(), algbw, 1e-9);
        EXPECT_NEAR(jobs[job].at("busbw_GBps").get<double>(), algbw * factors[job], 1e-9);
    }
    const std::string csv = folder.Read("out/collectives.csv");
    EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 1 + 6);
    EXPECT_THAT(csv, HasSubstr("\n4,0,alltoall,pairwise,4,80000,0,"));
}

TEST(CollectiveProgram, EveryTransferHasARowHoweverTheRunEnds)
{
    const TemporaryFolder folder;
    for (const auto& [option, status, word] : {std::tuple("--stop=30us", 0, "not_started"),
                                               {"--fail=host:node=2,at=30us", 3, "stalled"}})
    {
        const CommandResult run = folder.RunProgram(
            "rdma-sim",
            std::string(
                "--topology=star:hosts=5 --out=out --workload=allreduce:size=500KB,repeat=2 ") +
                option);
        EXPECT_EQ(run.status, status) << run.err;
        const std::string csv = folder.Read("out/flows.csv");
        EXPECT_EQ(std::count(csv.begin(), csv.end(), '\n'), 1 + 2 * 40);
        EXPECT_THAT(csv,
                    testing::ContainsRegex(std::string("\n79,.,.,100000,,,[0-9.]+,,0,") + word));
        EXPECT_THAT(folder.Read("out/collectives.csv"),
                    HasSubstr(std::string(",500000,,,,,") + word));
    }
}

TEST(CollectiveProgram, ABlockHasArrivedOnlyWhenASlowTargetHasDrainedIt)
{
    const TemporaryFolder folder;
    const std::string options =
        "--topology=star:hosts=3 --out=out --workload=broadcast:size=100KB --endpoint=pfc:";
    ASSERT_EQ(folder.RunProgram("rdma-sim", options + "drain=1Gbps").status, 0);
    // Each of two ranks in turn drains 100 KB at 1 Gb/s, though its queue takes them in at once.
    const auto summary = nlohmann::json::parse(folder.Read("out/summary.json"));
    EXPECT_NEAR(summary.at("collectives")[0].at("time_us").get<double>(), 2 * 800, 10);
    EXPECT_LT(summary.at("fct_max_us").get<double>(), 20);

    EXPECT_EQ(folder.RunProgram("rdma-sim", options + "drain=0,hosts=2").status, 3);
    EXPECT_THAT(folder.Read("out/flows.csv"), testing::Not(HasSubstr("stalled")));
    EXPECT_THAT(folder.Read("out/collectives.csv"), HasSubstr("stalled"));
}

TEST(CollectiveProgram, ResultsAreTheSameInEveryMode)
{
    const TemporaryFolder folder;
    const auto run = [&](const std::string& mode) {
        const CommandResult result = folder.RunProgram(
            "rdma-sim",
            "--topology=fatcube:d=2,m=2,f=2,ports=2,loss=0.0005 --out=out --series=rates "
            "--fail=link:a=8,b=9,at=40us,until=340us "
            "--workload=schedule:collective=aas,size=40KB,repeat=2"
            "+allreduce:size=400KB,algorithm=tree,chunk=20KB,groups=2+alltoall:size=5KB,window=2,"
            "repeat=9,lasting=0"
            "+poisson:cdf=storage,load=0.2,time=300us " +
                mode);
        EXPECT_EQ(result.status, 0) << result.err;
        auto summary = nlohmann::json::parse(folder.Read("out/summary.json"));
        for (const char* key : {"wall_s", "threaded_s", "peak_memory_bytes", "config"})
        {
            summary.erase(key);
        }
        return summary.dump() + folder.Read("out/flows.csv") + folder.Read("out/collectives.csv") +
               folder.Read("out/rates.csv");
    };
    const std::string lazy = run("");
    EXPECT_TRUE(run("--eager") == lazy);
    EXPECT_TRUE(run("--threads=2") == lazy);
}

TEST(CollectiveRun, SpecsAddedInTurnDrawAsIfJoined)
{
    const auto run = [](const std::vector<std::string>& specs) {
        JobBench bench("star:hosts=8");
        for (const std::string& spec : specs)
        {
            bench.helper.Add(spec);
        }
        bench.Run("broadcast:size=1KB");
        std::vector<uint64_t> sizes;
        for (const auto& [id, result] : bench.flows)
        {
            sizes.push_back(result.flow.bytes);
        }
        return sizes;
    };
    const std::string part = "poisson:cdf=storage,load=0.1,time=50us";
    EXPECT_EQ(run({part + "+" + part, part}), run({part + "+" + part + "+" + part}));
}

TEST(CollectiveRun, OverdueFlowsStartAtOnceOnlyIfTheyWereDueTogether)
{
    const auto run = [](const std::string& spec) {
        JobBench bench("star:hosts=4");
        Simulator::Stop(MilliSeconds(5));
        Simulator::Run();
        bench.Run(spec + "+broadcast:size=1KB,start=6ms");
        return bench.flows.at(0).flow.start;
    };
    EXPECT_EQ(run("incast:size=1KB"), 5000 * MICROSECOND);
    EXPECT_GT(run("poisson:cdf=storage,time=50us,start=5ms"), 5000 * MICROSECOND);

#ifdef __SANITIZE_ADDRESS__
    // ns-3 never frees an event that throws.
    const __lsan::ScopedDisabler refusals;
#endif
    EXPECT_THROW(run("poisson:cdf=storage,time=50us"), InputError);
    EXPECT_THROW(run("incast:size=1KB,repeat=2,interval=1ms"), InputError);
}

} // namespace

} // namespace ns3::rdma
