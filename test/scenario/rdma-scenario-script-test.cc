// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-scenario.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

ScenarioOptions
MakeIncast()
{
    ScenarioOptions options;
    options.topology = "star:hosts=9";
    options.workload = "incast:size=4MB";
    options.cc = "none";
    return options;
}

TEST(ScenarioInScript, ItNeedsTheSimulatorToItself)
{
    {
        Scenario first(MakeIncast());
        EXPECT_THROW(Scenario{MakeIncast()}, InputError);
        EXPECT_EQ(first.Run().flows.all.completed, 8);
    }
    Simulator::Stop(MilliSeconds(1));
    Simulator::Run();
    EXPECT_THROW(Scenario{MakeIncast()}, InputError);
    Simulator::Destroy();
    EXPECT_EQ(Scenario(MakeIncast()).Run().flows.all.completed, 8);
}

using Rows = std::vector<std::vector<double>>;

/// @return a series of an incast that is enabled at @p begin, from the row on whose time, in
///         @p column, is after @p from nanoseconds
Rows
Record(void (TimeSeries::*enable)(const std::string&), Time begin, size_t column, double from)
{
    const TemporaryFolder folder;
    Scenario scenario(MakeIncast());
    const Ptr<Fabric> fabric = scenario.GetFabric();
    if (!begin.IsZero())
    {
        Simulator::Stop(begin);
        Simulator::Run();
    }
    TimeSeries series(fabric, 10 * MICROSECOND);
    (series.*enable)(folder.GetPath("series.csv"));
    fabric->GetCounters(0);
    scenario.Run();
    series.Close();

    Rows rows;
    std::istringstream text(folder.Read("series.csv"));
    std::string line;
    for (std::getline(text, line); std::getline(text, line);)
    {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream fields(line);
        const std::vector<double> row{std::istream_iterator<double>(fields), {}};
        if (row.at(column) > from)
        {
            rows.push_back(row);
        }
    }
    return rows;
}

TEST(SeriesFromMidRun, PausesAreThoseOfAWholeRun)
{
    Rows expected = Record(&TimeSeries::EnablePauses, Time(), 4, 1e6);
    ASSERT_LT(expected.at(0).at(3), 1e6);
    for (auto& row : expected)
    {
        row[3] = std::max(row[3], 1e6);
    }
    EXPECT_EQ(Record(&TimeSeries::EnablePauses, MilliSeconds(1), 4, 0), expected);
}

TEST(SeriesFromMidRun, LinksCountOnlyWhatIsSentFromThenOn)
{
    const auto busy = [](Rows rows) {
        const auto isIdle = [](const auto& row) { return row[4] == 0; };
        rows.erase(std::remove_if(rows.begin(), rows.end(), isIdle), rows.end());
        return rows;
    };
    EXPECT_EQ(busy(Record(&TimeSeries::EnableLinks, MilliSeconds(1), 0, 0)),
              busy(Record(&TimeSeries::EnableLinks, Time(), 0, 1e6)));
    // The switch's link to the target is full, in a short first interval too.
    const Rows rows = Record(&TimeSeries::EnableLinks, MicroSeconds(1004), 0, 0);
    const auto toTarget =
        std::find_if(rows.begin(), rows.end(), [](const auto& row) { return row[3] == 0; });
    ASSERT_NE(toTarget, rows.end());
    EXPECT_THAT(*toTarget, testing::ElementsAre(1010000, 9, 0, 0, 1, 100));
}

TEST(SeriesFromMidRun, NoSampleIsTakenBeforeItBegins)
{
    EXPECT_EQ(Record(&TimeSeries::EnableQueues, NanoSeconds(1000500), 0, 0).at(0).at(0), 1010000);
}

} // namespace

} // namespace ns3::rdma
