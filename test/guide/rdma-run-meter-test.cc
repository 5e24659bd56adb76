// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-run-meter.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

void
AddPeriods(ConvergenceMeter& meter, int periods, const std::vector<double>& shares)
{
    std::vector<ConvergenceMeter::Sample> samples;
    samples.reserve(shares.size());
    for (const double share : shares)
    {
        samples.push_back({0, samples.size(), share});
    }
    for (int period = 0; period < periods; ++period)
    {
        meter.Add(samples);
    }
}

TEST(ConvergenceMeter, CountsPeriodsUntilTheSharesHold)
{
    ConvergenceMeter meter;
    AddPeriods(meter, 30, {0.9});
    AddPeriods(meter, 9, {0.8, 0.1});
    EXPECT_TRUE(std::isnan(meter.GetMean()));
    AddPeriods(meter, 20, {0.45, 0.45});
    AddPeriods(meter, 40, {0.45});
    EXPECT_EQ(meter.GetMean(), 10);
    // The flow that stays is steady, but never fills the link.
    AddPeriods(meter, 1, {});
    EXPECT_EQ(meter.GetMean(), (10 + 40) / 2);
}

TEST(RunMeter, FindsTheVictimOfAnIncastAndChangesNothing)
{
    const TemporaryFolder folder;
    ScenarioOptions options;
    options.topology = "star:hosts=7";
    options.cc = "none";
    options.attributes = {{"ns3::rdma::Switch::BufferSize", "1MB"}};
    // Flow 4 shares a sender with the incast. Flow 5 starts when the pauses are over.
    options.workload =
        "file:" + folder.Write("flows.csv",
                               "src,dst,bytes,start_us\n1,0,2000000,0\n2,0,2000000,0\n3,0,2000000,"
                               "0\n4,0,2000000,0\n1,5,1000000,100\n1,6,1000000,2000\n");
    const double unmetered = Scenario(options).Run().flows.all.completionTime->mean;

    Scenario scenario(options);
    RunMeter meter(scenario);
    Picoseconds victimTime = 0;
    Picoseconds lastTime = 0;
    scenario.GetFlows().AddResultListener([&](const FlowResult& result) {
        (result.id == 4 ? victimTime : lastTime) = result.completionTime;
    });
    const RunSummary summary = scenario.Run();
    ASSERT_THAT(meter.FindVictims(), testing::ElementsAre(4));
    std::map<std::string, double> figures;
    for (const RunFigure& figure : meter.GetFigures(summary, {4}))
    {
        figures[figure.name] = figure.value;
    }
    EXPECT_DOUBLE_EQ(figures["fct_mean_us"], unmetered / MICROSECOND);
    EXPECT_DOUBLE_EQ(figures["victim_goodput_gbps"], 8e9 / victimTime);
    EXPECT_DOUBLE_EQ(figures["throughput_gbps"], 8e10 / (2 * MILLISECOND + lastTime));
    EXPECT_TRUE(std::isnan(figures["fct_p99_short_us"]));
}

} // namespace

} // namespace ns3::rdma
