// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program-checks.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

class WormholeProgram : public testing::Test
{
  protected:
    CommandResult Run(const std::string& arguments) const
    {
        return m_folder.RunProgram("rdma-wormhole", arguments);
    }

    TemporaryFolder m_folder;
};

TEST_F(WormholeProgram, ItSweepsUpToSaturationAndDrawsTheCurve)
{
    const CommandResult result =
        Run("--k=4 --n=2 --vcs=3 --flits=8 --transposeShare=0.5 --messages=5000 '--out=-a $b$'");
    ASSERT_EQ(result.status, 0) << result.err;
    const std::string curve = m_folder.Read("-a $b$/curve.csv");
    EXPECT_THAT(curve, StartsWith("rate,simulated,ci95,model,model_classical,saturated\n"));
    const auto rows = ParseCsvRows(curve);
    ASSERT_EQ(rows.size(), 13U);
    for (size_t row = 1; row < 11; ++row)
    {
        EXPECT_GT(std::stod(rows[row].at("simulated")), std::stod(rows[row - 1].at("simulated")));
        EXPECT_GT(std::stod(rows[row].at("ci95")), 0);
        EXPECT_EQ(rows[row].at("saturated"), "0");
    }
    const auto summary = nlohmann::json::parse(m_folder.Read("-a $b$/summary.json"));
    EXPECT_EQ(summary["saturation_rate"], std::stod(rows[11].at("rate")));
    EXPECT_THAT(curve, ContainsRegex("\n[^,]+,,,,,1\n$"));
    EXPECT_THAT(m_folder.Read("-a $b$/curve.png"), StartsWith("\x89PNG")) << result.err;
}

TEST_F(WormholeProgram, OneLoadIsRepeatableAndDependsOnTheSeed)
{
    const auto simulate = [&](const std::string& seed) {
        EXPECT_EQ(Run("--k=4 --rate=0.005 --messages=2000 --out=one --seed=" + seed).status, 0);
        return ParseCsvRows(m_folder.Read("one/curve.csv"));
    };
    const auto first = simulate("7");
    ASSERT_EQ(first.size(), 1U);
    EXPECT_EQ(simulate("7"), first);
    EXPECT_NE(simulate("8"), first);

    Run("--k=8 --transposeShare=1 --rate=0 --out=zero");
    EXPECT_THAT(m_folder.Read("zero/curve.csv"), testing::EndsWith("saturated\n0,40,0,40,40,0\n"));
}

TEST_F(WormholeProgram, WithoutMatplotlibTheTableIsStillWritten)
{
    m_folder.Write("matplotlib.py", "raise ImportError('absent')\n");
    const CommandResult result = m_folder.Run("PYTHONPATH=. '" + GetProgramPath("rdma-wormhole") +
                                              "' --k=4 --only=models --out=.");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("install python3-matplotlib"));
    EXPECT_THAT(m_folder.Read("curve.csv"), ContainsRegex("saturated\n[^,]+,,,[^,]+,[^,]+,0\n"));
}

TEST_F(WormholeProgram, ItValidatesOneScenario)
{
    ASSERT_EQ(Run("--k=4 --flits=8 --messages=2000 --validate=this --out=.").status, 0);
    const auto rows = ParseCsvRows(m_folder.Read("validation.csv"));
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0].size(), 10U);
    EXPECT_THAT(rows[0], testing::Each(testing::Pair(testing::_, testing::Ne(""))));
}

TEST_F(WormholeProgram, BadInputIsRefusedWithItsCauseBeforeAnyOutput)
{
    const std::pair<const char*, const char*> cases[] = {
        {"--vcs=2", "needs at least 3 virtual channels"},
        {"--vcs=1 --routing=dor", "needs at least 2 virtual channels"},
        {"--transposeShare=1.2", "--transposeShare: '1.2' must be from 0 to 1"},
        {"--transposeShare=nan", "--transposeShare: 'nan' is not a number"},
        {"--rate=-0.001", "--rate: '-0.001' must be from 0 to 1"},
        {"--flits=0", "--flits: '0' must be from 1"},
        {"--k=1000 --n=9", "at most 262144 routers"},
        {"--routing=adaptiv", "did you mean 'adaptive'"},
        {"--share=0.5", "no effect"},
        {"--validate=grid --k=4", "no effect"},
        {"--messages=50", "at least 1280"},
        {"--wiring=mesh --only=classical", "one-way torus"},
        {"--vc=3", "unknown option"}};
    for (const auto& [arguments, cause] : cases)
    {
        EXPECT_THAT(Run(arguments + std::string(" --out=results")), IsRefusal(cause)) << arguments;
        EXPECT_FALSE(std::filesystem::exists(m_folder.GetPath("results"))) << arguments;
    }
}

} // namespace

} // namespace ns3::rdma
