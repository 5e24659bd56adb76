// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-tool-test.h"

namespace ns3::rdma
{

namespace
{

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class Reproduce : public ToolTest
{
  protected:
    CommandResult Run(const std::string& arguments) const
    {
        return m_folder.Run(GetToolCommand("reproduce") + "--out=out --sim='" +
                            GetProgramPath("rdma-sim") + "' " + arguments);
    }

    /// Run a study at its small size, which must give the files that the manual has of it.
    void RunQuickly(const std::string& study)
    {
        const CommandResult result = Run(study + " --quick");
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_THAT(result.err, testing::Not(HasSubstr("Warning")));
        m_manual = GetSourcePath("doc/generated/" + study);
        EXPECT_EQ(m_folder.Run("ls out | grep -vx runs").out,
                  m_folder.Run("ls '" + m_manual + "'").out);
    }

    /// The manual must not fall behind the programs. `utils/reproduce STUDY --manual` renews it.
    void ExpectRowsInManual(const std::string& table) const
    {
        const CommandResult missing =
            m_folder.Run("grep -vxFf '" + m_manual + "/" + table + "' out/" + table);
        EXPECT_EQ(missing.status, 1) << table << " in the manual lacks\n" << missing.out;
    }

    std::string m_manual;
};

TEST_F(Reproduce, Endpoints)
{
    RunQuickly("endpoints");
    EXPECT_THAT(m_folder.Read("out/schemes.txt"), ContainsRegex("``dupack`` +0 +1.00 +[0-9]+ KB"));
    // The bystander of one paused stream gets as many turns as it: 10.8 Gb/s of the other 89.2.
    EXPECT_THAT(m_folder.Read("out/bystander.txt"), ContainsRegex("``pfc`` +1 +12% +100%"));
    ExpectRowsInManual("bound-cases.csv");
}

TEST_F(Reproduce, Guidance)
{
    if (!std::filesystem::exists(GetProgramPath("rdma-eval")))
    {
        GTEST_SKIP() << "it needs libtorch";
    }
    RunQuickly("guidance");
    EXPECT_EQ(RunPython(R"(
runs = pd.read_csv("out/runs/suite/1/evaluation.csv").set_index("guide").fct_mean_us
row, mean = pd.read_csv("out/suite.csv").fct_mean_us_rdi_over_fair
print(round(row / (runs.rdi / runs.fair), 5), row == mean)
)"),
              "1.0 True\n");

    const CommandResult suite =
        m_folder.Run(GetToolCommand("guidance-suite") + "--only=incast-32 --seeds=1 --program='" +
                     GetProgramPath("rdma-eval") + "'");
    EXPECT_THAT(suite.out, ContainsRegex("incast-32 +dcqcn .*geometric mean")) << suite.err;
}

TEST_F(Reproduce, Wormhole)
{
    RunQuickly("wormhole");
    EXPECT_THAT(m_folder.Read("out/latency.pdf"), StartsWith("%PDF"));
    ExpectRowsInManual("booksim.csv");
}

TEST_F(Reproduce, BinomialGraph)
{
    RunQuickly("binomial-graph");
    // With c = 6 bits, the degree is 2c - 1, the diameter c / 2, and a broadcast takes c steps.
    EXPECT_THAT(m_folder.Read("out/properties.txt"),
                ContainsRegex("``bmg:n=64`` +64 +11 +3 +2.143 +33 [^\n]* 11 +6\n"));
    // Four broadcasts, each to the 7 - 4 others that are left.
    EXPECT_THAT(m_folder.Read("out/broadcasts.csv"), HasSubstr("\n4,12,12,"));
    ExpectRowsInManual("properties.csv");
}

TEST_F(Reproduce, FatCube)
{
    RunQuickly("fat-cube");
    // With m = 2 and f = k = 1: log2 P steps, P - 1 twice, and P m / 2f.
    EXPECT_THAT(m_folder.Read("out/eight.txt"),
                ContainsRegex("\n2 +2 +1 +1 +4 +4 +64 +3 +7 +7 +8 +0"));
    ExpectRowsInManual("eight.csv");
    ExpectRowsInManual("misses.csv");
}

TEST_F(Reproduce, KeepsARunUntilItsInputChanges)
{
    m_folder.Write("flows.txt", "0 1 3 1000 0\n");
    EXPECT_EQ(RunPython("sim = '" + GetProgramPath("rdma-sim") + "'" + R"(
from pathlib import Path
from reproducing.runner import Runner
runner = Runner(Path("runs"), 1, lambda name: Path(sim))
def run():
    result = runner.run_one("part", "rdma-sim", ["--topology=star:hosts=2", "--workload=file:flows.txt"])
    return result.read_csv("flows.csv")[0]["bytes"], (result.folder / "flows.csv").stat().st_mtime_ns
first, again = run(), run()
Path("flows.txt").write_text("0 1 3 20000 0\n")
print(first[0], again == first, run()[0])
)"),
              "1000 True 20000\n");
}

TEST_F(Reproduce, RefusesMistakes)
{
    EXPECT_THAT(Run("fatcube").err, HasSubstr("did you mean 'fat-cube'?"));
    EXPECT_THAT(Run("wormhole --quik").err, HasSubstr("did you mean '--quick'?"));
    EXPECT_EQ(Run("wormhole --quick --manual").status, 2);
    EXPECT_FALSE(Exists("out"));
}

} // namespace

} // namespace ns3::rdma
