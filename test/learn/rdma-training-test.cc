// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program-checks.h"

#include "ns3/rdma-evaluation.h"
#include "ns3/rdma-process-pool.h"
#include "ns3/rdma-trainer.h"

#include <cmath>
#include <csignal>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

TrainingPlan
MakeShortPlan()
{
    TrainingPlan plan;
    plan.scenario.topology = "star:hosts=6";
    plan.scenario.workload =
        "poisson:cdf=hadoop,load=0.2,time=2ms+incast:size=1MB,repeat=3,interval=700us";
    plan.iterations = 6;
    plan.episodes = 4;
    plan.heldOut = 3;
    return plan;
}

TEST(PolicyTraining, ImprovesOnHeldOutEpisodesAndAlsoFromTheRecordAlone)
{
    const TemporaryFolder folder;
    TrainingPlan plan = MakeShortPlan();
    plan.record = folder.GetPath("transitions.csv");
    PolicyTrainer trainer(plan);
    EXPECT_EQ(trainer.Judge(), 1);
    trainer.Train();
    EXPECT_LT(trainer.Judge(), 0.92);

    plan.transitions = std::exchange(plan.record, "");
    PolicyTrainer offline(plan);
    offline.Train();
    EXPECT_LT(offline.Judge(), 0.92);
}

TEST(PolicyTraining, TakesAScriptsOwnObservation)
{
    struct FlowsAlone : GuideObservation
    {
        std::vector<std::string> GetNames() const override
        {
            return {"count"};
        }

        std::vector<double> Observe(const ReceiverReport& report, Picoseconds) const override
        {
            return {report.flows / 4.0};
        }
    };

    const TemporaryFolder folder;
    TrainingPlan plan = MakeShortPlan();
    plan.task.observation = std::make_shared<FlowsAlone>();
    plan.iterations = plan.episodes = 1;
    plan.out = folder.GetPath();
    PolicyTrainer(plan).Train();
    EXPECT_EQ(
        LoadPolicy(folder.GetPath("policy.json"), plan.task.GetLayout())->Decide({1, 2}).size(),
        4U);
    EXPECT_REFUSED(LoadPolicy(folder.GetPath("policy.json"), LearningTask().GetLayout()), "count");
}

TEST(TrainProgram, ResumesAfterAKillToTheSameBytesWithAnyNumberOfJobs)
{
    const TemporaryFolder folder;
    const std::string options = " --episodes=2 --iterations=5 --seed=7 --record=steps.csv";
    ASSERT_EQ(folder.RunProgram("rdma-train", "--out=whole --jobs=1" + options).status, 0);
    const std::string steps = folder.Read("steps.csv");

    // The line is printed when the first checkpoint has been written.
    folder.Run("mkfifo progress; '" + GetProgramPath("rdma-train") + "' --out=cut --jobs=1" +
               options +
               " >progress & read line <progress; kill -9 $!; wait; printf 0.5,0.2 >>steps.csv");
    const CommandResult resumed = folder.RunProgram("rdma-train", "--out=cut --jobs=2" + options);
    EXPECT_THAT(resumed.out,
                testing::AllOf(HasSubstr("resuming after"), HasSubstr("iteration 5 of 5")));
    EXPECT_TRUE(folder.Read("cut/policy.json") == folder.Read("whole/policy.json"));
    EXPECT_TRUE(folder.Read("steps.csv") == steps);
    EXPECT_EQ(folder.Read("cut/curve.csv"), folder.Read("whole/curve.csv"));

    EXPECT_THAT(folder.RunProgram("rdma-train", "--out=cut --cc=hpcc" + options),
                IsRefusal("was trained with '--cc="));
}

TEST(PolicyTraining, ResumesOnlyOnTheSameData)
{
    const TemporaryFolder folder;
    TrainingPlan plan = MakeShortPlan();
    plan.iterations = 1;
    plan.out = folder.GetPath("out");
    plan.scenario.workload =
        "file:" + folder.Write("flows.csv", "1 0 3 100 2MB 0\n2 0 3 100 2MB 0\n");
    TrainedPolicy saved = PolicyTrainer(plan).Train();
    EXPECT_EQ(PolicyTrainer(plan).GetState().curve.size(), 1);
    folder.Write("flows.csv", "1 0 3 100 3MB 0\n2 0 3 100 2MB 0\n");
    EXPECT_REFUSED(PolicyTrainer(plan).Train(), "flows.csv has changed");

    // A checkpoint need not have checksums.
    saved.checksums.clear();
    WriteTrainedPolicy(plan.out + "/policy.json", saved);
    EXPECT_EQ(PolicyTrainer(plan).GetState().curve.size(), 1);
}

TEST(PolicyTraining, RefusesToOverwriteAnInputAndReportsAWorkersError)
{
    const TemporaryFolder folder;
    TrainingPlan plan = MakeShortPlan();
    plan.record = folder.Write("flows.csv", "src,dst,bytes,start_us\n1,0,1000,0\n");
    plan.scenario.workload = "file:" + plan.record;
    EXPECT_REFUSED(PolicyTrainer(plan).Train(), "replace the input");
    plan.record = folder.Write("trace.csv", "0us 8Gbps\n");
    plan.scenario.features["endpoint"] = "pfc:trace=" + plan.record;
    EXPECT_REFUSED(PolicyTrainer(plan).Train(), "replace the input");
    plan.record.clear();
    EXPECT_REFUSED(PolicyTrainer(plan).Train(), "more traffic");
    plan.jobs = 2;
    plan.scenario.cc = "dcqnc";
    EXPECT_REFUSED(PolicyTrainer(plan).Train(), "dcqnc");
}

