// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program-checks.h"

#include "ns3/rdma-scenario.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

const std::string LOADED = "--topology=leafspine:leaves=2,hosts=4,spines=2,loss=0.0001 "
                           "--workload=poisson:cdf=hadoop,load=0.6,time=300us+incast:senders=6,"
                           "size=500KB --ns3::rdma::Switch::BufferSize=2MB ";

/// On a ring of five, these deadlock under ecmp.
const std::string RING_FLOWS = "5\n0 2 3 100 20000000 0\n1 3 3 100 20000000 0\n2 4 3 100 20000000 "
                               "0\n3 0 3 100 20000000 0\n4 1 3 100 20000000 0\n";

class SimProgram : public testing::Test
{
  protected:
    CommandResult Run(const std::string& arguments) const
    {
        return m_folder.RunProgram("rdma-sim", arguments);
    }

    nlohmann::json ReadSummary(const std::string& out) const
    {
        return nlohmann::json::parse(m_folder.Read(out + "/summary.json"));
    }

    std::vector<CellsByHeading> ReadCsv(const std::string& name) const
    {
        return ParseCsvRows(m_folder.Read(name));
    }

    TemporaryFolder m_folder;
};

TEST_F(SimProgram, WritesALoneFlowToThePicosecond)
{
    const CommandResult run = Run("--topology=star:hosts=2,rate=400Gbps "
                                  "--workload=incast:senders=1,size=1024 --out='my results'");
    ASSERT_EQ(run.status, 0) << run.err;
    // 1,122 bytes out and 86 back, over two links at 20 ps a byte.
    EXPECT_EQ(m_folder.Read("my results/flows.csv"),
              "id,src,dst,bytes,start_ns,fct_ns,ideal_ns,slowdown,retransmissions,status\n0,1,0,"
              "1024,0,4048.32,4048.32,1.000000,0,completed\n");
    const nlohmann::json summary = ReadSummary("my results");
    EXPECT_EQ(summary["packet_hops"], 4);
    EXPECT_EQ(summary["config"]["ns3::rdma::Nic::Mtu"], "1024");
    EXPECT_EQ(summary["config"]["ns3::rdma::Dcqcn::FastRecoveryStages"], "1");
    EXPECT_THAT(run.out, HasSubstr("1 of 1 flows completed"));
}

TEST_F(SimProgram, TheSeedAloneDecidesTheResults)
{
    ASSERT_EQ(Run(LOADED + "--seed=7 --out=plain").status, 0);
    const std::string expected = m_folder.Read("plain/flows.csv");
    EXPECT_GT(ReadSummary("plain")["pause_frames"], 0);
    for (const std::string way :
         {"", "--eager", "--threads=2", "--series --interval=3us", "--pcap=0"})
    {
        ASSERT_EQ(Run(LOADED + "--seed=7 --out=other " + way).status, 0) << way;
        EXPECT_TRUE(m_folder.Read("other/flows.csv") == expected) << way;
    }
    EXPECT_GT(m_folder.Read("other/node-0-port-0.pcap").size(), 3000000);
    EXPECT_FALSE(std::filesystem::exists(m_folder.GetPath("other/rates.csv")));
    ASSERT_EQ(Run(LOADED + "--seed=8 --out=other").status, 0);
    EXPECT_FALSE(m_folder.Read("other/flows.csv") == expected);
}

TEST_F(SimProgram, SimulationsInOneProcessEqualSeparateOnes)
{
    ScenarioOptions options;
    options.topology = "fattree:k=4,loss=0.001";
    options.workload = "poisson:cdf=hadoop,load=0.5,time=100us";
    options.out = m_folder.GetPath("inside");
    for (const std::string seed : {"3", "4", "3"})
    {
        options.seed = seed;
        options.attributes =
            seed == "4" ? AttributeSettings{{"ns3::rdma::Nic::Mtu", "4096"}} : AttributeSettings{};
        Scenario(options).Run();
    }
    ASSERT_EQ(Run("--topology=" + options.topology + " --workload=" + options.workload +
                  " --seed=3 --out=alone")
                  .status,
              0);
    EXPECT_TRUE(m_folder.Read("inside/flows.csv") == m_folder.Read("alone/flows.csv"));
}

