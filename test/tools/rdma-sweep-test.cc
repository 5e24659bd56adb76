// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-tool-test.h"

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

class Sweep : public ToolTest
{
  protected:
    static std::string GetCommand(const std::string& sim = GetProgramPath("rdma-sim"))
    {
        return GetToolCommand("sweep") + "--out=sweep --sim='" + sim + "' ";
    }

    /// @return its standard error
    std::string RunSweep(const std::string& arguments, int status = 0) const
    {
        const CommandResult result = m_folder.Run(GetCommand() + arguments);
        EXPECT_EQ(result.status, status) << result.err;
        return result.err;
    }
};

TEST_F(Sweep, GivesTheMeansAndIntervalsOfSeparateRuns)
{
    RunSweep("--seeds=2-4 --vary cc none hpcc --vary load 0.2 0.6 -- --topology=star:hosts=4 "
             "--workload=poisson:cdf=storage,load={load},time=100us");
    for (const std::string seed : {"2", "3", "4"})
    {
        m_folder.RunProgram("rdma-sim",
                            "--topology=star:hosts=4 --cc=hpcc --seed=" + seed + " --out=" + seed +
                                " --workload=poisson:cdf=storage,load=0.6,time=100us");
    }
    // The critical values are those of any table of Student's t.
    EXPECT_EQ(RunPython(R"(
from sweeping.interval import get_critical_value
print([round(get_critical_value(n), 3) for n in (1, 2, 3, 4, 9, 30, 1000)])
table = pd.read_csv("sweep/table.csv").set_index(["cc", "load"])
own = pd.Series(json.load(open(f"{seed}/summary.json"))["fct_p99_us"] for seed in (2, 3, 4))
row = table.loc["hpcc", 0.6]
print(list(table.runs), len(pd.read_csv("sweep/runs.csv")))
print(round(row.fct_p99_us / own.mean(), 9), round(row.fct_p99_us_ci95 / own.sem(), 3))
)"),
              "[12.706, 4.303, 3.182, 2.776, 2.262, 2.042, 1.962]\n[3, 3, 3, 3] 12\n1.0 4.303\n");
}

TEST_F(Sweep, NeverReplacesAnInput)
{
    m_folder.Write("runs.csv", "1 0 3 1000 0\n");
    const CommandResult run =
        m_folder.Run(GetToolCommand("sweep") + "--sim='" + GetProgramPath("rdma-sim") +
                     "' --out=. -- --workload=file:runs.csv");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, testing::HasSubstr("runs.csv is an input"));
    EXPECT_EQ(m_folder.Read("runs.csv"), "1 0 3 1000 0\n");
}

TEST_F(Sweep, ResumesAfterAnInterruption)
{
    // The first time that seed 2 starts, the sweep gets a signal while it is running.
    const std::string script = "#!/bin/sh\necho $3 >>started\n"
                               "if [ $3 = --seed=2 ] && mkdir once; then\n"
                               "  kill -TERM $PPID; exec sleep 60\nfi\nexec '" +
                               GetProgramPath("rdma-sim") + "' \"$@\"\n";
    std::filesystem::permissions(m_folder.Write("sim", script), std::filesystem::perms::owner_all);
    const std::string command = GetCommand("./sim") + "--seeds=3 --jobs=1 -- " +
                                "--topology=star:hosts=3 --workload=incast:size=1KB";
    EXPECT_EQ(m_folder.Run(command).status, 130);
    EXPECT_THAT(m_folder.Read("sweep/table.csv"), HasSubstr("\n1,0,2,"));
    EXPECT_EQ(m_folder.Run(command).status, 0);
    EXPECT_THAT(m_folder.Read("sweep/table.csv"), HasSubstr("\n3,0,0,"));
    EXPECT_EQ(m_folder.Read("started"), "--seed=1\n--seed=2\n--seed=2\n--seed=3\n");

    m_folder.Write("sim", script + "# rebuilt\n");
    EXPECT_THAT(m_folder.Run(command).err, HasSubstr("3 of 3 runs to do"));
}

TEST_F(Sweep, NeverReusesARunOfOtherInput)
{
    const std::string options = " -- --topology=star:hosts=3 '--workload=file:{file}'";
    m_folder.Write("=a b", "1\n0 1 3 100 5000 0\n");
    RunSweep("--seeds=1 --vary file '=a b'" + options);
    EXPECT_THAT(m_folder.Read("sweep/table.csv"), HasSubstr("\n'=a b,1,0,0,"));
    EXPECT_THAT(RunSweep("--seeds=2 --vary file '=a b'" + options), HasSubstr("1 of 2 runs to do"));

    m_folder.Write("=a b", "1\n0 1 3 100 77777 0\n");
    EXPECT_THAT(RunSweep("--seeds=2 --vary file '=a b'" + options), HasSubstr("2 of 2 runs to do"));
    EXPECT_THAT(m_folder.Read("sweep/table.csv"), HasSubstr(",77777.0,0.0,"));
    EXPECT_THAT(RunSweep("--vary file '=a b'" + options + " --cc=none", 2),
                HasSubstr("holds runs with other options"));
}

TEST_F(Sweep, StopsIfTheSimulatorOrAnInputChangesMeanwhile)
{
    for (const std::string file : {"sim", "flows"})
    {
        const std::string script = "#!/bin/sh\n'" + GetProgramPath("rdma-sim") +
                                   "' \"$@\"\n[ $2 != --seed=2 ] || echo >>" + file + "\n";
        std::filesystem::permissions(m_folder.Write("sim", script),
                                     std::filesystem::perms::owner_all);
        m_folder.Write("flows", "0 1 3 5000 0\n");
        const CommandResult run =
            m_folder.Run(GetCommand("./sim") + "--seeds=3 --jobs=1 -- --workload=file:flows");
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr(file + " has changed during the sweep"));
        EXPECT_FALSE(Exists("sweep/table.csv"));
    }
}

TEST_F(Sweep, ShowsFailedRunsAndUnfinishedFlows)
{
    const std::string errors = RunSweep("--seeds=2 --vary cc hpc hpcc -- --stop=5us", 2);
    EXPECT_THAT(errors, HasSubstr("cc=hpc/seed=1 FAILED with status 2: rdma-sim"));
    EXPECT_THAT(errors, HasSubstr("2 of 4 runs left flows unfinished"));
    const std::string table = m_folder.Read("sweep/table.csv");
    EXPECT_THAT(table, testing::StartsWith("cc,runs,runs_failed,runs_missing,flows_unfinished,"));
    EXPECT_THAT(table, HasSubstr("\nhpc,0,2,0,,"));
    EXPECT_THAT(table, HasSubstr("\nhpcc,2,0,0,16.0,"));
}

TEST_F(Sweep, RefusesAGridThatWouldMislead)
{
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"--vary laod 1 2 -- --workload=poisson:load={load}", "{load} has no values"},
             {"--vary cc none hpcc -- --cc=dctcp", "--cc is given twice"},
             {"--vary cc none none", "each of its values, once"},
             {"-- --seed=3", "give it --seeds"},
             {"--seeds=1000000000", "at most 100,000"},
             {"--cc=none", "go after --"}})
    {
        EXPECT_THAT(RunSweep(arguments, 2), HasSubstr(cause));
    }
    EXPECT_FALSE(Exists("sweep"));
}

} // namespace

} // namespace ns3::rdma
