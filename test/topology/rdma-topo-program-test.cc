// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program-checks.h"
#include "rdma-random-topology.h"

#include "ns3/rdma-topology-export.h"
#include "ns3/rdma-topology-spec.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

TEST(BuiltinTopologies, HaveTheirSizesWithTheHostsFirst)
{
    const std::vector<std::tuple<const char*, size_t, size_t, size_t>> cases{
        {"star:hosts=17", 17, 1, 17},
        {"leafspine:leaves=4,hosts=8,spines=2", 32, 6, 32 + 8},
        {"fattree:k=8", 128, 80, 3 * 128},
        {"torus:k=8,n=2", 64, 64, 64 + 128},
        {"torus:k=8x4x2", 64, 64, 64 + 64 + 64 + 32},
        {"mesh:k=8,n=2", 64, 64, 64 + 2 * 8 * 7},
        {"hypercube:n=6", 64, 64, 64 + 6 * 32},
        {"fatcube:d=2,m=2,f=3,ports=2", 8, 4, 8 * 2 + 4 * 3},
        {"bmg:n=64", 64, 64, 64 + 352}};
    for (const auto& [spec, hosts, switches, links] : cases)
    {
        SCOPED_TRACE(spec);
        const Topology topology = MakeTopology(spec);
        EXPECT_EQ(topology.GetHosts().size(), hosts);
        EXPECT_EQ(topology.GetHosts().back(), hosts - 1);
        EXPECT_EQ(topology.GetNNodes(), hosts + switches);
        EXPECT_EQ(topology.GetLinks().size(), links);
    }
}

TEST(BuiltinTopologies, UplinksDifferOnlyInRate)
{
    const Topology topology =
        MakeTopology("leafspine:leaves=2,hosts=2,spines=2,rate=25Gbps,uplink=400Gbps,delay=2us");
    for (const Link& link : topology.GetLinks())
    {
        EXPECT_EQ(link.rate, (topology.IsHost(link.a) ? 25 : 400) * GBPS);
        EXPECT_EQ(link.delay, 2 * MICROSECOND);
    }
}

TEST(BuiltinTopologies, RefuseTheImpossibleAndTheExcessive)
{
    const std::vector<std::pair<const char*, const char*>> cases{
        {"star:hosts=0", "hosts '0' must be from 1"},
        {"star:hosts=1000000", "at most 1000000"},
        {"fattree:k=5", "must be even"},
        {"fattree:k=1000000", "nodes"},
        {"leafspine:leaves=100000,hosts=1,spines=100000", "10000100000 links"},
        {"torus:k=1,n=2", "k '1' must be from 2"},
        {"torus:k=1000,n=3", "routers"},
        {"torus:k=4x", "such as 8x4x2"},
        {"torus:k=4x99999999999", "such as 8x4x2"},
        {"mesh:k=4x4,n=3", "leave n out"},
        {"mesh:k=4x1", "at least 2"},
        {"hypercube:n=40", "18"},
        {"fatcube:d=0", "only one processor"},
        {"fatcube:d=10,f=100000", "links"},
        {"bmg:n=2", "n '2' must be from 3"}};
    for (const auto& [spec, cause] : cases)
    {
        const std::string text = spec;
        EXPECT_REFUSED(MakeTopology(text), cause) << text;
    }
}

