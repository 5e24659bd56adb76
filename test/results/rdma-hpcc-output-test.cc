// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-hpcc-output.h"

#include <random>

namespace ns3::rdma
{

namespace
{

TEST(HpccOutput, FctLinesFollowThatSimulatorsFormat)
{
    const TemporaryFolder folder;
    HpccFctWriter fct(folder.GetPath("fct.txt"), 1000);
    const std::vector<Flow> flows{{0, 257, 1001, 2 * SECOND + 999},
                                  {0, 257, 5, 2 * SECOND},
                                  {257, 0, 1000000000000, 0, 3, 200},
                                  {0, 257, 1000, 3 * SECOND}};
    for (size_t id = 0; id < flows.size(); ++id)
    {
        fct.Start(id, flows[id]);
    }
    for (const size_t id : {3, 1, 0, 2})
    {
        const FlowStatus status = id == 1 ? FlowStatus::STOPPED : FlowStatus::COMPLETED;
        fct.Finish({flows[id], id, 4466900, 1, 0, status}, 4160 * NANOSECOND, 100 * GBPS);
    }
    fct.Close();
    // 1,048 bytes take 83.84 ns, 1,097 take 87.76 ns, and 1.048e12 take 83.84 s.
    EXPECT_EQ(folder.Read("fct.txt"),
              "0b000001 0b010101 10002 100 1000 3000000000 4466 4243\n"
              "0b000001 0b010101 10000 100 1001 2000000000 4466 4247\n"
              "0b010101 0b000001 10000 200 1000000000000 0 4466 83840004160\n");
}

TEST(HpccOutput, PortsCountFromOne)
{
    const TemporaryFolder folder;
    OutputFile file(folder.GetPath("out"));
    WriteHpccPfcLine(file, 5999, 7, false, 0, true);
    WriteHpccPfcLine(file, 6000, 8, true, 3, false);
    std::vector<QueueHistogram> queues{{8, 0, 0, SECOND}, {8, 1, 0, SECOND}};
    queues[1].Change(150 * NANOSECOND, 2999);
    WriteHpccQueueDump(file, 400 * NANOSECOND, queues);
    file.Close();
    EXPECT_EQ(folder.Read("out"), "5 7 0 1 1\n6 8 1 4 0\ntime: 400\n8 1 5\n8 2 2 0 3\n");
}

TEST(QueueHistogram, EqualsSampling)
{
    std::mt19937 random(1);
    const Picoseconds step = 50 * NANOSECOND;
    for (int trial = 0; trial < 300; ++trial)
    {
        const Picoseconds start = random() % 20 * step;
        const Picoseconds end = random() % 80 * step;
        QueueHistogram histogram(0, 0, start, end);
        std::vector<uint64_t> sampled;
        Picoseconds nextSample = start;
        uint64_t bytes = 0;
        for (Picoseconds now = 0; now < 100 * step; now += step)
        {
            while (random() % 4 == 0)
            {
                bytes = random() % 12 * 500;
                histogram.Change(now, bytes);
            }
            if (now == nextSample)
            {
                sampled.resize(std::max<size_t>(sampled.size(), bytes / 1000 + 1));
                ++sampled[bytes / 1000];
                nextSample = now < end ? now + 100 * NANOSECOND : NEVER;
            }
            ASSERT_EQ(histogram.GetCounts(now), sampled) << "trial " << trial << " at " << now;
        }
    }
}

} // namespace

} // namespace ns3::rdma