TEST_F(SimProgram, TimeSeriesAddUpToTheRun)
{
    ASSERT_EQ(Run("--topology=star:hosts=3 --workload=incast:senders=2,size=1024000,start=2s "
                  "--cc=none --ns3::rdma::Switch::BufferSize=1MB --series=all --out=out")
                  .status,
              0);
    double goodput = 0;
    for (const CellsByHeading& row : ReadCsv("out/rates.csv"))
    {
        goodput += std::stod(row.at("goodput_gbps")) * 10000 / 8;
    }
    EXPECT_NEAR(goodput, 2048000, 1);
    double busy = 0;
    for (const CellsByHeading& row : ReadCsv("out/links.csv"))
    {
        busy += row.at("peer") == "0" ? std::stod(row.at("utilization")) * 10000 : 0;
    }
    EXPECT_NEAR(busy, (2000 * 1106 + 32) * 0.08, 0.1);
    double paused = 0;
    for (const CellsByHeading& row : ReadCsv("out/pauses.csv"))
    {
        paused += std::stod(row.at("end_ns")) - std::stod(row.at("start_ns"));
    }
    EXPECT_GT(paused, 0);
    EXPECT_NEAR(paused / 1000, ReadSummary("out")["pause_time_us"].get<double>(), 1e-3);
    // After 1.09 us, the queue grows at the link's rate.
    const auto queues = ReadCsv("out/queues.csv");
    EXPECT_EQ(queues.at(0).at("time_ns"), "2000010000");
    EXPECT_NEAR(std::stod(queues.at(0).at("queue_bytes")), (10000 - 1090) * 12.5, 1200);
}

TEST_F(SimProgram, TheRatesKeepTheLastBytesOfAFlowThatFails)
{
    for (const std::string workload : {"incast:size=1MB", "broadcast:size=1MB"})
    {
        ASSERT_EQ(Run("--topology=star:hosts=2 --fail=host:node=1,at=50us --series=rates "
                      "--interval=1ms --ns3::rdma::Nic::RetransmitTimeout=20us --out=out "
                      "--workload=" +
                      workload)
                      .status,
                  3);
        double goodput = 0;
        for (const CellsByHeading& row : ReadCsv("out/rates.csv"))
        {
            goodput += std::stod(row.at("goodput_gbps")) * 1000000 / 8;
        }
        EXPECT_GT(goodput, 500000) << workload;
        EXPECT_NEAR(goodput, ReadSummary("out")["acknowledged_bytes"].get<double>(), 1) << workload;
    }
}

TEST_F(SimProgram, AFlowThatIsStoppedJustAfterALossHasNotStalled)
{
    const std::string lossy = "--topology=star:hosts=2 --workload=incast:size=1KB --out=out "
                              "--fail=link:a=1,b=2,at=0us,until=2us";
    ASSERT_EQ(Run(lossy).status, 0);
    EXPECT_EQ(Run(lossy + " --stop=3us").status, 0);
    EXPECT_EQ(ReadSummary("out")["drops"], 1);
    EXPECT_EQ(ReadCsv("out/flows.csv").at(0).at("status"), "stopped");
}

TEST_F(SimProgram, AJobThatOnlyHasDataToDrainNeedsNoRoute)
{
    const std::string job = "--topology=star:hosts=2 --workload=broadcast:size=100KB --out=out "
                            "--fail=host:node=0,at=50us --endpoint=drop:drain=1Gbps";
    ASSERT_EQ(Run(job).status, 0);
    EXPECT_EQ(Run(job + " --stop=100us").status, 0);
    EXPECT_EQ(ReadCsv("out/collectives.csv").at(0).at("status"), "stopped");
    EXPECT_EQ(Run(job + "/0@60us --stop=100us").status, 3);
}

TEST_F(SimProgram, FlowsCutOffByTheStopTimeAreListed)
{
    const CommandResult run = Run("--workload=incast:senders=2,size=1GB+incast:senders=1,size=1KB,"
                                  "start=1s --stop=100us --out=out");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr("2 of 3 flows cut off by the stop time"));
    const auto rows = ReadCsv("out/flows.csv");
    ASSERT_EQ(rows.size(), 3);
    EXPECT_EQ(rows[0].at("status") + rows[0].at("fct_ns"), "stopped");
    EXPECT_EQ(rows[2].at("status"), "not_started");
    EXPECT_EQ(Run("--fail=host:node=1,at=10us,until=50ms --stop=50050us").status, 0);
}

TEST_F(SimProgram, StrictPrioritiesKeepTheirOrderOnEveryLane)
{
    // The two flows share one link, on either side of the ring's dateline.
    for (int first = 0; first < 8; ++first)
    {
        const auto flow = [&](int offset, const std::string& priority) {
            return std::to_string((first + offset) % 8) + " " +
                   std::to_string((first + offset + 2) % 8) + " " + priority + " 1000000 0\n";
        };
        m_folder.Write("pair.txt", flow(0, "3") + flow(1, "4"));
        ASSERT_EQ(Run("--topology=torus:k=8,n=1 --workload=file:pair.txt --cc=none --out=out "
                      "--ns3::rdma::Fabric::StrictPriorities=24")
                      .status,
                  0);
        EXPECT_NEAR(std::stod(ReadCsv("out/flows.csv").at(1).at("slowdown")), 1, 0.01) << first;
    }
}

