// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

namespace ns3::rdma
{

namespace
{

class LossRecovery : public FabricTest, public testing::WithParamInterface<std::string>
{
  protected:
    /// Send a second copy of one in about @p period of the frames that reach a switch's port.
    void Duplicate(NodeId node, PortId port, uint32_t period)
    {
        m_fabric->GetDevice(node, port)
            ->Observe(
                {PortEvent::RECEIVE, [dice = Dice(node), period](const PortEvent& event) mutable {
                     if (event.frame->opcode == Opcode::PFC || dice.Between(1, period) > 1)
                     {
                         return;
                     }
                     Station& station = *event.port.station;
                     Frame* copy = station.GetPool().Take();
                     static_cast<FrameFields&>(*copy) = *event.frame;
                     copy->flags &= ~Frame::TELEMETRY;
                     station.GetSwitch()->Receive(station.GetPort(event.port.id), copy);
                 }});
    }

    /// Hosts 0 and 1 on leaves 2 and 3, joined through spines 4 and 5 by paths of unequal delay.
    void BuildRough(Dice& dice)
    {
        const auto loss = dice.OneOf<double>({0, 0.003, 0.03});
        Topology topology = MakeLeafSpine(
            2,
            1,
            2,
            {100 * GBPS, dice.OneOf<Picoseconds>({50 * NANOSECOND, MICROSECOND}), loss},
            {100 * GBPS, MICROSECOND, loss});
        topology.SetLinkProperties(
            2,
            {40 * GBPS, static_cast<Picoseconds>(dice.Scale(1e6, 1e7)), loss});
        Build(topology,
              {{"Nic::Recovery", GetParam()},
               {"Nic::InitialPsn", std::to_string((1 << 24) - dice.Between(1, 200))},
               {"Nic::Mtu", "256"},
               {"Nic::AckInterval", dice.OneOf<std::string>({"1", "4"})},
               {"Nic::RnrTimer", "2"},
               {"Nic::RnrRetryCount", "7"},
               {"Nic::RetryCount", "50"},
               {"routing", dice.OneOf<std::string>({"auto", "spray"})},
               {"cc", dice.OneOf<std::string>({"none", "dcqcn", "hpcc", "swift"})}});
        if (dice.Between(0, 1))
        {
            Duplicate(2, 0, 20);
            Duplicate(3, 0, 20);
        }
    }

    struct Posted
    {
        std::vector<std::pair<Verb, uint64_t>> sends;
        std::vector<uint64_t> recvs; ///< The indexes of the sends that need one.
        uint64_t bytes{0};           ///< Towards the peer.
    };

    Posted PostRandom(Dice& dice, const Ptr<QueuePair>& from, const Ptr<QueuePair>& to)
    {
        Posted posted;
        Picoseconds time = 0;
        Picoseconds recvTime = 0;
        for (uint64_t id = 0, count = dice.Between(1, 30); id < count; ++id)
        {
            const auto verb = dice.OneOf<Verb>({Verb::WRITE,
                                                Verb::WRITE_WITH_IMMEDIATE,
                                                Verb::SEND,
                                                Verb::SEND_WITH_IMMEDIATE,
                                                Verb::READ});
            const uint64_t bytes = dice.Scale(1, 20000) - 1;
            time += dice.Between(0, 1) * dice.Scale(1e3, 1e7);
            At(time, [=] { from->Post(verb, bytes, id, id); });
            posted.sends.emplace_back(verb, bytes);
            posted.bytes += verb == Verb::READ ? 0 : bytes;
            if (verb != Verb::WRITE && verb != Verb::READ)
            {
                recvTime += dice.Between(0, 1) * dice.Scale(1e3, 3e7);
                At(recvTime, [=] { to->PostRecv(bytes, id); });
                posted.recvs.push_back(id);
            }
        }
        return posted;
    }

