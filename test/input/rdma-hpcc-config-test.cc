// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-hpcc-config.h"

namespace ns3::rdma
{

namespace
{

using testing::EndsWith;

HpccConfig
ReadConfig(const std::string& text)
{
    const TemporaryFolder folder;
    return ReadHpccConfig(folder.Write("config.txt", text));
}

TEST(HpccConfig, AbsentKeysHaveTheIntendedDefaults)
{
    const HpccConfig config = ReadConfig("ENABLE_QCN 1");
    EXPECT_EQ(config.cc, "dcqcn");
    EXPECT_EQ(config.ewmaGain, 0.0625);
    EXPECT_EQ(config.rpTimer, 1500 * MICROSECOND);
    EXPECT_EQ(config.ackInterval, 1);
    EXPECT_EQ(config.stopTime, 3010 * MILLISECOND);
    EXPECT_EQ(config.topologyFile + config.flowFile + config.warning, "");
}

TEST(HpccConfig, ValuesComeInOurUnits)
{
    const HpccConfig config = ReadConfig("Settings of the second run\r\n"
                                         "CC_MODE 3 {1: DCQCN, 3: HPCC}\r\n"
                                         "SIMULATOR_STOP_TIME 2.50\n"
                                         "rp_timer\t0,5\n"
                                         "ALPHA_RESUME_INTERVAL 2\nRATE_DECREASE_INTERVAL 3\n"
                                         "RATE_AI 20Mb/s\nRATE_HAI 0.2 Gb/s\nMIN_RATE 1e6\n"
                                         "DCTCP_RATE_AI 615Mb/s\nBUFFER_SIZE 32\n"
                                         "PACKET_PAYLOAD_SIZE 9000\nLINK_DOWN 150 4 5\n"
                                         "QLEN_MON_START 2000000000\nQLEN_MON_END 2010000000");
    EXPECT_EQ(config.cc, "hpcc");
    EXPECT_EQ(config.stopTime, 2500 * MILLISECOND);
    EXPECT_EQ(std::tie(config.rpTimer, config.alphaResumeInterval, config.rateDecreaseInterval),
              std::tuple(500000, 2000000, 3000000));
    EXPECT_EQ(std::tie(config.rateAi, config.rateHai, config.minRate, config.dctcpRateAi),
              std::tuple(20000000, 200000000, 1000000, 615000000));
    EXPECT_EQ(config.bufferBytes, 32 * 1024 * 1024);
    EXPECT_EQ(config.payloadBytes, 9000);
    ASSERT_TRUE(config.linkDown);
    EXPECT_EQ(std::tie(config.linkDown->time, config.linkDown->a, config.linkDown->b),
              std::tuple(2000150 * MICROSECOND, 4, 5));
    EXPECT_EQ(config.qlenMonEnd - config.qlenMonStart, 10 * MILLISECOND);
    EXPECT_THAT(config.GetPlace("CC_MODE"), EndsWith("config.txt:2"));
    EXPECT_EQ(config.warning, "");
}

TEST(HpccConfig, EachFlagSetsItsOwnMember)
{
    using C = HpccConfig;
    const std::map<std::string, bool C::*> flags{{"ENABLE_QCN", &C::enableQcn},
                                                 {"ENABLE_PFC", &C::enablePfc},
                                                 {"ENABLE_IRN", &C::enableIrn},
                                                 {"ACK_HIGH_PRIO", &C::ackHighPrio},
                                                 {"HAS_WIN", &C::hasWin},
                                                 {"VAR_WIN", &C::varWin},
                                                 {"GLOBAL_T", &C::globalT},
                                                 {"RATE_BOUND", &C::rateBound},
                                                 {"FAST_REACT", &C::fastReact},
                                                 {"CLAMP_TARGET_RATE", &C::clampTargetRate},
                                                 {"MULTI_RATE", &C::multiRate},
                                                 {"SAMPLE_FEEDBACK", &C::sampleFeedback}};
    for (const auto& [key, member] : flags)
    {
        EXPECT_TRUE(ReadConfig(key + " 1").*member) << key;
        EXPECT_FALSE(ReadConfig(key + " 0").*member) << key;
    }
}

TEST(HpccConfig, PathsKeepTheirSpacesAndSigns)
{
    const HpccConfig config = ReadConfig("TOPOLOGY_FILE my runs/caf\u00e9 1,5;a.txt {input}\n"
                                         "FLOW_FILE \"run #2/flows.txt\"\n"
                                         "FCT_OUTPUT_FILE //share/fct.txt // results\n");
    EXPECT_EQ(config.topologyFile, "my runs/caf\u00e9 1,5;a.txt");
    EXPECT_EQ(config.flowFile, "run #2/flows.txt");
    EXPECT_EQ(config.fctOutputFile, "//share/fct.txt");
}

TEST(HpccConfig, EcnMapsAreByExactRate)
{
    const HpccConfig config = ReadConfig("KMIN_MAP 2 25000000000 100 100Gbps 400\n"
                                         "KMAX_MAP 2 25000000000 400 100Gbps 1600\n"
                                         "PMAX_MAP 1 100000000000 0.2\n");
    const HpccConfig::Ecn ecn = config.GetEcn(100 * GBPS);
    EXPECT_EQ(std::tie(ecn.kMin, ecn.kMax, ecn.pMax), std::tuple(400000, 1600000, 0.2));
    EXPECT_REFUSED(config.GetEcn(25 * GBPS), ":3: PMAX_MAP has no entry for the links of 25Gbps");
    EXPECT_REFUSED(ReadConfig("KMIN_MAP 2 1e9 5\n"), ":1: expected 'KMIN_MAP n, then n pairs");
    EXPECT_REFUSED(ReadConfig("KMAX_MAP 1 1e9 4\nKMIN_MAP 1 1e9 5\n"), ":2: KMIN_MAP is above");
}

TEST(HpccConfig, ReadsTheForks)
{
    const HpccConfig config =
        ReadConfig("QLEN_MON_START 2.0\nQLEN_MON_END 2.01\nLB_MODE 6\n"
                   "FLOWGEN_STOP_TIME 2.01\nRANDOM_SEED 9\nLINK_DOWN 0 0 0\n");
    EXPECT_TRUE(config.ackHighPrio);
    EXPECT_EQ(config.qlenMonEnd, 2010 * MILLISECOND);
    EXPECT_EQ(config.stopTime, 2110 * MILLISECOND);
    EXPECT_EQ(config.routing, "flowlet");
    EXPECT_EQ(config.randomSeed, 9);
    EXPECT_FALSE(config.linkDown);
    EXPECT_EQ(ReadConfig("SIMULATOR_STOP_TIME 5\nFLOWGEN_STOP_TIME 2").stopTime, 5 * SECOND);
    EXPECT_EQ(ReadConfig("SIMULATOR_STOP_TIME 40000000000000.00").stopTime, NEVER);
}

TEST(HpccConfig, OneWarningNamesEveryKeyNotUsed)
{
    const HpccConfig config =
        ReadConfig("CC_MODE 1\nENABLE_TRACE 1\nHAS_WNI 0\nCC_MODE 0\nZETA 4\nPAUSE_TIME 5\n");
    EXPECT_EQ(config.cc, "none");
    EXPECT_THAT(config.warning,
                EndsWith("config.txt: no effect here: ENABLE_TRACE, PAUSE_TIME; "
                         "repeated, and the last wins: CC_MODE; "
                         "unknown: 'HAS_WNI' (did you mean HAS_WIN?), 'ZETA'"));
}

TEST(HpccConfig, WhatCannotBeHonouredIsRefusedByName)
{
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"\nCC_MODE 10", "config.txt:2: CC_MODE '10' (HPCC-PINT) is not implemented"},
             {"CC_MODE 12", "choose from 0 (none), 1 (dcqcn), 3 (hpcc), 7 (timely), 8 (dctcp)"},
             {"LB_MODE 9", "LB_MODE '9' (ConWeave) is not implemented"},
             {"L2_BACK_TO_ZERO 1", "L2_BACK_TO_ZERO '1' cannot be honoured"},
             {"NIC_TOTAL_PAUSE_TIME 3", "NIC_TOTAL_PAUSE_TIME '3' cannot be honoured"},
             {"PAUSE_TIME 0", "ENABLE_PFC 0"},
             {"PACKET_PAYLOAD_SIZE 60001", "must be from 1 to 60000"},
             {"L2_ACK_INTERVAL 0", "must be from 1"},
             {"EWMA_GAIN 0", "must be above zero"},
             {"RP_TIMER 0", "must be from 1ns"},
             {"RATE_AI 50", "give a unit"},
             {"BUFFER_SIZE 33554432", "a bare number is in MiB"},
             {"LINK_DOWN 0 1 2", "a time of 0 means no failure"},
             {"HAS_WIN", "expected 'HAS_WIN value'"},
             {"FLOW_FILE", "FLOW_FILE is missing"},
             {"CC_MODE=3", "write 'CC_MODE value'"},
             {"ENABLE_TRACE 1 CC_MODE 3", "CC_MODE must start a line"},
             {"3 1 2\n2\n", "no config here"},
         })
    {
        const std::string config = text;
        EXPECT_REFUSED(ReadConfig(config), message);
    }
}

} // namespace

} // namespace ns3::rdma
