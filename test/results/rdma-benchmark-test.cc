// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

namespace ns3::rdma
{

namespace
{

using testing::ContainsRegex;
using testing::HasSubstr;

/// utils/benchmark on scripts that stand in for the simulators.
class Benchmark : public testing::Test
{
  protected:
    void SetUp() override
    {
        WriteSim(2);
        WriteTopology("");
        m_folder.Write("mix/flows", "2\n0 8 3 100 5000 2\n1 15 3 100 7000 2.0\nprose");
        m_folder.Write("mix/fct", "an\nold run\n");
        m_folder.Write("mix/conf",
                       "TOPOLOGY_FILE mix/topology\nFLOW_FILE mix/flows\n"
                       "FCT_OUTPUT_FILE mix/fct\nCC_MODE 0\nHAS_WIN 0\n");
    }

    void WriteProgram(const std::string& name, const std::string& script) const
    {
        std::filesystem::permissions(m_folder.Write(name, "#!/bin/sh\n" + script),
                                     std::filesystem::perms::owner_all);
    }

    void WriteSim(int completed) const
    {
        WriteProgram("sim",
                     "sleep 0.02; mkdir benchmark-out\n"
                     R"(echo '{"flows": 2, "packet_hops": 1000, "flows_completed": )" +
                         std::to_string(completed) + "}' >benchmark-out/summary.json");
    }

    /// A fat tree of 16 hosts, in which host h is in rack h % 8, and rack r in pod r % 4.
    void WriteTopology(const std::string& extraLink) const
    {
        std::ostringstream text;
        text << "36 20 " << 48 + !extraLink.empty() << "\n";
        for (int node = 16; node < 36; ++node)
        {
            text << node << " ";
        }
        for (int i = 0; i < 16; ++i)
        {
            const char* link = " 100Gbps 0.001ms 0\n";
            text << i << " " << 16 + i % 8 << link;
            text << 16 + i % 8 << " " << 24 + i % 4 * 2 + i / 8 << link;
            text << 24 + i / 2 << " " << 32 + i % 4 << link;
        }
        m_folder.Write("mix/topology", text.str() + extraLink);
    }

    CommandResult RunBenchmark(const std::string& arguments) const
    {
        return m_folder.Run("'" + GetSourcePath("utils/benchmark") + "' --sim=./sim " + arguments);
    }

    TemporaryFolder m_folder;
};

TEST_F(Benchmark, ReportsTheBestRunPerPacketHop)
{
    ASSERT_EQ(RunBenchmark("dcqcn --runs=2 --json=report").status, 0);
    m_folder.Write("read.py",
                   "import json\n"
                   "row, = json.load(open('report'))['rows']\n"
                   "best = min(run['wall_s'] for run in row['runs'])\n"
                   "print(len(row['runs']), best > 0.02, round(row['ns_per_packet_hop'] / best))");
    EXPECT_EQ(m_folder.Run("/usr/bin/python3 read.py").out, "2 True 1000000\n");
}

TEST_F(Benchmark, ChargesACaseAgainstThePlainOne)
{
    const CommandResult result = RunBenchmark("hpcc pcap dcqcn --runs=1 --json=report");
    ASSERT_EQ(result.status, 0) << result.out << result.err;
    // All have the same hops, and two messages.
    m_folder.Write("read.py",
                   "import json\n"
                   "plain, case, pcap = json.load(open('report'))['rows']\n"
                   "budget = case['time_s'] / case['budget_share']\n"
                   "print(round(1e6 * (budget - 2 * plain['time_s'])), pcap['budget_share'])");
    EXPECT_EQ(m_folder.Run("/usr/bin/python3 read.py").out, "4 None\n");
}

TEST_F(Benchmark, GivesPeersTheSameFlows)
{
    WriteProgram("hpcc", "test -f \"$1\" && printf 'a\\nb\\n' >mix/fct");
    WriteProgram("htsim",
                 "cp flows.cm '" + m_folder.GetPath() +
                     "'; echo Flow a 1 finished at 5; echo Flow b 2 finished at 6");
    const CommandResult result = RunBenchmark("mix/conf --runs=1 --hpcc=./hpcc --htsim=./htsim");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_THAT(result.out, ContainsRegex("hpcc [^\n]*x +[0-9.]+x\n.*htsim .*x +[0-9.]+x\n"));
    EXPECT_EQ(m_folder.Read("flows.cm"),
              "Nodes 16\nConnections 2\n0->1 start 0 size 5000\n4->15 start 0 size 7000\n");
    EXPECT_EQ(m_folder.Read("mix/fct"), "an\nold run\n");

    WriteTopology("32 33 100Gbps 1us 0\n");
    EXPECT_THAT(RunBenchmark("mix/conf --runs=1 --htsim=./htsim").out,
                HasSubstr("skipped: the topology is not a standard fat tree"));
}

TEST_F(Benchmark, TimesNoRunThatLeftFlowsUnfinished)
{
    WriteSim(1);
    WriteProgram("hpcc", "touch mix/fct");
    WriteProgram("htsim", "echo Flow a 1 finished at 5; echo Flow a 1 finished at 6");
    const CommandResult result = RunBenchmark("mix/conf --hpcc=./hpcc --htsim=./htsim");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, ContainsRegex("rdma-sim +FAILED: finished 1 of 2 flows"));
    EXPECT_THAT(result.out, ContainsRegex("hpcc +FAILED: finished 0 of 2 flows"));
    EXPECT_THAT(result.out, ContainsRegex("htsim +FAILED: finished 1 of 2 flows"));
}

} // namespace

} // namespace ns3::rdma
