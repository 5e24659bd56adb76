// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-tool-test.h"

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Report : public ToolTest
{
  protected:
    void Simulate(const std::string& arguments) const
    {
        const CommandResult result = m_folder.RunProgram("rdma-sim", arguments);
        EXPECT_EQ(result.status, 0) << result.err;
    }

    CommandResult RunReport(const std::string& arguments) const
    {
        return m_folder.Run(GetToolCommand("report") + "--topo='" + GetProgramPath("rdma-topo") +
                            "' " + arguments);
    }

    /// @return the page
    std::string MakeReport(const std::string& arguments) const
    {
        const CommandResult result = RunReport(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_THAT(result.err, Not(HasSubstr("Warning")));
        return m_folder.Read("report/report.html");
    }
};

TEST_F(Report, DrawsEveryFigureAndAgreesWithTheSimulator)
{
    Simulate("--topology=star:hosts=5 --workload=incast:size=200KB,repeat=30,start=2ms --cc=none "
             "--ns3::rdma::Switch::BufferSize=1MB --series=all --interval=7us --out=run");
    m_folder.Write("policy/curve.csv",
                   "iteration,transitions,reward,fct_over_fair\n1,10,-0.5,\n2,20,0.1,0.9\n");
    const std::string page = MakeReport("run policy");
    for (const std::string name : {"slowdown",
                                   "fct",
                                   "queues",
                                   "queues-1",
                                   "rates",
                                   "rates-1",
                                   "pauses-1",
                                   "load",
                                   "topology-1",
                                   "learning"})
    {
        EXPECT_THAT(page, HasSubstr("alt=\"" + name + "\" src=\"data:image/svg+xml"));
        const std::string figure = m_folder.Read("report/" + name + ".pdf");
        EXPECT_THAT(figure, StartsWith("%PDF"));
        EXPECT_EQ(figure.find("/Type3"), std::string::npos);
    }
    EXPECT_THAT(page, Not(HasSubstr("class=warning")));
    EXPECT_THAT(m_folder.Read("report/table-settings.csv"), HasSubstr("\ncc,none,\n"));

    // A flow has 196 frames with 82 bytes of framing each, and one RETH. A byte takes 0.08 ns.
    EXPECT_EQ(RunPython(R"(
summary = json.load(open("run/summary.json"))
bin, = pd.read_csv("report/table-slowdown.csv").to_dict("records")
print(bin["flows"], [abs(bin[k] - summary[k]) < 1e-6 for k in bin if k.startswith("slowdown")])
paused = pd.read_csv("report/table-pauses-1.csv")
print(sorted(paused.node), abs(paused.paused_us.sum() - summary["pause_time_us"]) < 1e-3)
top = pd.read_csv("report/table-load.csv").iloc[0]
busy_ns = top.utilization * (summary["simulated_us"] - 2000) * 1000
print(top.node, top.peer, abs(busy_ns / (120 * (200000 + 196 * 82 + 16) * 0.08) - 1) < 1e-5)
)"),
              "120 [True, True, True]\n[1, 2, 3, 4] True\n5 0 True\n");
}

TEST_F(Report, ShowsUnfinishedFlowsAndNamesTheMissingOptions)
{
    Simulate("--topology=star:hosts=3 --workload=incast:size=1KB+incast:size=9MB --stop=50us "
             "--out=cut");
    // The signal comes once it has a handler.
    m_folder.Run("'" + GetProgramPath("rdma-sim") +
                 "' --workload=incast:size=1000GB --out=none & until grep -qs 'SigCgt:.*4...$' "
                 "/proc/$!/status; do sleep 0.05; done; kill $!; wait $!");
    const std::string page = MakeReport("cut none --format=svg");
    EXPECT_THAT(page, HasSubstr("<p class=warning>cut: 2 of 4 flows did not finish (2 stopped)"));
    EXPECT_THAT(page, HasSubstr("<p class=warning>none: the run was interrupted"));
    EXPECT_THAT(page, HasSubstr("<p class=warning>none: no flow completed"));
    for (const std::string series : {"queues", "rates", "pauses", "links"})
    {
        EXPECT_THAT(page, HasSubstr("Add --series=" + series));
    }
    for (const std::string name : {"report/slowdown.svg", "report/fct.svg"})
    {
        EXPECT_THAT(m_folder.Read(name), HasSubstr("cut (2 of 4 flows unfinished)"));
        EXPECT_THAT(m_folder.Read(name), HasSubstr("none (partial run, 16 of 16 flows"));
    }
    EXPECT_THAT(m_folder.Read("report/table-slowdown.csv"),
                HasSubstr("\ncut,9000000,9000000,9000000,2,2,,,\n"));

    m_folder.Write("report/mine.svg", "");
    MakeReport("none");
    EXPECT_FALSE(Exists("report/fct.svg"));
    EXPECT_TRUE(Exists("report/mine.svg"));
}

TEST_F(Report, KeepsNamesAsTextAndSaysWhyATopologyIsNotWhole)
{
    m_folder.Write("<i>.txt", "4 1 3\n3\n0 3 100Gbps 1us 0\n1 3 100Gbps 1us 0\n2 3 100Gbps 1us 0");
    Simulate("'--topology=file:<i>.txt' --workload=incast:senders=1 --series=links --stop=30us "
             "'--out==<script>$\\x$ é'");
    Simulate("--topology=hypercube:n=10 --workload=incast:senders=1 --series=links --stop=30us "
             "--out=_large");
    m_folder.Run("rm '<i>.txt'");
    const std::string page = MakeReport("=* _large --format=svg '--title=<u>'");
    for (const std::string markup : {"<script", "<i>", "<u>"})
    {
        EXPECT_EQ(page.find(markup), std::string::npos) << markup;
    }
    EXPECT_THAT(page, HasSubstr("=&lt;script&gt;$\\x$ é: idle links are not drawn"));
    EXPECT_THAT(page, HasSubstr("_large: the topology is left out, as 6,144 links are too many"));
    EXPECT_TRUE(Exists("report/topology-1.svg"));
    EXPECT_THAT(m_folder.Read("report/load.svg"), HasSubstr("_large"));
    EXPECT_THAT(m_folder.Read("report/table-scenario.csv"),
                StartsWith("setting,'=<script>$\\x$ é,_large\n"));
}

TEST_F(Report, CurvesKeepTheirMeaningWhileTheFabricIsStill)
{
    Simulate("--topology=star:hosts=2 --workload=incast:size=2MB --cc=none --series=queues,rates "
             "--endpoint=pfc:drain=100Gbps/0Gbps@20us/100Gbps@2ms --interval=1us --out=run");
    EXPECT_EQ(RunPython(R"(
import numpy as np, pathlib
from reporting import results, series
run = results.open_folder(pathlib.Path("run"), "run", 1)
queue, _ = series.trace_queues(run, None)
stalled = queue.values[(queue.edges_ns[1:] > 5e5) & (queue.edges_ns[1:] < 1.9e6)]
rows = pd.read_csv("run/queues.csv")
print(rows.time_ns.between(5e5, 1.9e6).sum() < len(stalled), stalled.min() == stalled.max() > 100)
goodput, _ = series.trace_rates(run, None)
print(round(goodput.values @ np.diff(goodput.edges_ns) / 8))
)"),
              "True True\n2000000\n");
}

TEST_F(Report, RefusesAFolderThatIsNotWhole)
{
    Simulate("--topology=star:hosts=3 --workload=incast:size=1KB --out=run");
    m_folder.Run("sed -i '$d' run/flows.csv");
    const CommandResult result = RunReport("run");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("run/flows.csv has 1 flows with 1 completed, but"));

    m_folder.Run("rm run/summary.json");
    EXPECT_THAT(RunReport("run").err, HasSubstr("still going, or was killed"));
    EXPECT_FALSE(Exists("report"));
}

} // namespace

} // namespace ns3::rdma
