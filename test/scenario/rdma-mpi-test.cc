// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-mpi-session.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-time-series.h"
#include "ns3/simulator.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

#ifdef NS3_MPI

class Mpi : public testing::Test
{
  protected:
    CommandResult RunOn(int ranks, const std::string& program, const std::string& arguments) const
    {
        return m_folder.Run(
            "env -u GTEST_TOTAL_SHARDS -u GTEST_SHARD_INDEX OMPI_MCA_rmaps_base_oversubscribe=1 "
            "OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 "
            "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 timeout 300 mpiexec -n " +
            std::to_string(ranks) + " '" + program + "' " + arguments);
    }

    /// Run a test of the suite MpiRank in this executable.
    CommandResult RunRanks(const std::string& test) const
    {
        return RunOn(
            2,
            std::filesystem::read_symlink("/proc/self/exe"),
            "--gtest_color=no --gtest_also_run_disabled_tests --gtest_filter=MpiRank.DISABLED_" +
                test);
    }

    /// @return a folder's files by name, without what depends on the machine
    std::map<std::string, std::string> ReadResults(const std::string& out) const
    {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::directory_iterator(m_folder.GetPath(out)))
        {
            files[entry.path().filename()] = m_folder.Read(out / entry.path().filename());
        }
        auto summary = nlohmann::json::parse(files.at("summary.json"));
        summary.erase("wall_s");
        summary.erase("threaded_s");
        summary.erase("peak_memory_bytes");
        files["summary.json"] = summary.dump();
        return files;
    }

    /// Expect the same files and status as from one process. @return the summary
    nlohmann::json ExpectSameOn(std::initializer_list<int> rankCounts,
                                const std::string& arguments,
                                const std::string& program = "rdma-sim") const
    {
        const CommandResult alone = m_folder.RunProgram(program, arguments + " --out=alone");
        const auto expected = ReadResults("alone");
        for (const int ranks : rankCounts)
        {
            const CommandResult run =
                RunOn(ranks, GetProgramPath(program), arguments + " --out=merged");
            EXPECT_EQ(run.status, alone.status) << run.err;
            EXPECT_THAT(run.out, HasSubstr("the largest of " + std::to_string(ranks) + " ranks"));
            auto merged = ReadResults("merged");
            EXPECT_EQ(merged.size(), expected.size());
            for (const auto& [name, bytes] : expected)
            {
                EXPECT_TRUE(merged[name] == bytes) << name << " differs on " << ranks << " ranks";
            }
        }
        return nlohmann::json::parse(expected.at("summary.json"));
    }

    TemporaryFolder m_folder;
};

TEST_F(Mpi, LossesPausesSeriesAndCapturesAreThoseOfOneProcess)
{
    const auto summary = ExpectSameOn(
        {2, 3},
        "--topology=leafspine:leaves=3,hosts=3,spines=2,loss=0.0005 "
        "--workload=poisson:cdf=hadoop,load=0.6,time=100us+incast:senders=8,size=300KB "
        "--ns3::rdma::Switch::BufferSize=1MB --series --pcap=0,8,12");
    EXPECT_GT(summary["pause_frames"], 0);
    EXPECT_GT(summary["retransmissions"], 0);
}

TEST_F(Mpi, CollectivesWithTelemetryAreThoseOfOneProcess)
{
    const auto summary = ExpectSameOn(
        {2, 3},
        "--topology=fattree:k=4 --cc=hpcc --series --interval=3us "
        "--workload=allreduce:size=200KB,repeat=2+poisson:cdf=hadoop,load=0.2,time=50us");
    EXPECT_EQ(summary["collectives"][0]["repetitions_completed"], 2);
}

TEST_F(Mpi, ASampleAtTheStartOfAJobOnShortLinksIsKept)
{
    m_folder.Write("t.txt",
                   "6 2 5\n4 5\n0 4 100Gbps 25ns 0\n1 4 100Gbps 25ns 0\n2 5 100Gbps 25ns 0\n3 5 "
                   "100Gbps 25ns 0\n4 5 100Gbps 3us 0\n");
    ExpectSameOn(
        {2},
        "--topology=file:t.txt --workload=broadcast:size=50KB,start=10us --series --interval=1us");
    EXPECT_THAT(m_folder.Read("merged/rates.csv"), HasSubstr("\n10000,0,"));
}

