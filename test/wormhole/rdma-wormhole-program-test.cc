// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include <nlohmann/json.hpp>
#include <sstream>

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Ne;
using testing::StartsWith;

class WormholeProgram : public testing::Test
{
  protected:
    CommandResult Run(const std::string& arguments) const
    {
        return m_folder.RunProgram("rdma-wormhole", arguments);
    }

    /// @return the rows of a CSV file, less its header
    std::vector<std::vector<std::string>> ReadRows(const std::string& name) const
    {
        std::vector<std::vector<std::string>> rows;
        std::istringstream lines(m_folder.Read(name));
        for (std::string line; std::getline(lines, line);)
        {
            std::istringstream cells(line + ',');
            rows.emplace_back();
            for (std::string cell; std::getline(cells, cell, ',');)
            {
                rows.back().push_back(cell);
            }
        }
        rows.erase(rows.begin());
        return rows;
    }

    TemporaryFolder m_folder;
};

TEST_F(WormholeProgram, ItSweepsUpToSaturationAndDrawsTheCurve)
{
    const CommandResult result =
        Run("--k=4 --n=2 --vcs=3 --flits=8 --transposeShare=0.5 --messages=5000 '--out=-a $b$'");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(m_folder.Read("-a $b$/curve.csv"),
                StartsWith("rate,simulated,ci95,model,model_classical,saturated\n"));
    const auto rows = ReadRows("-a $b$/curve.csv");
    ASSERT_EQ(rows.size(), 13U);
    for (size_t row = 1; row < 11; ++row)
    {
        EXPECT_GT(std::stod(rows[row][1]), std::stod(rows[row - 1][1]));
        EXPECT_GT(std::stod(rows[row][2]), 0);
        EXPECT_EQ(rows[row][5], "0");
    }
    const auto summary = nlohmann::json::parse(m_folder.Read("-a $b$/summary.json"));
    EXPECT_EQ(summary["saturation_rate"], std::stod(rows[11][0]));
    EXPECT_THAT(rows[12], ElementsAre(Ne(""), "", "", "", "", "1"));
    EXPECT_THAT(m_folder.Read("-a $b$/curve.png"), StartsWith("\x89PNG")) << result.err;
}

TEST_F(WormholeProgram, OneLoadIsRepeatableAndDependsOnTheSeed)
{
    const auto simulate = [&](const std::string& seed) {
        Run("--k=4 --rate=0.005 --messages=2000 --out=one --seed=" + seed);
        return ReadRows("one/curve.csv");
    };
    const auto first = simulate("7");
    ASSERT_EQ(first.size(), 1U);
    EXPECT_EQ(simulate("7"), first);
    EXPECT_NE(simulate("8"), first);

    Run("--k=8 --transposeShare=1 --rate=0 --out=zero");
    EXPECT_THAT(ReadRows("zero/curve.csv"),
                ElementsAre(ElementsAre("0", "40", "0", "40", "40", "0")));
}

TEST_F(WormholeProgram, WithoutMatplotlibTheTableIsStillWritten)
{
    m_folder.Write("matplotlib.py", "raise ImportError('absent')\n");
    const CommandResult result = m_folder.Run("PYTHONPATH=. '" + GetProgramPath("rdma-wormhole") +
                                              "' --k=4 --only=models --out=.");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("install python3-matplotlib"));
    EXPECT_THAT(ReadRows("curve.csv").at(0), ElementsAre(Ne(""), "", "", Ne(""), Ne(""), "0"));
}

TEST_F(WormholeProgram, ItValidatesOneScenario)
{
    ASSERT_EQ(Run("--k=4 --flits=8 --messages=2000 --validate=this --out=.").status, 0);
    const auto rows = ReadRows("validation.csv");
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_THAT(rows[0], testing::AllOf(testing::SizeIs(10), testing::Each(Ne(""))));
}

TEST_F(WormholeProgram, BadInputIsRefusedWithItsCauseBeforeAnyOutput)
{
    const std::pair<const char*, const char*> cases[] = {
        {"--vcs=2", "needs at least 3 virtual channels"},
        {"--vcs=1 --routing=dor", "needs at least 2 virtual channels"},
        {"--transposeShare=1.2", "--transposeShare"},
        {"--transposeShare=nan", "--transposeShare"},
        {"--rate=-0.001", "--rate"},
        {"--flits=0", "--flits"},
        {"--k=1000 --n=9", "at most 262144 routers"},
        {"--routing=adaptiv", "did you mean 'adaptive'"},
        {"--share=0.5", "no effect"},
        {"--validate=grid --k=4", "no effect"},
        {"--messages=50", "at least 1280"},
        {"--wiring=mesh --only=classical", "one-way torus"},
        {"--vc=3", "unknown option"}};
    for (const auto& [arguments, cause] : cases)
    {
        const CommandResult result = Run(arguments + std::string(" --out=results"));
        EXPECT_EQ(result.status, 2) << arguments;
        EXPECT_THAT(result.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(m_folder.GetPath("results"))) << arguments;
    }
}

} // namespace

} // namespace ns3::rdma
