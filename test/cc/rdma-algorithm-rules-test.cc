// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-dcqcn-paper.h"
#include "ns3/rdma-dcqcn.h"
#include "ns3/rdma-dctcp.h"
#include "ns3/rdma-hpcc.h"
#include "ns3/rdma-power-tcp.h"
#include "ns3/rdma-swift.h"
#include "ns3/rdma-timely.h"

namespace ns3::rdma
{

namespace
{

constexpr double LINE = 100e9;

/// Drives one algorithm by hand, on a path of 10 us and 125,000 bytes.
class Rules : public testing::Test
{
  protected:
    template <typename Algorithm>
    void Start()
    {
        m_algorithm = CreateObject<Algorithm>()->Fork();
        m_algorithm->Start(m_state);
    }

    /// An ACK for all that was sent, so that it ends a round.
    double EndRound(Picoseconds rtt,
                    bool marked = false,
                    const std::vector<TelemetryHop>& hops = {})
    {
        m_state.now += rtt;
        m_state.ackedBytes = m_state.sentBytes + 1000;
        m_state.sentBytes += 10000;
        m_algorithm->OnAck(m_state, {rtt, 1000, marked, hops});
        return m_state.rate = m_state.Clamp(m_state.rate);
    }

    double GetRateAt(Picoseconds time)
    {
        m_state.now = time;
        m_algorithm->OnSend(m_state, 1000);
        return m_state.rate;
    }

    void Notify(Picoseconds time)
    {
        m_state.now = time;
        m_algorithm->OnCnp(m_state);
    }

