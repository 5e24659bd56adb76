// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-topology-file.h"
#include "ns3/rdma-topology-spec.h"

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;

Topology
ReadGraph(const std::string& text)
{
    const TemporaryFolder folder;
    return ReadTopologyFile(folder.Write("topo.txt", text));
}

const std::string LINKS = "1 0 100Gbps 0.001ms 0\n"
                          "2 3 25000000000.0 3.33us 0.01\n"
                          "0 3 2880Gbps 25ns 0.000000";

TEST(TopologyFile, EveryDialectGivesTheSameGraph)
{
    for (const char* header : {"4 2 3\n0 3\n",
                               "4 2 3\n0\n3\n",
                               "4 2 1 3\n0 3\n",
                               "4 2 1 3 25000000000 25000000000\n0 3 \n",
                               "4 2 1 1 3 H100\n3 0\n",
                               "A small fabric\n4,2,3\nswitches:\n0,3\na b rate delay loss\n"})
    {
        SCOPED_TRACE(header);
        const Topology topology = ReadGraph(header + LINKS);
        EXPECT_THAT(topology.GetHosts(), ElementsAre(1, 2));
        ASSERT_EQ(topology.GetLinks().size(), 3);
        const Link& link = topology.GetLinks()[1];
        EXPECT_EQ(std::tie(link.a, link.b, link.rate, link.delay, link.loss),
                  std::tuple(2, 3, 25 * GBPS, 3330000, 0.01));
    }
}

TEST(TopologyFile, TheCountWins)
{
    EXPECT_EQ(ReadGraph("4 2 3\n0 3\n" + LINKS + "\n0 99 1Gbps 1us 0\nProse").GetLinks().size(), 3);
    EXPECT_REFUSED(ReadGraph("4 2 4\n0 3\n" + LINKS + "\n\nProse"),
                   "declares 4 links but holds only 3");
}

TEST(TopologyFile, MayHaveNoSwitchAndParallelLinks)
{
    const TemporaryFolder folder;
    const Topology topology = MakeTopology(
        "file:" + folder.Write("a,b=c.txt", "2 0 2\n\n0 1 1 Gbps 1 us\n0 1 1Gbps 0 0\n"));
    EXPECT_TRUE(topology.Forwards(0));
    EXPECT_EQ(topology.GetPorts(1).size(), 2);
}

TEST(TopologyFile, FaultsAreNamedWithTheirLine)
{
    const std::string head = "3 1 1\n2\n";
    EXPECT_REFUSED(ReadGraph(head + "0 2 0\n"), "topo.txt:3: the link has no rate and delay");
    EXPECT_REFUSED(ReadGraph(head + "0 3 1Gbps 1us 0\n"), ":3: node '3' must be from 0 to 2");
    EXPECT_REFUSED(ReadGraph(head + "2 2 1Gbps 1us 0\n"), ":3: the link joins node 2 to itself");
    EXPECT_REFUSED(ReadGraph(head + "0 2 1Gbs 1us 0\n"), ":3: rate '1Gbs' has no known unit");
    EXPECT_REFUSED(ReadGraph(head + "0 2 100 1us 0\n"), ":3: a link's rate must be");
    EXPECT_REFUSED(ReadGraph(head + "0 2 1Gbps 1000 0\n"), ":3: delay '1000' needs a unit");
    EXPECT_REFUSED(ReadGraph(head + "0 2 1Gbps 1us 2\n"), ":3: loss '2' must be from 0 to 1");
    EXPECT_REFUSED(ReadGraph("3 2 0\n2 2\n"), "2 comes twice");
    EXPECT_REFUSED(ReadGraph("3 1 0\n1 2\n"), "2 is one too many");
    EXPECT_REFUSED(ReadGraph("3 2 1\n2\n0 1 1Gbps 1us 0\n"), ":3: the header declares 2 switches");
    EXPECT_REFUSED(ReadGraph("3 1\n"), ":1: expected 'nodes switches links'");
    EXPECT_REFUSED(ReadGraph(""), "no topology here");
}

TEST(TopologyFile, HugeCountsAreRefusedAtTheHeader)
{
    EXPECT_REFUSED(ReadGraph("4000000000 1 1\n"), ":1: the number of nodes");
    EXPECT_REFUSED(ReadGraph("3 1 1e12\n2\n"), ":1: the number of links");
    EXPECT_REFUSED(ReadGraph("3 4 1\n"), ":1: the number of switches");
}

} // namespace

} // namespace ns3::rdma
