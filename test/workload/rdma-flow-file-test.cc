// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"
#include "rdma-workload-test-support.h"

#include "ns3/rdma-flow-file.h"

namespace ns3::rdma
{

namespace
{

/// On a star whose switch is node 0, and whose hosts are 1 to 4.
std::unique_ptr<FlowSource>
OpenFlows(const std::string& text)
{
    const TemporaryFolder folder;
    return ReadFlowFile(folder.Write("flows.txt", text), MakeSwitchFirstStar(4));
}

FlowRows
ReadFlows(const std::string& text)
{
    return DrainFlows(*OpenFlows(text));
}

TEST(FlowFile, EveryDialectGivesTheSameFlows)
{
    const FlowRows expected{{2, 1, 5000000000, 2000004455000, 3}, {3, 4, 1000, 2500000000000, 3}};
    for (const char* text : {
             "2\n2 1 3 100 5000000000 2.000004455\n3 4 3 100 1000 2.5\n",
             "2\n2 1 3 5e9 2.000004455\n3 4 3 1000 2.5\n",
             "2\n3 4 3 1000 2,5\n2 1 3 5GB 2,000004455\n",
             "2\n2 1 3 5e9 2.000004455\n3 4 3 1000 2.5\n9 9 9 9 9\nKeep them in order!\n",
             "Flows\n2,,,,\nsrc,dst,class,size,start\n2,1,3,5e9,2.000004455\n3,4,3,1000,2.5\n",
             "2 1 3 5e9 2.000004455\n3 4 3 1000 2.5\nThat is all.",
             "Start (ms);size_KB;dst;src\n2000,004455;5e6;1;2\n2500;1;4;3\n",
             "Source,Destination,Flow Size KB,Start Time "
             "ms\n-,-,-,-\n2,1,5e6,2000.004455\n3,4,1,2500",
             "src dst class length KB arrival_ms\n=== ===\n2 1 3 5e6 2000.004455\n3 4 3 1 2500",
             "id,src,dst,bytes,start_ns,fct_ns,ideal_ns,slowdown,retransmissions,status\n"
             "0,2,1,5000000000,2000004455,,9.5,,0,not started\n"
             "1,3,4,1000,2500000000.000,20.5,10,2.05,0,completed\n",
             "id\tsrc\tdst\tfct_ns\tbytes\tstart_ns\tstatus\n"
             "0\t2\t1\t\t5e9\t2000004455\tstopped\n1\t3\t4\t7\t1000\t2.5e9\t\n",
             "# A matrix\nNodes 4\nConnections 2\nTriggers 0\n"
             "1->0 id 1 start 2000004455000 size 5000000000\n2->3 size 1000 start 2.5e12 prio 9\n",
         })
    {
        EXPECT_EQ(ReadFlows(text), expected) << text;
    }
}

TEST(FlowFile, KeepsLabelsAndReportsPrioritiesAndBytes)
{
    const auto flows = OpenFlows("2\n1 2 0 200 10 0\n1 2 7 11000 32 1\n");
    EXPECT_EQ(flows->GetPriorities(), 0x81);
    EXPECT_EQ(flows->GetTotalBytes(), 42);
    EXPECT_EQ(flows->Next()->label, 200);
    EXPECT_EQ(flows->Next()->label, 11000);
    EXPECT_EQ(ReadFlows("0\n"), FlowRows{});
}

TEST(FlowFile, FlowsThatStartTogetherKeepTheirOrder)
{
    std::string text = "200\n";
    FlowRows expected(200);
    for (int i = 0; i < 200; ++i)
    {
        const int start = 1 - i % 2;
        text += "1 2 3 " + std::to_string(i + 1) + " " + std::to_string(start) + "\n";
        expected[100 * start + i / 2] = {1, 2, i + 1, start * SECOND, 3};
    }
    EXPECT_EQ(ReadFlows(text), expected);
}

TEST(FlowFile, FaultsAreNamedWithTheirLine)
{
    const std::string head = "2\n1 2 3 100 1000 2\n";
    EXPECT_REFUSED(ReadFlows(head), "flows.txt:2: the file declares 2 flows but holds only 1");
    EXPECT_REFUSED(ReadFlows(head + "1 0 3 100 1 2"), ":3: the destination, node 0, is a switch");
    EXPECT_REFUSED(ReadFlows(head + "5 1 3 100 1 2"), ":3: the source, node 5, does not exist");
    EXPECT_REFUSED(ReadFlows(head + "1 1 3 100 1 2"), ":3: the flow goes from host 1 to itself");
    EXPECT_REFUSED(ReadFlows(head + "1 2 3 100 0 2"), ":3: the size is zero");
    EXPECT_REFUSED(ReadFlows(head + "1 2 8 100 1 2"), ":3: priority '8' must be from 0 to 7");
    EXPECT_REFUSED(ReadFlows(head + "1 2 3 100 1XB 2"), ":3: size '1XB' has no known unit");
    EXPECT_REFUSED(ReadFlows(head + "1 2 3 100 1 -2"), ":3: start '-2' is negative");
    EXPECT_REFUSED(ReadFlows(head + "1 2 3 1000 2"), ":3: expected 'src dst priority dport");
    EXPECT_REFUSED(ReadFlows(head + "1\t2\t3\t100\t\t2"), ":3: size is missing");
    EXPECT_REFUSED(ReadFlows("1\n1 2 1000 2\n"), ":2: the flow has 4 fields");
    EXPECT_REFUSED(ReadFlows("dst src class size start\n1 2 3 4 5\n"), "'src' out of place");
    EXPECT_REFUSED(ReadFlows("id,src,dst,bytes,start\n0,1,2,5,0\nTotal,1,2,5,0"), "'Total', not a");
    EXPECT_REFUSED(ReadFlows("src,dst,pg,size,start\n,,,KB,us\n1,2,3,4,5\n"),
                   ":3: the units above have a row of their own");
    EXPECT_REFUSED(ReadFlows("1e15\n"), ":1: the number of flows '1e15' must be from 0 to");
    EXPECT_REFUSED(ReadFlows("nothing\n"), "no flows here");
}

TEST(FlowFile, MatrixFaultsAreNamedWithTheirLine)
{
    const std::string head = "Nodes 3\nConnections 1\n";
    const std::string flow = "0->1 start 0 size 1\n";
    EXPECT_REFUSED(ReadFlows("Nodes 5\n"), ":1: the matrix is for 5 hosts, but the topology has 4");
    EXPECT_REFUSED(ReadFlows(head + "Triggers 1\n"), ":3: 'triggers' is not supported");
    EXPECT_REFUSED(ReadFlows(head + "0->1 trigger 1 size 1\n"), ":3: 'trigger' is not supported");
    EXPECT_REFUSED(ReadFlows(head + flow + "failure link_id 1\n"), ":4: 'failure' is not");
    EXPECT_REFUSED(ReadFlows(head + "0->3 start 0 size 1\n"), ":3: node '3' must be from 0 to 2");
    EXPECT_REFUSED(ReadFlows(head + "0->1 size 1\n"), ":3: a connection needs a start and a size");
    EXPECT_REFUSED(ReadFlows(head + "0->1 strat 0\n"), "did you mean 'start'?");
    EXPECT_REFUSED(ReadFlows(head), "declares 1 connections but holds only 0");
    EXPECT_REFUSED(ReadFlows(head + flow + flow), ":4: the file declares only 1");
}

} // namespace

} // namespace ns3::rdma
