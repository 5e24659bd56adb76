// SPDX-License-Identifier: GPL-2.0-only

// The expected figures are those of the HPCC simulator (commit 9f4be2a) under its run.py's
// settings.

#include "rdma-test-support.h"

#include <nlohmann/json.hpp>
#include <numeric>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

const std::string COMMON = "TOPOLOGY_FILE t.txt\nFLOW_FILE f.txt\nFCT_OUTPUT_FILE "
                           "mix/fct.txt\nPFC_OUTPUT_FILE mix/pfc.txt\n"
                           "BUFFER_SIZE 32\nMIN_RATE 1000Mb/s\n";
const std::string RAMP =
    "KMIN_MAP 1 100000000000 400\nKMAX_MAP 1 100000000000 1600\nPMAX_MAP 1 100000000000 0.2\n";
const std::string NONE = "CC_MODE 0\nHAS_WIN 0\n" + RAMP;
const std::string HPCC =
    "CC_MODE 3\nVAR_WIN 1\nRATE_AI 40Mb/s\nMI_THRESH 0\nINT_MULTI 4\nMULTI_RATE 0\n" + RAMP;

class HpccAgreement : public testing::Test
{
  protected:
    /// Run an incast of 5 MB flows on a star, from 2 s on.
    CommandResult Run(const std::string& settings, int senders, const std::string& options = "")
    {
        std::string topology = "18 1 17\n17\n";
        std::string flows = std::to_string(senders) + "\n";
        for (int host = 0; host < 17; ++host)
        {
            topology += std::to_string(host) + " 17 100Gbps 1000ns 0\n";
            flows += std::to_string(host + 1) + " 0 3 100 5000000 2.0\n";
        }
        m_folder.Write("t.txt", topology);
        m_folder.Write("f.txt", flows);
        m_folder.Write("c.txt", COMMON + settings);
        return m_folder.RunProgram("rdma-sim", "--hpccConfig=c.txt " + options);
    }

    double GetMeanSlowdown()
    {
        std::istringstream lines(m_folder.Read("mix/fct.txt"));
        std::vector<double> slowdowns;
        std::string word;
        for (double time = 0, ideal = 0;
             lines >> word >> word >> word >> word >> word >> word >> time >> ideal;)
        {
            slowdowns.push_back(time / ideal);
        }
        return std::accumulate(slowdowns.begin(), slowdowns.end(), 0.0) / slowdowns.size();
    }

    std::string GetSetting(const std::string& name)
    {
        return nlohmann::json::parse(m_folder.Read("out/summary.json")).at("config").at(name);
    }

    TemporaryFolder m_folder;
};

TEST_F(HpccAgreement, AnIncastIsAsSlowUnderEachAlgorithm)
{
    for (const auto& [settings, lowest, highest] :
         {std::tuple{NONE, 15.68, 15.86},
          {HPCC, 15.64, 15.78},
          {"CC_MODE 1\nHAS_WIN 0\nALPHA_RESUME_INTERVAL 1\nRP_TIMER 300\nEWMA_GAIN "
           "0.00390625\nFAST_RECOVERY_TIMES 1\nRATE_AI 20Mb/s\nRATE_HAI 200Mb/s\n" +
               RAMP,
           17.24,
           18.09},
          {"CC_MODE 7\nHAS_WIN 0\nRATE_AI 100Mb/s\nRATE_HAI 500Mb/s\n" + RAMP, 17.33, 17.36},
          {"CC_MODE 8\nVAR_WIN 1\nDCTCP_RATE_AI 615Mb/s\nKMIN_MAP 1 100000000000 300\nKMAX_MAP 1 "
           "100000000000 300\nPMAX_MAP 1 100000000000 1\n",
           14.52,
           14.77}})
    {
        ASSERT_EQ(Run(settings, 16).status, 0) << settings;
        EXPECT_GE(GetMeanSlowdown(), 0.95 * lowest) << settings;
        EXPECT_LE(GetMeanSlowdown(), 1.05 * highest) << settings;
    }
}

TEST_F(HpccAgreement, WritesThatSimulatorsFiles)
{
    ASSERT_EQ(Run(NONE, 1).status, 0);
    // 5,001 frames of 1,048 bytes and two of 60, and 4 us. The ideal counts 1,000 bytes twice.
    EXPECT_EQ(m_folder.Read("mix/fct.txt"),
              "0b000101 0b000001 10000 100 5000000 2000000000 423293 423360\n");

    ASSERT_EQ(
        Run(NONE + "QLEN_MON_FILE q.txt\nQLEN_MON_START 2000000000\nQLEN_MON_END 2000001000\n", 16)
            .status,
        0);
    const std::string pauses = m_folder.Read("mix/pfc.txt");
    EXPECT_THAT(pauses, testing::ContainsRegex("^200[0-9]{7} [0-9]+ 0 1 1\n"));
    EXPECT_NEAR(std::count(pauses.begin(), pauses.end(), '\n') / 2.0, 1945, 200);
    EXPECT_THAT(m_folder.Read("q.txt"),
                testing::AllOf(testing::StartsWith("time: 2000000000\n17 1 1\n"),
                               HasSubstr("time: 2000001000\n17 1 11\n")));
}