    /// Expect one completion for each request, in order: successes, then at most one error, then
    /// flushes.
    static void ExpectInOrder(const Posted& posted,
                              const std::vector<Completion>& sender,
                              const std::vector<Completion>& receiver,
                              bool mayFail)
    {
        uint64_t sends = 0;
        bool failed = false;
        for (const Completion& completion : sender)
        {
            if (completion.verb != Verb::RECV)
            {
                ASSERT_EQ(completion.id, sends);
                ASSERT_EQ(std::pair(completion.verb, completion.bytes), posted.sends[sends++]);
                ASSERT_TRUE(
                    completion.status ==
                        (failed ? CompletionStatus::FLUSHED : CompletionStatus::SUCCESS) ||
                    (mayFail && !failed && completion.status == CompletionStatus::RETRY_EXCEEDED) ||
                    (mayFail && completion.status == CompletionStatus::FLUSHED));
                failed = completion.status != CompletionStatus::SUCCESS;
            }
        }
        EXPECT_EQ(sends, posted.sends.size());
        size_t recvs = 0;
        for (const Completion& completion : receiver)
        {
            if (completion.verb == Verb::RECV && completion.status == CompletionStatus::SUCCESS)
            {
                ASSERT_EQ(completion.id, posted.recvs.at(recvs++));
                const auto [verb, bytes] = posted.sends[completion.id];
                EXPECT_EQ(completion.bytes, bytes);
                EXPECT_EQ(completion.immediate, verb == Verb::SEND ? 0 : completion.id);
            }
        }
        EXPECT_TRUE(recvs == posted.recvs.size() || (mayFail && failed));
    }
};

TEST_P(LossRecovery, EachMessageCompletesOnceAndInOrder)
{
    for (uint32_t seed = 0; seed < 300; ++seed)
    {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        BuildRough(dice);
        if (const uint32_t link = dice.Between(0, 11); link < 6)
        {
            const Picoseconds down = dice.Scale(1e6, 1e8);
            At(down, [this, link] { m_fabric->SetLinkUp(link, false); });
            At(down + dice.Scale(1e5, 1e9), [this, link] { m_fabric->SetLinkUp(link, true); });
        }
        const auto [local, remote] = Connect(0, 1);
        const Posted out = PostRandom(dice, local, remote);
        const Posted back = PostRandom(dice, remote, local);
        Simulator::Run();
        ExpectInOrder(out, m_local, m_remote, false);
        ExpectInOrder(back, m_remote, m_local, false);
        ASSERT_EQ(remote->GetReceivedBytes(), out.bytes);
        ASSERT_EQ(local->GetReceivedBytes(), back.bytes);
    }
}

TEST_P(LossRecovery, ALastingFailureEndsEachMessageWithTheRightStatus)
{
    int failures = 0;
    for (uint32_t seed = 0; seed < 60; ++seed)
    {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        BuildRough(dice);
        At(dice.Scale(1e6, 3e7), [this] { m_fabric->SetNodeUp(3, false); });
        const auto [local, remote] = Connect(0, 1);
        const Posted out = PostRandom(dice, local, remote);
        Simulator::Run();
        ExpectInOrder(out, m_local, m_remote, true);
        const auto exceeded =
            std::count_if(m_local.begin(), m_local.end(), [](const Completion& each) {
                return each.status == CompletionStatus::RETRY_EXCEEDED;
            });
        ASSERT_EQ(exceeded, local->IsInError());
        failures += exceeded;
    }
    EXPECT_GT(failures, 30);
}

TEST_P(LossRecovery, LosingTheLastPacketOrItsAnswerCostsOneTimeout)
{
    for (const auto& [verb, node, opcode] : {std::tuple{Verb::WRITE, 1, Opcode::WRITE_LAST},
                                             {Verb::WRITE, 0, Opcode::ACKNOWLEDGE},
                                             {Verb::READ, 1, Opcode::READ_REQUEST},
                                             {Verb::READ, 0, Opcode::READ_RESPONSE_LAST}})
    {
        Build(MakeStar(2), {{"Nic::Recovery", GetParam()}});
        LoseFrames(node, 0, [opcode = opcode](const Frame& frame) {
            return frame.opcode == opcode && (frame.psn == 2 || opcode == Opcode::READ_REQUEST);
        });
        Connect(0, 1).local->Post(verb, 3000, 0);
        Simulator::Run();
        ASSERT_EQ(m_local.size(), 1);
        EXPECT_EQ(m_local[0].status, CompletionStatus::SUCCESS);
        EXPECT_EQ(m_fabric->GetCounters().drops, 1);
        EXPECT_EQ(m_fabric->GetCounters().timeouts, 1);
    }
}

TEST_P(LossRecovery, OneLossResendsTheWindowOrOnePacket)
{
    Build(MakeStar(2), {{"Nic::Recovery", GetParam()}, {"Nic::SelectiveCap", "3"}});
    LoseFrames(1, 0, [](const Frame& frame) { return frame.psn == 100; });
    // The NAK comes a round trip of 4.19 us after packet 101 began, and a packet takes 88.48 ns.
    EXPECT_EQ(RunFlows({{0, 1, 1024000}})[0].retransmissions, GetParam() == "GoBackN" ? 49 : 1);
    EXPECT_EQ(m_fabric->GetCounters().timeouts, 0);
}

TEST_P(LossRecovery, OneLostResponseDoesNotHoldUpSeveralReads)
{
    Build(MakeStar(2), {{"Nic::Recovery", GetParam()}});
    LoseFrames(0, 0, [](const Frame& frame) { return frame.psn == 10; });
    const Ptr<QueuePair> reader = Connect(0, 1).local;
    for (int read = 0; read < 8; ++read)
    {
        reader->PostRead(64 * 1024);
    }
    Simulator::Run();
    ASSERT_EQ(m_local.size(), 8);
    EXPECT_EQ(m_fabric->GetCounters().timeouts, 0);
    // A packet takes 88.48 ns. The first request and the repeated one each cost a round trip.
    EXPECT_LT(m_local.back().time, 8 * 64 * 88480 + 3 * 4200 * NANOSECOND);
}

TEST_P(LossRecovery, LossesInAReadDoNotSlowTheReadsAfterIt)
{
    for (const char* algorithm : {"dctcp", "swift", "aimd"})
    {
        for (const auto& [node, opcode, psn] : {std::tuple{0, Opcode::READ_RESPONSE_MIDDLE, 1U},
                                                {0, Opcode::READ_RESPONSE_LAST, 31U},
                                                {1, Opcode::READ_REQUEST, 0U}})
        {
            Build(MakeStar(2), {{"Nic::Recovery", GetParam()}, {"cc", algorithm}});
            LoseFrames(node, 0, [opcode = opcode, psn = psn](const Frame& frame) {
                return frame.opcode == opcode && frame.psn == psn;
            });
            const Ptr<QueuePair> reader = Connect(0, 1).local;
            const auto timeReads = [&](int count) {
                const Time start = Simulator::Now();
                for (int read = 0; read < count; ++read)
                {
                    reader->PostRead(4096);
                }
                Simulator::Run();
                return m_local.back().time - ToPicoseconds(start);
            };
            timeReads(8);
            ASSERT_EQ(m_fabric->GetCounters().drops, 1);
            EXPECT_LT(timeReads(500), 1.1 * 2000 * 88480) << algorithm << " " << psn;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Modes,
                         LossRecovery,
                         testing::Values("GoBackN", "Selective"),
                         [](const auto& mode) { return mode.param; });

using SelectiveRepeat = FabricTest;

TEST_F(SelectiveRepeat, KeepsNineTenthsOfTheGoodputAtOnePercentLoss)
{
    Build(MakeStar(2, {100 * GBPS, MICROSECOND, 1 - std::sqrt(0.99)}),
          {{"Nic::Recovery", "Selective"},
           {"Nic::SelectiveCap", "2"},
           {"Nic::RetransmitTimeout", "8.4us"}});
    const FlowResult result = RunFlows({{0, 1, 50000000}})[0];
    EXPECT_GT(result.retransmissions, 400);
    EXPECT_GE(result.idealTime, 0.9 * result.completionTime);
}

} // namespace

} // namespace ns3::rdma
