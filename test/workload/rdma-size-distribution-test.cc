// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-size-distribution-file.h"

namespace ns3::rdma
{

namespace
{

SizeDistribution
ReadSizes(const std::string& text)
{
    const TemporaryFolder folder;
    return ReadSizeDistributionFile(folder.Write("cdf.txt", text));
}

TEST(SizeDistribution, EveryFormGivesTheSameDistribution)
{
    for (const char* text : {"0 0\n1000 50\n5000 100.0",
                             "0 0\n1e3 0.5 \n5000 1\n",
                             "0 1 0\n1000 1 0.5\n5000 1 1\n",
                             "Table 2\n0 0%\n1000 50%\n5000 100 %\nFrom our cluster.\n",
                             "size KB cdf\n0 0\n1 0.5\n5 1\n",
                             "Flow size in KB,Share of flows\n0,0\n1,0.5\n5,1\n",
                             "size (KB);cdf\n0;0\n1;0,5\n5;1\n"})
    {
        const SizeDistribution sizes = ReadSizes(text);
        EXPECT_DOUBLE_EQ(sizes.GetMean(), 0.5 * 500 + 0.5 * 3000) << text;
        EXPECT_EQ(sizes.GetQuantile(0.25), 500) << text;
        EXPECT_EQ(sizes.GetQuantile(0.75), 3000) << text;
        EXPECT_EQ(sizes.GetQuantile(1), 5000) << text;
        EXPECT_EQ(sizes.GetQuantile(0), 1) << text;
    }
}

TEST(SizeDistribution, RepeatsAreStepsAndGaps)
{
    const SizeDistribution sizes = ReadSizes("100 0.1\n100 0.2\n200 0.5\n900 0.5\n1000 1\n");
    EXPECT_EQ(sizes.GetQuantile(0.05), 100);
    EXPECT_EQ(sizes.GetQuantile(0.15), 100);
    EXPECT_EQ(sizes.GetQuantile(0.4999), 200);
    EXPECT_EQ(sizes.GetQuantile(0.5001), 900);
    EXPECT_DOUBLE_EQ(sizes.GetMean(), 0.2 * 100 + 0.3 * 150 + 0.5 * 950);
}

TEST(SizeDistribution, TheQuantilesOfEachBuiltInAverageToItsMean)
{
    constexpr int STEPS = 100000;
    ASSERT_EQ(SizeDistribution::GetBuiltInNames().size(), 4);
    for (const std::string& name : SizeDistribution::GetBuiltInNames())
    {
        const SizeDistribution sizes = SizeDistribution::FindBuiltIn(name).value();
        double sum = 0;
        for (int step = 0; step < STEPS; ++step)
        {
            sum += sizes.GetQuantile((step + 0.5) / STEPS);
        }
        EXPECT_NEAR(sum / STEPS / sizes.GetMean(), 1, 1e-4) << name;
    }
}

TEST(SizeDistribution, FaultsAreNamedWithTheirLine)
{
    EXPECT_REFUSED(ReadSizes("0 0\n20 0.5\n10 1\n"), "cdf.txt:3: sizes must not fall");
    EXPECT_REFUSED(ReadSizes("0 0\n10 0.6\n20 0.4\n"), ":3: the probability falls");
    EXPECT_REFUSED(ReadSizes("0 0\n10 99.9\n"), ":2: the last probability must be 1, or 100");
    EXPECT_REFUSED(ReadSizes("0 0\n10 1 1\n"), ":2: expected 'bytes cumulative'");
    EXPECT_REFUSED(ReadSizes("0 2 0\n"), ":1: the middle of three columns must be 1");
    EXPECT_REFUSED(ReadSizes("O 0\n10 0.5\n20 1\n"), "'O', which is not a size");
    EXPECT_REFUSED(ReadSizes("#DIV/0!,0\n10,1\n"), ":1: size '#DIV/0!' is not a size");
    EXPECT_REFUSED(ReadSizes("cdf,size\n0,0\n100,100\n"), "sizes must be in the first column");
    EXPECT_REFUSED(ReadSizes("0 1\n"), "mean size is under one byte");
    EXPECT_REFUSED(ReadSizes(""), "no size distribution here");
}

} // namespace

} // namespace ns3::rdma