TEST_F(HpccAgreement, OptionsOverrideTheConfigAndRedirectItsFiles)
{
    const CommandResult run = Run(HPCC + "SHINY_KEY 4\n",
                                  1,
                                  "--out=out --topology=star:hosts=2 --ns3::rdma::Nic::Mtu=2000");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr("SHINY_KEY"));
    // The ideal is 4 us, two hops of 2,000 bytes, and 2,500 frames of 2,048 bytes.
    EXPECT_THAT(m_folder.Read("out/fct.txt"),
                testing::AllOf(HasSubstr(" 5000000 "), testing::EndsWith(" 413920\n")));
    EXPECT_THAT(m_folder.Read("out/summary.json"), HasSubstr("\"packet_hops\": 10000"));
    EXPECT_FALSE(std::filesystem::exists(m_folder.GetPath("mix")));
}

TEST_F(HpccAgreement, TheWindowGoesByTheAlgorithmAndNotByHowItIsNamed)
{
    for (const auto& [option, window] :
         {std::pair{"--cc=HPCC", "None"},
          {"--cc=ns3::rdma::Hpcc", "None"},
          {"--ns3::rdma::Nic::CongestionControl=ns3::rdma::Hpcc", "None"},
          {"--cc=dctcp", "Auto"},
          {"--ns3::rdma::Nic::CongestionControl=ns3::rdma::Dctcp", "Auto"}})
    {
        ASSERT_EQ(Run(HPCC + "HAS_WIN 0\n", 1, std::string("--out=out ") + option).status, 0);
        EXPECT_EQ(GetSetting("ns3::rdma::Nic::Window"), window) << option;
    }
}

TEST_F(HpccAgreement, IrnCanBeTurnedOffWhereTheFabricReorders)
{
    ASSERT_EQ(Run(HPCC + "LB_MODE 2\nENABLE_IRN 0\n", 1, "--out=out").status, 0);
    EXPECT_EQ(GetSetting("ns3::rdma::Nic::Recovery"), "GoBackN");
    ASSERT_EQ(Run(HPCC + "LB_MODE 2\n", 1, "--out=out").status, 0);
    EXPECT_EQ(GetSetting("ns3::rdma::Nic::Recovery"), "Auto");
}

TEST_F(HpccAgreement, OnlyAConfigWithASeedOverridesTheRunNumber)
{
    for (const auto& [settings, seed] : {std::pair{"", "5"}, {"RANDOM_SEED 7\n", "7"}})
    {
        Run(HPCC + settings, 1);
        m_folder.Run("NS_GLOBAL_VALUE=RngRun=5 '" + GetProgramPath("rdma-sim") +
                     "' --hpccConfig=c.txt --out=out");
        EXPECT_EQ(GetSetting("seed"), seed);
    }
}

TEST_F(HpccAgreement, TheSummaryRecordsTheConfigsLossAndFailure)
{
    Run(HPCC + "ERROR_RATE_PER_LINK 0.001\nLINK_DOWN 100 9 17\n",
        1,
        "--out=out --fail=host:node=8,at=2s");
    EXPECT_EQ(GetSetting("ERROR_RATE_PER_LINK"), "0.001");
    EXPECT_EQ(GetSetting("fail"), "host:node=8,at=2s+link:a=9,b=17,at=2000100000000ps");
}

TEST_F(HpccAgreement, LossAndLinkFailureDoNotHangOrHideFlows)
{
    EXPECT_EQ(Run(HPCC + "ERROR_RATE_PER_LINK 0.001\n", 2).status, 0);
    EXPECT_GT(GetMeanSlowdown(), 2);
    // A link's own loss comes first.
    EXPECT_EQ(Run(HPCC + "ERROR_RATE_PER_LINK 1\n", 1, "--topology=star:hosts=2,loss=1e-12").status,
              0);
    const CommandResult run = Run(HPCC + "LINK_DOWN 100 2 17\n", 2);
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.err, HasSubstr("1 of 2 flows can never finish"));
    EXPECT_THAT(Run(HPCC + "LINK_DOWN 100 2 3\n", 2).err,
                HasSubstr("c.txt:16: LINK_DOWN: no link joins"));
}

} // namespace

} // namespace ns3::rdma