TEST_F(SimProgram, FlowsThatCanNeverFinishEndWithStatusThree)
{
    m_folder.Write("ring.txt", RING_FLOWS);
    for (const auto& [arguments, status, why] :
         {std::tuple{"--topology=torus:k=5,n=1 --routing=ecmp --cc=none --workload=file:ring.txt",
                     "deadlock",
                     "PFC deadlock at"},
          {"--fail=switch:node=17,at=10us", "unreachable", "left no route"},
          {"--fail=switch:node=17,at=10us --stop=50ms", "unreachable", "left no route"},
          {"--fail=host:node=1,at=10us+host:node=2,at=10us,until=2s --stop=50ms",
           "unreachable",
           "1 of 16 flows can never"},
          {"--topology=star:hosts=2,loss=1 --workload=incast:senders=1,size=1KB",
           "retries_exceeded",
           "retries were used up"}})
    {
        const CommandResult run = Run(std::string(arguments) + " --out=out");
        EXPECT_EQ(run.status, 3) << arguments;
        EXPECT_THAT(run.err, HasSubstr(why));
        EXPECT_EQ(ReadCsv("out/flows.csv").at(0).at("status"), status);
    }
}

TEST_F(SimProgram, ADeadlockThatAFailureHasBrokenDoomsNoFlow)
{
    m_folder.Write("ring.txt", RING_FLOWS);
    const std::string ring = "--topology=torus:k=5,n=1 --routing=ecmp --cc=none --out=out "
                             "--workload=file:ring.txt --stop=6ms";
    ASSERT_EQ(Run(ring).status, 3);
    EXPECT_EQ(ReadSummary("out")["flows_by_status"]["deadlock"], 5);
    const CommandResult run = Run(ring + " --fail=link:a=5,b=6,at=5ms");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr("PFC deadlock at"));
    EXPECT_EQ(ReadSummary("out")["flows_by_status"]["stopped"], 5);
}

TEST_F(SimProgram, RetriesThatRunOutAfterADeadlockIsBrokenAreNotBlamedOnIt)
{
    // The routes never avoid the failed link, which flows 0 and 4 cross.
    m_folder.Write("ring.txt", RING_FLOWS);
    const std::string ring = "--topology=torus:k=5,n=1 --routing=ecmp --cc=none --out=out "
                             "--workload=file:ring.txt --ns3::rdma::Fabric::RerouteDelay=1s "
                             "--ns3::rdma::Nic::RetransmitTimeout=1ms --fail=";
    // The first comes while the search that found the deadlock is resting.
    for (const std::string at : {"1400us", "5ms"})
    {
        EXPECT_THAT(Run(ring + "link:a=5,b=6,at=" + at).err, HasSubstr("PFC deadlock at"));
        EXPECT_EQ(ReadSummary("out")["flows_by_status"]["completed"], 3) << at;
        EXPECT_EQ(ReadSummary("out")["flows_by_status"]["retries_exceeded"], 2) << at;
    }
    Run(ring + "host:node=0,at=5ms,until=5001us");
    EXPECT_EQ(ReadSummary("out")["flows_by_status"]["deadlock"], 5);
}

TEST_F(SimProgram, AFailedFlowIsNotJudgedByWhatHappensJustAfterIt)
{
    // All eight flows give up in a deadlock, in the microsecond before 514 us. That is when a
    // search finds the cycle broken, 4 us after the link fails, or when the routes lose host 0.
    const std::string ring =
        "--topology=torus:k=8,n=1 --routing=ecmp --cc=none --workload=tornado:size=1MB --out=out "
        "--ns3::rdma::Switch::BufferSize=400KB --ns3::rdma::Nic::RetransmitTimeout=500us "
        "--ns3::rdma::Nic::RetryCount=0 ";
    for (const std::string failure :
         {"--fail=link:a=8,b=9,at=510us --ns3::rdma::Fabric::RerouteDelay=1s",
          "--fail=host:node=0,at=514us --ns3::rdma::Fabric::RerouteDelay=0s"})
    {
        for (const std::string series : {"", " --series=queues --interval=200ns"})
        {
            Run(ring + failure + series);
            EXPECT_EQ(ReadSummary("out")["flows_by_status"]["deadlock"], 8) << failure << series;
        }
    }
}

TEST_F(SimProgram, SamplesDoNotLengthenAStalledRun)
{
    const std::string stuck = "--topology=star:hosts=3 --workload=incast:size=10MB --cc=none "
                              "--endpoint=pfc:drain=100Gbps/0@5us ";
    ASSERT_EQ(Run(stuck + "--out=plain").status, 3);
    const double end = ReadSummary("plain")["simulated_us"];
    for (const std::string interval : {"10us", "100ms"})
    {
        ASSERT_EQ(Run(stuck + "--out=out --series=all --interval=" + interval).status, 3);
        EXPECT_EQ(ReadSummary("out")["simulated_us"], end);
        EXPECT_NEAR(std::stod(ReadCsv("out/pauses.csv").back().at("end_ns")), end * 1000, 0.001);
    }
    Run(stuck + "--out=out --series=all --stop=5ms");
    EXPECT_EQ(ReadSummary("out")["simulated_us"], 5000);
}