TEST_F(Mpi, FailuresGuidanceSlowTargetsAndThreadsChangeNothing)
{
    const auto summary = ExpectSameOn(
        {2},
        "--topology=fattree:k=4 --workload=permutation:size=300KB --routing=spray --guide=fair "
        "--fail=link:a=16,b=24,at=5us,until=150us --endpoint=dupack:drain=20Gbps --threads=2");
    EXPECT_GT(summary["link_losses"], 0);
    EXPECT_GT(summary["duplicate_acks"], 0);
}

TEST_F(Mpi, ADeadlockAcrossRanksIsFoundAndNamed)
{
    m_folder.Write(
        "ring.txt",
        "5\n0 2 3 100 2e7 0\n1 3 3 100 2e7 0\n2 4 3 100 2e7 0\n3 0 3 100 2e7 0\n4 1 3 100 2e7 0\n");
    const auto summary = ExpectSameOn({3},
                                      "--topology=torus:k=5,n=1 --routing=ecmp --cc=none "
                                      "--workload=file:ring.txt --series=all");
    EXPECT_EQ(summary["flows_by_status"]["deadlock"], 5);
}

TEST_F(Mpi, TheHpccSimulatorsFilesAreThoseOfOneProcess)
{
    m_folder.Write(
        "c.txt",
        "CC_MODE 0\nHAS_WIN 0\nBUFFER_SIZE 1\nFCT_OUTPUT_FILE fct.txt\nPFC_OUTPUT_FILE pfc.txt\n"
        "QLEN_MON_FILE qlen.txt\nQLEN_MON_START 0\nQLEN_MON_END 100000\nSIMULATOR_STOP_TIME "
        "0.00015\n");
    const auto summary =
        ExpectSameOn({3},
                     "--hpccConfig=c.txt --topology=leafspine:leaves=3,hosts=3,spines=2 "
                     "--workload=incast:senders=8,size=400KB+permutation:size=10KB");
    EXPECT_GT(summary["flows_by_status"]["stopped"], 0);
    for (const std::string name : {"fct.txt", "pfc.txt", "qlen.txt"})
    {
        EXPECT_GT(m_folder.Read("merged/" + name).size(), 100) << name;
    }
}

TEST_F(Mpi, VerbsPostedFromCompletionsAreThoseOfOneProcess)
{
    EXPECT_GT(ExpectSameOn({2}, "--stop=60us", "rdma-verbs")["acknowledged_bytes"], 32 * 16384);
}

TEST_F(Mpi, AScriptOnTheHelpersPrintsTheSame)
{
    const CommandResult run = RunOn(3, GetProgramPath("rdma-incast"), "");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, m_folder.RunProgram("rdma-incast", "").out);
}

TEST_F(Mpi, ARefusalIsGivenOnceWithItsCause)
{
    m_folder.Write("file", "");
    for (const auto& [program, arguments, cause] :
         {std::tuple{"rdma-sim", "--eager", "the eager mode cannot be distributed"},
          {"rdma-tcp", "", "traffic of other protocols cannot be distributed"},
          {"rdma-topo", "--topology=star:hosts=2", "this program cannot be distributed"},
          {"rdma-sim", "--out=file/below", "cannot write"}})
    {
        const CommandResult run = RunOn(2, GetProgramPath(program), arguments);
        EXPECT_EQ(run.status, 2) << program << ' ' << arguments;
        EXPECT_THAT(run.err, HasSubstr(cause));
        EXPECT_EQ(run.err.find(cause), run.err.rfind(cause));
    }
}

TEST_F(Mpi, ASignalToOneRankStopsAllWithPartialResults)
{
    m_folder.Write("rank.sh",
                   "'" + GetProgramPath("rdma-sim") +
                       "' --workload=incast:senders=16,size=1000GB --out=out &\n"
                       "until grep -qs 'SigCgt:.*4...$' /proc/$!/status; do sleep 0.05; done\n"
                       "[ $OMPI_COMM_WORLD_RANK = 0 ] || kill $!\nwait $!\n");
    EXPECT_EQ(RunOn(2, "sh", "rank.sh").status, 130);
    const auto summary = nlohmann::json::parse(m_folder.Read("out/summary.json"));
    EXPECT_EQ(summary["partial"], true);
    EXPECT_EQ(summary["flows"], 16);
}