TEST(ProcessPool, KeepsTheOrderAndNoticesAKilledWorker)
{
    const auto results = RunInProcesses(5, 2, [](size_t task) {
        return std::string((5 - task) * 50000, 'a' + task);
    });
    for (size_t task = 0; task < 5; ++task)
    {
        EXPECT_TRUE(results.at(task) == std::string((5 - task) * 50000, 'a' + task));
    }
    EXPECT_REFUSED(RunInProcesses(2, 2, [](size_t) { return std::to_string(std::raise(SIGKILL)); }),
                   "was ended");
}

TEST(GuideEvaluation, GivesStudentsInterval)
{
    EvaluationPlan plan;
    plan.scenario.topology = "star:hosts=4";
    plan.scenario.workload = "poisson:cdf=storage,time=300us";
    plan.guides = {"base"};
    plan.seeds = 2;
    const GuideEvaluation evaluation(plan);
    std::stringstream table;
    evaluation.Print(table);
    const double first = evaluation.GetRuns().at(0).figures.at(0).value;
    const double second = evaluation.GetRuns().at(1).figures.at(0).value;
    std::string word;
    double mean = 0;
    double half = 0;
    table >> word >> word >> word >> word >> mean >> word >> half;
    EXPECT_NE(first, second);
    EXPECT_NEAR(mean, (first + second) / 2, 0.051);
    // With one degree of freedom, t is a Cauchy quantile.
    EXPECT_NEAR(half, std::tan(0.475 * M_PI) * std::abs(first - second) / 2, 0.051);
}

TEST(GuideEvaluation, MarksAFigureThatSomeSeedsLackAndComparesTheSameSeeds)
{
    EvaluationPlan plan;
    plan.scenario.topology = "star:hosts=5";
    plan.scenario.workload = "poisson:cdf=hadoop,load=0.5,time=300us+incast:size=1MB";
    plan.scenario.stop = "450us";
    plan.scenario.seed = "13";
    plan.guides = {"base", "fair"};
    plan.seeds = 2;
    const GuideEvaluation evaluation(plan);
    const auto tail = [&](size_t run) { return evaluation.GetRuns().at(run).figures.at(4); };
    ASSERT_EQ(tail(0).name, std::string("fct_p99_long_us"));
    ASSERT_TRUE(std::isnan(tail(2).value));
    ASSERT_FALSE(std::isnan(tail(3).value));
    std::ostringstream table;
    evaluation.Print(table);
    std::string row = table.str().substr(table.str().find(tail(0).label));
    row.erase(row.find('\n'));
    EXPECT_THAT(row, testing::ContainsRegex("\\(n=1\\) +[0-9.]+ \\+- [0-9.]+ +\\+"));
    EXPECT_NEAR(std::stod(row.substr(row.rfind(' '))),
                100 * (tail(1).value / tail(0).value - 1),
                0.051);
}

TEST(TrainProgram, AnInterruptionLeavesAPolicyMarkedAsPartial)
{
    const TemporaryFolder folder;
    const CommandResult run =
        folder.InterruptProgram("rdma-train",
                                "--topology=star:hosts=3 --workload=incast --episodes=2 --jobs=2 "
                                "--iterations=1e5 --out=out",
                                "test -e out/policy.json");
    EXPECT_EQ(run.status, 130);
    EXPECT_THAT(run.err, HasSubstr("the same command resumes"));
    EXPECT_THAT(folder.Read("out/policy.json"), HasSubstr("\"partial\":true"));
}

TEST(EvalProgram, KeepsTheRunsThatEndedAndNoneOfAnEarlierEvaluation)
{
    const TemporaryFolder folder;
    const std::string options = "--topology=star:hosts=3 --workload=incast --out=out ";
    const CommandResult run = folder.InterruptProgram("rdma-eval",
                                                      options + "--seeds=1e5",
                                                      "test -e out/rdi/summary.json");
    EXPECT_EQ(run.status, 130);
    EXPECT_THAT(folder.Read("out/evaluation.partial.csv"), HasSubstr("\nfair,1,"));
    ASSERT_EQ(folder.RunProgram("rdma-sim", options).status, 0);
    EXPECT_EQ(folder.RunProgram("rdma-eval", options + "--seeds=1 --only=fair").status, 0);
    EXPECT_EQ(folder.Run("ls out").out, "evaluation.csv\nfair\n");
}

TEST(EvalProgram, WritesWhatRdmaSimWrites)
{
    const TemporaryFolder folder;
    const std::string scenario =
        "--topology=star:hosts=6 --workload=poisson:cdf=hadoop,time=500us+incast:size=1MB "
        "--seed=4 ";
    const CommandResult result =
        folder.RunProgram("rdma-eval", scenario + "--seeds=2 --online --out=eval");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out,
                testing::AllOf(HasSubstr("convergence time"), HasSubstr("seeds 4 to 5")));
    folder.RunProgram("rdma-sim", scenario + "--out=base");
    folder.RunProgram("rdma-sim", scenario + "--out=fair --guide=fair");
    EXPECT_EQ(folder.Read("eval/base/flows.csv"), folder.Read("base/flows.csv"));
    EXPECT_EQ(folder.Read("eval/fair/flows.csv"), folder.Read("fair/flows.csv"));
    EXPECT_NE(folder.Read("eval/rdi/flows.csv"), folder.Read("fair/flows.csv"));
    EXPECT_THAT(folder.Read("eval/evaluation.csv"), HasSubstr("\nonline,5,"));
    EXPECT_THAT(folder.RunProgram("rdma-eval", "--only=base,rid"), IsRefusal("did you mean 'rdi'"));
}

} // namespace

} // namespace ns3::rdma