TEST_F(SimProgram, NoPauseIsRefreshedOnAFailedLink)
{
    // The frames of host 1 stay in the switch for good, behind a target that has stopped.
    const std::string stuck = "--topology=star:hosts=3 --workload=incast:size=10MB --cc=none "
                              "--endpoint=pfc:drain=100Gbps/0@5us --fail=host:node=1,at=2ms";
    ASSERT_EQ(Run(stuck + " --stop=20s --out=early").status, 3);
    ASSERT_EQ(Run(stuck + " --stop=40s --out=late").status, 3);
    EXPECT_EQ(ReadSummary("late")["pause_frames"], ReadSummary("early")["pause_frames"]);
    EXPECT_EQ(ReadSummary("late")["flows_by_status"]["stalled"], 1);
}

TEST_F(SimProgram, AnInterruptedRunWritesWhatItHas)
{
    const CommandResult run =
        m_folder.InterruptProgram("rdma-sim", "--workload=incast:senders=2,size=1000GB --out=out");
    EXPECT_EQ(run.status, 130);
    EXPECT_EQ(ReadSummary("out")["partial"], true);
    EXPECT_EQ(ReadCsv("out/flows.csv").size(), 2);
}

TEST_F(SimProgram, BadInputIsRefusedBeforeTheRun)
{
    m_folder.Write("to-switch.txt", "1\n0 17 3 100 1000 0\n");
    m_folder.Write("file", "");
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"--topolgy=star:hosts=2", "did you mean '--topology'"},
             {"--cc=dcqnc", "did you mean 'dcqcn'"},
             {"--routing=spary", "did you mean 'spray'"},
             {"--topology=fattree:k=4", "there is no traffic"},
             {"--workload=file:absent.txt", "absent.txt: cannot be opened"},
             {"--workload=file:to-switch.txt", "to-switch.txt:2"},
             {"--stop=5", "--stop: '5' needs a unit"},
             {"--threads=0", "out of range"},
             {"--out=file/below", "cannot write"},
             {"--series=queue --out=out", "did you mean 'queues'"},
             {"--pcap", "--out=DIR"},
             {"--ns3::rdma::Switch::BufferSize=100KB", "needs at least 574498"},
             {"--ns3::rdma::Switch::BuferSize=1", "did you mean 'ns3::rdma::Switch::BufferSize'"},
             {"--ns3::rdma::Nic::Mtu=-1", "Nic::Mtu: '-1' is negative"},
             {"--ns3::rdma::Nic::Recovery=selective", "did you mean 'Selective'"},
             {"--ns3::rdma::Nic::RetransmitTimeout=5parsecs",
              "RetransmitTimeout: '5parsecs' has no known unit"},
             {"--ns3::rdma::Fabric::PauseQuanta=3", "must be at least"},
             {"--ns3::rdma::FabricChannel::Delay=2us", "give the topology"}})
    {
        EXPECT_THAT(Run(arguments), IsRefusal(cause)) << arguments;
    }
}

TEST_F(SimProgram, TheExamplesRun)
{
    EXPECT_THAT(m_folder.RunProgram("rdma-verbs", "--topology=star:hosts=2").out,
                HasSubstr("2000 calls answered"));
    EXPECT_THAT(m_folder.RunProgram("rdma-tcp", "").out, HasSubstr("TCP delivered 10000000 bytes"));
    EXPECT_THAT(m_folder.RunProgram("rdma-incast", "").out, HasSubstr("/NodeList/16/"));
    EXPECT_THAT(
        m_folder.RunProgram("rdma-incast", "--RngRun=2 --ns3::rdma::Switch::EcnEnabled=0").out,
        HasSubstr("\n0 ECN marks"));
    // Each message is two packets and two ACKs, over two links.
    EXPECT_THAT(m_folder.RunProgram("rdma-writes", "--topology=star:hosts=2 --bytes=2048").out,
                HasSubstr("20 messages, 160 packet-hops"));
    for (const char* bad : {"--topology=star:hosts=1", "--bytes=1e19", "--messages=0"})
    {
        EXPECT_EQ(m_folder.RunProgram("rdma-writes", bad).status, 2) << bad;
    }
    EXPECT_THAT(m_folder.RunProgram("rdma-own-algorithm", "").out,
                HasSubstr("16 of 16 flows completed"));
}

} // namespace

} // namespace ns3::rdma