class TopoProgram : public testing::Test
{
  protected:
    nlohmann::json Report(const std::string& arguments)
    {
        const CommandResult result = m_folder.RunProgram("rdma-topo", arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return nlohmann::json::parse(result.out);
    }

    void ExpectNetworkxAgrees(const std::string& specs)
    {
        const CommandResult result =
            m_folder.RunOracle("check_topology.py",
                               "'" + GetProgramPath("rdma-topo") + "' " + specs);
        EXPECT_EQ(result.status, 0) << result.out << result.err;
        EXPECT_THAT(result.out, HasSubstr("checked"));
    }

    TemporaryFolder m_folder;
};

TEST_F(TopoProgram, AgreesWithNetworkxOnEachFamily)
{
    std::string specs = "fattree:k=4 leafspine:leaves=5,hosts=2,spines=3 bmg:n=37 torus:k=2x3x4";
    for (const std::string k : {"2", "3", "5", "2x2", "3x3", "4x3", "5x5"})
    {
        const std::string size = k + (k.size() == 1 ? ",n=1" : "");
        specs += " mesh:k=" + size + " torus:k=" + size + " torus:directed=1,k=" + size;
    }
    for (int n = 1; n <= 4; ++n)
    {
        specs += " hypercube:n=" + std::to_string(n) + " fatcube:m=2,f=2,d=" + std::to_string(n);
    }
    for (int n = 3; n <= 16; ++n)
    {
        specs += " bmg:n=" + std::to_string(n);
    }
    ExpectNetworkxAgrees(specs);
}

TEST_F(TopoProgram, AgreesWithNetworkxOnRandomFiles)
{
    std::mt19937 random(5);
    std::string specs;
    for (uint32_t round = 0; round < 24; ++round)
    {
        const std::string name = std::to_string(round) + ".txt";
        WriteHpccTopology(MakeRandomTopology(random, {round % 2 == 0, false, true}, 10),
                          m_folder.GetPath(name));
        specs += " file:" + name;
    }
    ExpectNetworkxAgrees(specs);
}

TEST_F(TopoProgram, NamesTheCycleOfAnUnsafeRouting)
{
    const auto safe = Report("--topology=torus:k=4,n=2");
    EXPECT_EQ(safe["deadlock_free"], true);
    EXPECT_FALSE(safe.contains("dependency_cycle"));
    const auto unsafe = Report("--topology=torus:k=4,n=2 --routing=ecmp");
    EXPECT_EQ(unsafe["deadlock_free"], false);
    EXPECT_EQ(unsafe["dependency_cycle"].size(), 4U);
    EXPECT_EQ(unsafe["dependency_cycle"].front()["from"], unsafe["dependency_cycle"].back()["to"]);
}

TEST_F(TopoProgram, GivesNullForWhatOneRouterDoesNotDefine)
{
    const auto report = Report("--topology=star:hosts=3");
    EXPECT_EQ(report["diameter"], 0);
    EXPECT_TRUE(report["mean_distance"].is_null());
    EXPECT_TRUE(report["bisection"].is_null());
}

TEST_F(TopoProgram, ComparesAFatCubeWithTheHypercubeOfItsSize)
{
    const auto models = Report("--topology=fatcube:d=2,m=2,f=1")["router_models"];
    EXPECT_EQ(models["one_port"]["fat_cube"]["crossbar_cost"], 4 * (2 + 2) * (2 + 2));
    EXPECT_EQ(models["one_port"]["hypercube"]["crossbar_cost"], 8 * (1 + 3) * (1 + 3));
    EXPECT_EQ(models["k_port"]["fat_cube"]["radix"], 2 * 2 + 2);
    EXPECT_EQ(models["all_port"]["fat_cube"]["radix"], 2 * 3 + 2);
    EXPECT_EQ(models["all_port"]["hypercube"]["radix"], 3 + 3);
    EXPECT_EQ(models["all_port"]["hypercube"]["links"], 12);
}

TEST_F(TopoProgram, ExportsWhatItCanReadBack)
{
    Report("--topology=star:hosts=2,rate=2.5Gbps,delay=1.5ns,loss=0.25 '--hpcc=a b.txt' "
           "--graphviz=g.dot");
    EXPECT_EQ(m_folder.Read("a b.txt"),
              "3 1 2\n2\n0 2 2.5Gbps 1.5ns 0.25\n1 2 2.5Gbps 1.5ns 0.25\n");
    EXPECT_THAT(m_folder.Read("g.dot"),
                HasSubstr("graph topology {\n  0;\n  1;\n  2 [shape=box];\n  0 -- 2"));
    Report("'--topology=file:a b.txt' --hpcc=again.txt");
    EXPECT_EQ(m_folder.Read("again.txt"), m_folder.Read("a b.txt"));
}

TEST_F(TopoProgram, ExportsRatesAndLossesUnrounded)
{
    Report("--topology=leafspine:leaves=1,hosts=2,spines=1,rate=25.78125Gbps,uplink=1600Gbps,"
           "loss=0.00012345678 --hpcc=t.txt --graphml=g.xml");
    EXPECT_THAT(m_folder.Read("t.txt"), HasSubstr(" 25781250000bps 1000ns 0.00012345678\n"));
    EXPECT_THAT(m_folder.Read("t.txt"), HasSubstr(" 1600000000000bps "));
    EXPECT_THAT(m_folder.Read("g.xml"), HasSubstr(">0.00012345678<"));
}

TEST_F(TopoProgram, RefusesBadInputWithStatus2)
{
    const std::string input = "2 0 1\n\n0 1 100Gbps 1us 0\n";
    m_folder.Write("in.txt", input);
    const std::vector<std::pair<const char*, const char*>> cases{
        {"", "--topology"},
        {"--topolgy=bmg:n=8", "did you mean '--topology'"},
        {"bmg:n=8", "unknown option 'bmg:n=8'"},
        {"--topology=bmg:n=8 --routing=dor", "needs a torus"},
        {"--topology=torus:k=3,n=1,directed=1 --hpcc=out.txt", "cannot hold directed links"},
        {"--topology=file:in.txt --graphml=in.txt", "would replace the input file in.txt"},
        {"--topology=file:missing.txt", "missing.txt: cannot be opened"}};
    for (const auto& [arguments, cause] : cases)
    {
        EXPECT_THAT(m_folder.RunProgram("rdma-topo", arguments), IsRefusal(cause)) << arguments;
    }
    EXPECT_EQ(m_folder.Read("in.txt"), input);
}

} // namespace

} // namespace ns3::rdma