TEST_F(Mpi, EachRankHoldsItsOwnPortsAndSeesAll)
{
    const CommandResult run = RunRanks("HoldsItsOwnPortsAndSeesAll");
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_THAT(run.out, HasSubstr("PASSED  ] 1 test"));
}

TEST_F(Mpi, RanksThatMakeDifferentCallsAreStopped)
{
    const CommandResult run = RunRanks("IsStoppedWhenOutOfStep");
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_THAT(run.out, HasSubstr("PASSED  ] 1 test"));
}

TEST_F(Mpi, PausesFromMidRunAreKnownToAllRanks)
{
    const CommandResult run = RunRanks("KnowsThePausesUnderWay");
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_THAT(run.out, HasSubstr("PASSED  ] 1 test"));
}

// The tests above run these under mpiexec.

TEST(MpiRank, DISABLED_HoldsItsOwnPortsAndSeesAll)
{
    MpiSession::Start();
    const Ptr<Fabric> fabric = FabricHelper().Install("fattree:k=4,rate=400Gbps");
    size_t ports = 0;
    for (const auto& station : fabric->GetStations())
    {
        ports += station->GetPorts().size();
    }
    EXPECT_EQ(ports, 48); // Half of the ends of 48 links.
    EXPECT_EQ(fabric->GetNode(0)->GetSystemId(), 0);
    EXPECT_EQ(fabric->GetNode(15)->GetSystemId(), 1);

    const Nic::Ends ends = fabric->GetNic(15)->Connect(fabric->GetNic(0));
    ends.local->PostWrite(1024);
    Simulator::Run();
    const std::vector<Completion> completions = ends.local->Poll();
    ASSERT_EQ(completions.size(), 1);
    // 1,122 bytes out and 86 back, over six links at 20 ps a byte.
    EXPECT_EQ(completions[0].time, 6 * ((1122 + 86) * 20 + 2 * MICROSECOND));
    EXPECT_EQ(ends.remote->GetReceivedBytes(), 1024);
    EXPECT_EQ(fabric->GetDevice(15, 0)->GetSentBytes(), 1122);
    EXPECT_EQ(fabric->GetCounters().packetHops, 12);
    EXPECT_REFUSED(fabric->GetDevice(0, 0)->TraceConnectWithoutContext(
                       "PhyTxBegin",
                       Callback<void, Ptr<const Packet>>([](Ptr<const Packet>) {})),
                   "a trace sink on a FabricNetDevice cannot be distributed");
    Simulator::Destroy();
}

TEST(MpiRank, DISABLED_KnowsThePausesUnderWay)
{
    MpiSession::Start();
    FabricHelper helper;
    helper.SetCongestionControl("none");
    const Ptr<Fabric> fabric = helper.Install("star:hosts=9");
    for (NodeId host = 1; host < 9; ++host)
    {
        fabric->GetNic(host)->Connect(fabric->GetNic(0)).local->PostWrite(4000000);
    }
    Simulator::Stop(MilliSeconds(1));
    Simulator::Run();
    // In a script all ranks write to one path, so each must write the same.
    const TemporaryFolder folder;
    TimeSeries series(fabric, MICROSECOND);
    series.EnablePauses(folder.GetPath("pauses.csv"));
    Simulator::Run();
    series.Close();
    EXPECT_THAT(folder.Read("pauses.csv"), HasSubstr(",0,3,1000000,"));
    Simulator::Destroy();
}

TEST(MpiRank, DISABLED_IsStoppedWhenOutOfStep)
{
    MpiSession::Start();
    const Ptr<Fabric> fabric = FabricHelper().Install("star:hosts=4");
    fabric->GetNic(Ranks::IsFirst() ? 1 : 2)->Connect(fabric->GetNic(0)).local->PostWrite(1);
    EXPECT_REFUSED(Simulator::Run(), "out of step");
    Simulator::Destroy();
}

#else

TEST(Mpi, SeveralRanksAreRefusedByABuildWithoutIt)
{
    const CommandResult run =
        TemporaryFolder().Run("OMPI_COMM_WORLD_SIZE=2 '" + GetProgramPath("rdma-sim") + "'");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("built without MPI"));
}

#endif

} // namespace

} // namespace ns3::rdma