    CongestionState m_state{LINE, 125000, LINE, 1e9, 0, 10 * MICROSECOND, 125000, 1000, 1, 0, 0};
    Ptr<CongestionOps> m_algorithm;
};

TEST_F(Rules, DcqcnAgreesWithTimersThatTick)
{
    Start<Dcqcn>();
    Dice dice(3);
    double rate = LINE;
    double target = LINE;
    double alpha = 1;
    int stage = 0;
    int increaseAt = -1;
    bool forAlpha = false;
    bool forCut = true;
    Notify(0);
    for (int us = 1; us < 20000; ++us)
    {
        if (us % 4000 < 100 && dice.Between(0, 20) == 0)
        {
            Notify(us * MICROSECOND - 500 * NANOSECOND);
            forAlpha = forCut = true;
        }
        alpha = alpha * 255 / 256 + (std::exchange(forAlpha, false) ? 1.0 / 256 : 0);
        if (us % 4 == 0 && std::exchange(forCut, false))
        {
            target = std::exchange(stage, 0) > 0 ? rate : target;
            rate = std::max(1e9, rate * (1 - alpha / 2));
            increaseAt = us + 300;
        }
        if (us == increaseAt)
        {
            target = std::min(LINE, target + (stage == 0 ? 0 : stage == 1 ? 20e6 : 200e6));
            rate = (rate + target) / 2;
            ++stage;
            increaseAt += 300;
        }
        if (us % 37 == 0)
        {
            ASSERT_NEAR(GetRateAt(us * MICROSECOND + 2 * NANOSECOND), rate, 100) << us;
        }
    }
}

TEST_F(Rules, DcqcnPaperHalvesThenRecoversThenAdds)
{
    Start<DcqcnPaper>();
    Notify(0);
    Notify(50 * MICROSECOND);
    EXPECT_EQ(m_state.rate, 25e9);
    EXPECT_EQ(GetRateAt(105 * MICROSECOND), 37.5e9);
    EXPECT_EQ(GetRateAt(270 * MICROSECOND), 50e9 - 25e9 / 16);
    const double recovered = 50e9 - 25e9 / 32 + 50e6;
    EXPECT_EQ(GetRateAt(325 * MICROSECOND), recovered);
    Notify(326 * MICROSECOND);
    EXPECT_NEAR(m_state.rate, recovered * (1 - std::pow(255.0 / 256, 5) / 2), 1);
}

TEST_F(Rules, TimelyFollowsItsFourCases)
{
    Start<Timely>();
    EXPECT_EQ(EndRound(60 * MICROSECOND), LINE);
    const double cut = LINE * (1 - 0.8 * 0.875 * 10 / 20);
    EXPECT_NEAR(EndRound(70 * MICROSECOND), cut, 1);
    EXPECT_NEAR(EndRound(60 * MICROSECOND), cut + 100e6, 1);
    for (int round = 0; round < 4; ++round)
    {
        EndRound(10 * MICROSECOND);
    }
    EXPECT_NEAR(EndRound(49 * MICROSECOND), cut + 5 * 100e6 + 500e6, 1);
    EXPECT_NEAR(EndRound(1000 * MICROSECOND), (cut + 1e9) * (1 - 0.8 * 0.5), 1);
}

TEST_F(Rules, DctcpCutsByHalfOfAlphaOnceARound)
{
    Start<Dctcp>();
    EXPECT_EQ(EndRound(MICROSECOND, true), 50e9);
    m_state.ackedBytes += 1000;
    m_algorithm->OnAck(m_state, {MICROSECOND, 1000, true, {}});
    EXPECT_EQ(m_state.rate, 50e9);
    // One packet of 1,000 bytes for each 10 us.
    EXPECT_EQ(EndRound(MICROSECOND), 50.8e9);
    const double alpha = (15.0 / 16 + 0.2 / 16) * 15 / 16 + 0.1 / 16;
    EXPECT_NEAR(EndRound(MICROSECOND, true), 50.8e9 * (1 - alpha / 2), 1);
}

TEST_F(Rules, DctcpCountsShortPacketsAsShort)
{
    Start<Dctcp>();
    // Of 50 messages of 100 bytes in a round, the last is marked.
    for (int message = 1; message <= 51; ++message)
    {
        m_state.ackedBytes = 100 * message;
        m_state.sentBytes = m_state.ackedBytes + 4900;
        m_state.rate = LINE;
        m_algorithm->OnAck(m_state, {MICROSECOND, 100, message == 51, {}});
    }
    EXPECT_NEAR(m_state.rate, LINE * (1 - (15.0 / 16 + 1.0 / 50 / 16) / 2), 1);
}

TEST_F(Rules, HpccScalesToTheBusiestHop)
{
    Start<Hpcc>();
    EXPECT_EQ(EndRound(MICROSECOND, false, {{0, 0, 125000, 80, 1}, {0, 0, 0, 80, 2}}), LINE);
    // A full link and a queue of one bandwidth-delay product, for a whole RTT, are a load of 2.
    EXPECT_NEAR(
        EndRound(MICROSECOND,
                 false,
                 {{10 * MICROSECOND, 125000, 200000, 80, 1}, {10 * MICROSECOND, 1000, 0, 80, 2}}),
        LINE * 0.95 / 2 + 40e6,
        1);
    // Another port's counters say nothing yet.
    EXPECT_NEAR(EndRound(MICROSECOND, false, {{20 * MICROSECOND, 99999999, 0, 80, 3}}),
                LINE * 0.95 / 2 + 40e6,
                1);
}

TEST_F(Rules, PowerTcpDividesByPower)
{
    Start<PowerTcp>();
    EndRound(MICROSECOND, false, {{0, 0, 0, 80, 1}});
    // Arrivals at twice the link's rate into a queue of one bandwidth-delay product are a power
    // of 4.
    EXPECT_NEAR(EndRound(MICROSECOND, false, {{10 * MICROSECOND, 125000, 125000, 80, 1}}),
                0.9 * (LINE * 0.95 / 4 + 600e6) + 0.1 * LINE,
                1);
}

TEST_F(Rules, SwiftTracksItsTargetAndPacesBelowOnePacket)
{
    Start<Swift>();
    EndRound(10 * MICROSECOND);
    const double grown = 1000 * (125 + 1 / 125.0);
    EXPECT_NEAR(m_state.window, grown, 1e-6);
    EndRound(30 * MICROSECOND);
    // Scaling reaches to 500 packets, twice what 20 us hold.
    const double scaling = 5 * (1 / std::sqrt(grown / 1000) - 1 / std::sqrt(500)) /
                           (1 / std::sqrt(0.1) - 1 / std::sqrt(500));
    EXPECT_NEAR(m_state.window,
                grown * (1 - 0.8 * (30 - 20 * (1 + 1 / 6.55 + scaling)) / 30),
                1e-6);
    for (int round = 0; round < 20; ++round)
    {
        EndRound(MILLISECOND);
    }
    EXPECT_NEAR(m_state.rate, 0.1 * 1000 * 8 / 1e-3, 1e-3);
}

} // namespace

} // namespace ns3::rdma
