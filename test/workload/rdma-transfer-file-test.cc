// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-test-support.h"
#include "rdma-test-support.h"

#include "ns3/rdma-transfer-file.h"

namespace ns3::rdma
{

namespace
{

/// @return the source, size and delay of each transfer, in the order that arrivals release them
std::vector<std::tuple<uint32_t, uint64_t, Picoseconds>>
Replay(const std::string& text)
{
    const TemporaryFolder folder;
    TransferGraph graph = ReadTransferFile(folder.Write("t.txt", text), 4);
    std::vector<std::tuple<uint32_t, uint64_t, Picoseconds>> order;
    TransferPlan::Released released;
    for (graph.Begin(released); order.size() < released.size();)
    {
        const Transfer transfer = released[order.size()];
        order.emplace_back(transfer.from, transfer.bytes, transfer.delay);
        graph.OnArrival(transfer, released);
    }
    return order;
}

TEST(TransferFile, ReadsTheSameGraphHoweverItIsWritten)
{
    const decltype(Replay("")) expected{{0, 2000, 0}, {1, 1000, 0}, {3, 5000, 1500 * NANOSECOND}};
    for (
        const char* text : {
            "7 3 0 5KB 1.5us 1 2\n2 1 3 1KB 0 1\n1 0 1 2KB\n",
            "From here to there\n7 3 0 5000 1,5 us 1,2 # last\n2 1 3 1e3 - 1\n1 0 1 2000 - -\nEnd",
            "id,src,dst,size (KB),delay_us,after\r\n7,3,0,5,1.5,\"1 2\"\r\n2,1,3,1,,1\r\n1,0,1,2,,",
            "id,src,dst,bytes,delay_ns,after\n7,3,0,5000,1500,1 2\n2,1,3,1000,0,1\n1,0,1,2000,0,\n",
            "after,bytes,dst,src,id,delay,note\n1 "
            "2,5000,0,3,7,1.5us,x\n1,1000,3,1,2,,y\n,2000,1,0,1,,z\n",
            "id,src,dst,bytes,delay,after,\n7,3,0,5000,1500ns,1 "
            "2,\n2,1,3,1000,0,1,\n1,0,1,2000,0,,\n",
            "id;from;to;bytes;delay;deps\n7;3;0;5000;1,5us;1;2\n2;1;3;1000;;1\n1;0;1;2000;;\n",
            "id\tsrc\tdst\tbytes\tdelay\tafter\n7\t3\t0\t5000\t1500ns\t1 "
            "2\n2\t1\t3\t1000\t\t1\n1\t0\t1\t2000\t\t\n",
        })
    {
        EXPECT_EQ(Replay(text), expected) << text;
    }
}

TEST(TransferFile, RefusalsNameTheFirstOffendingTransfer)
{
    EXPECT_REFUSED(Replay("1 0 1 5 0 4\n2 0 1 5\n3 0 1 5 0 2 5\n4 0 1 5 0 3\n5 0 1 5 0 4\n"),
                   "t.txt:3: transfer 3 is in a dependency cycle: 3 after 5 after 4 after 3");
    EXPECT_REFUSED(Replay("1 0 1 5 0 1\n"), "cycle: 1 after 1");
    EXPECT_REFUSED(Replay("1 0 1 5\n8 0 4 5\n9 5 1 5\n"),
                   "t.txt:2: transfer 8 names rank 4, which does not exist");
    EXPECT_REFUSED(Replay("1 0 1 5\n\n2 0 1 5 0 3\n"),
                   "t.txt:3: transfer 2 waits for transfer 3, which is not");
    EXPECT_REFUSED(Replay("1 0 1 5\n1 1 0 5\n"), "t.txt:2: transfer 1 is already on line 1");
    EXPECT_REFUSED(Replay("1 2 2 5\n"), "to itself");
    EXPECT_REFUSED(Replay("1 0 1 0\n"), "the size is zero");
    EXPECT_REFUSED(Replay("1 0 1 5\n2 0 1 5 1\n"), "t.txt:2: delay");
    EXPECT_REFUSED(Replay("0 0 1 5\n1 0 1 5\n2 0 1 5 0 1,0\n"), "one number or a list");
    EXPECT_REFUSED(Replay("id src dst bytes needs\n1 0 1 5 2\n"),
                   "the column 'needs' is not known");
    EXPECT_REFUSED(Replay("src dst bytes\n1 0 1 5\n"), "must name id, src, dst and bytes");
    EXPECT_REFUSED(Replay("id after src dst bytes\n3 1 2 0 1 5\n"), "has 6 fields");
    EXPECT_REFUSED(Replay("nothing\n"), "no transfers here");
}

TEST(TransferFile, ATransferStartsItsDelayAfterTheLastArrival)
{
    const TemporaryFolder folder;
    JobBench bench("star:hosts=6");
    bench.Run("transfers:hosts=3-5,file=" +
              folder.Write("t.txt", "1 0 1 1024\n2 2 0 100\n3 1 2 8 7us 1 2\n"));
    const Flow& last = bench.flows.at(2).flow;
    EXPECT_EQ(last.source, 4);
    EXPECT_EQ(last.destination, 5);
    // Two links, each with its delay and one packet that has a RETH and an immediate.
    EXPECT_NEAR(last.start,
                2 * (MICROSECOND + 80 * (1024 + 82 + 20)) + 7 * MICROSECOND,
                NANOSECOND);
    EXPECT_EQ(bench.jobs[0].description.bytes, 1132);
    EXPECT_FALSE(bench.jobs[0].GetBusBandwidth(1));
}

} // namespace

} // namespace ns3::rdma
