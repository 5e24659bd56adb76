// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-aimd.h"
#include "ns3/rdma-dcqcn.h"
#include "ns3/rdma-guided-ops.h"
#include "ns3/rdma-inbound-flow.h"

namespace ns3::rdma
{

namespace
{

constexpr Picoseconds RTT = 8 * MICROSECOND;
constexpr Picoseconds INTERVAL = 10 * MICROSECOND;
/// Of 1,000-byte frames at 50 Gb/s.
constexpr Picoseconds SPACING = 160 * NANOSECOND;

/// A flow that is guided to half of a 100 Gb/s link.
class GuideVerdict : public testing::Test
{
  protected:
    /// Receive @p count frames in each of three intervals. @return the verdict then
    RateGuide::Verdict Feed(int count, Picoseconds spacing, bool marked, bool full)
    {
        Frame frame{};
        frame.opcode = Opcode::SEND_MIDDLE;
        frame.size = frame.payload = 1000;
        frame.flags = marked ? Frame::MARKED : 0;
        for (int interval = 0; interval < 3; ++interval)
        {
            for (int i = 0; i < count; ++i)
            {
                m_flow.Receive(frame, m_now + i * spacing);
            }
            m_flow.Review(m_now += INTERVAL, {100e9, true, full});
        }
        return m_flow.GetGuide().GetVerdict();
    }

    InboundFlow m_flow{0, RTT, 50e9};
    Picoseconds m_now{0};
};

TEST_F(GuideVerdict, OnAFullLinkMarksAreItsOwn)
{
    EXPECT_EQ(Feed(62, SPACING, true, true), RateGuide::CONGESTED);
}

TEST_F(GuideVerdict, EvenlySpacedMarksOnAnIdleLinkAreFromElsewhere)
{
    EXPECT_EQ(Feed(20, 3 * SPACING, true, false), RateGuide::ELSEWHERE);
    EXPECT_TRUE(m_flow.IsLimited());
    EXPECT_NEAR(m_flow.GetRate(), 16e9, 1);
    // Others fill the link with what it leaves, which does not make it congested.
    EXPECT_EQ(Feed(20, 3 * SPACING, true, true), RateGuide::ELSEWHERE);
    EXPECT_EQ(Feed(62, SPACING, false, false), RateGuide::CLEAR);
    EXPECT_FALSE(m_flow.IsLimited());
}

TEST_F(GuideVerdict, BurstsBetweenSilencesShowAVictim)
{
    EXPECT_EQ(Feed(20, SPACING / 2, true, false), RateGuide::VICTIM);
}

TEST_F(GuideVerdict, AWriteGivesUpItsShareARoundTripBeforeItsEnd)
{
    Frame frame{};
    frame.opcode = Opcode::WRITE_FIRST;
    frame.size = frame.payload = 1000;
    frame.length = 200000;
    for (int i = 0; i < 149; ++i)
    {
        m_flow.Receive(frame, i * SPACING);
        frame.opcode = Opcode::WRITE_MIDDLE;
    }
    // 50 Gb/s for 8 us is 50,000 bytes.
    EXPECT_EQ(m_flow.GetRemaining(), 51000);
    EXPECT_TRUE(m_flow.WantsShare());
    m_flow.Receive(frame, 149 * SPACING);
    EXPECT_FALSE(m_flow.WantsShare());
}

TEST_F(GuideVerdict, AWriteThatGoesOnPastItsLengthHasAShareAgain)
{
    Frame frame{};
    frame.opcode = Opcode::WRITE_FIRST;
    frame.size = frame.payload = 1000;
    frame.length = 200000;
    for (int i = 0; i < 300; ++i)
    {
        m_flow.Receive(frame, i * SPACING);
        frame.opcode = Opcode::WRITE_MIDDLE;
        ASSERT_EQ(m_flow.WantsShare(), i < 149 || i >= 200) << i;
    }
    // It is still under way, so a short silence is not its end.
    EXPECT_FALSE(m_flow.IsGone(300 * SPACING + 2 * INTERVAL, INTERVAL));
}

/// A sender that runs DCQCN at 100 Gb/s.
class GuidedSender : public testing::Test
{
  protected:
    GuidedSender()
    {
        m_ops->Start(m_state);
    }

    void Acknowledge(double rate, RateGuide::Verdict verdict, Picoseconds rtt = 2 * RTT)
    {
        m_state.now += 5 * MICROSECOND;
        m_ops->OnAck(m_state, {rtt, 1000, false, {}, {rate, verdict}});
    }

    CongestionState m_state{100e9, 1e5, 100e9, 1e9, 0, RTT, 1e5, 1000, 3, 1, 0};
    Ptr<GuidedOps> m_ops{CreateObject<GuidedOps>(CreateObject<Dcqcn>(),
                                                 WINDOW_NONE,
                                                 GuideSettings{INTERVAL, 1, 1, 0.1})};
};

TEST_F(GuidedSender, ACapLeavesTheAlgorithmsOwnRate)
{
    EXPECT_EQ(m_state.window, 1e5);
    Acknowledge(10e9, RateGuide::ELSEWHERE);
    EXPECT_EQ(m_state.rate, 10e9);
    EXPECT_EQ(m_state.window, 1e4);
    Acknowledge(100e9, RateGuide::ELSEWHERE);
    EXPECT_EQ(m_state.rate, 100e9);
}

TEST_F(GuidedSender, OnlyCongestionHereUndoesACut)
{
    m_ops->OnCnp(m_state);
    Acknowledge(80e9, RateGuide::ELSEWHERE, RTT);
    EXPECT_NEAR(m_state.rate, 50e9, 1e9);
    Acknowledge(80e9, RateGuide::CONGESTED);
    EXPECT_EQ(m_state.rate, 80e9);
}

TEST_F(GuidedSender, CongestionHereMovesAWindowUpToTheGuide)
{
    m_ops = CreateObject<GuidedOps>(CreateObject<Aimd>(),
                                    WINDOW_FIXED,
                                    GuideSettings{INTERVAL, 1, 1, 0.1});
    m_ops->Start(m_state);
    m_ops->OnLoss(m_state, true);
    EXPECT_EQ(m_state.window, 5e4);
    Acknowledge(80e9, RateGuide::CONGESTED, RTT);
    EXPECT_DOUBLE_EQ(m_state.window, 8e4);
}

TEST_F(GuidedSender, AVictimIgnoresCnps)
{
    Acknowledge(100e9, RateGuide::VICTIM);
    m_ops->OnCnp(m_state);
    Acknowledge(100e9, RateGuide::VICTIM);
    EXPECT_EQ(m_state.rate, 100e9);
}

} // namespace

} // namespace ns3::rdma
