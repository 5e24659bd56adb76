// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-capture-check.h"
#include "rdma-fabric-fixture.h"

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using Status = CompletionStatus;
using Verbs = FabricTest;

MATCHER_P2(Ends, id, status, "")
{
    *result_listener << "id " << arg.id << ", status " << static_cast<int>(arg.status);
    return arg.id == static_cast<uint64_t>(id) && arg.status == status;
}

TEST_F(Verbs, SendAndImmediateConsumeRecvsInOrder)
{
    Build(MakeStar(2));
    const auto [local, remote] = Connect(0, 1);
    remote->PostRecv(5000, 10);
    remote->PostRecv(0, 11);
    remote->PostRecv(0, 12);
    local->PostSend(3000, 1);
    local->PostWrite(2000, 2);
    local->PostWriteWithImmediate(9000, 0xdeadbeef, 3);
    local->PostSendWithImmediate(0, 7, 4);
    Simulator::Run();
    EXPECT_THAT(m_local,
                ElementsAre(Ends(1, Status::SUCCESS),
                            Ends(2, Status::SUCCESS),
                            Ends(3, Status::SUCCESS),
                            Ends(4, Status::SUCCESS)));
    ASSERT_THAT(m_remote,
                ElementsAre(Ends(10, Status::SUCCESS),
                            Ends(11, Status::SUCCESS),
                            Ends(12, Status::SUCCESS)));
    EXPECT_EQ(m_fabric->GetCounters().messages, 4);
    EXPECT_EQ(std::tie(m_remote[0].bytes, m_remote[0].hasImmediate), std::tuple(3000, false));
    EXPECT_EQ(std::tie(m_remote[1].bytes, m_remote[1].immediate), std::tuple(9000, 0xdeadbeef));
    EXPECT_EQ(std::tie(m_remote[2].bytes, m_remote[2].immediate), std::tuple(0, 7));
}

TEST_F(Verbs, AReadTakesItsClosedFormTime)
{
    Build(MakeStar(2));
    Connect(0, 1).local->PostRead(10240);
    Simulator::Run();
    // A request of 98 bytes, and ten responses of which the first and last have an AETH.
    ASSERT_EQ(m_local.size(), 1);
    EXPECT_EQ(m_local[0].time, (2 * 98 + 10 * 1106 + 8 + 1110) * 80 + 4 * MICROSECOND);
}

TEST_F(Verbs, AnAckLeavesAfterTheLastResponseOfAnEarlierRead)
{
    Build(MakeStar(2));
    const Ptr<QueuePair> local = Connect(0, 1).local;
    local->PostRead(10240);
    local->PostWrite(100);
    Simulator::Run();
    ASSERT_EQ(m_local.size(), 2);
    EXPECT_EQ(m_local[0].time, (2 * 98 + 10 * 1106 + 8 + 1110) * 80 + 4 * MICROSECOND);
    EXPECT_EQ(m_local[1].time - m_local[0].time, 86 * 80);
    EXPECT_EQ(local->GetRetransmissions(), 0);
}

TEST_F(Verbs, APingPongRunsFromCompletionsOnBothHosts)
{
    for (const Picoseconds delay : {Picoseconds{0}, 25 * NANOSECOND, MICROSECOND, MILLISECOND})
    {
        Build(MakeStar(2, {100 * GBPS, delay}));
        const Nic::Ends ends = m_fabric->GetNic(0)->Connect(m_fabric->GetNic(1));
        int left = 100;
        Time last;
        for (const Ptr<QueuePair>& end : {ends.local, ends.remote})
        {
            end->PostRecv(1000);
            end->SetCompletionHandler([&, end](const Completion& completion) {
                if (completion.verb == Verb::RECV && (last = Simulator::Now(), --left > 0))
                {
                    end->PostRecv(1000);
                    end->PostSend(1000);
                }
            });
        }
        ends.local->PostSend(1000);
        Simulator::Run();
        // 1,082 bytes twice is 173.12 ns. An answer waits for the ACK's 6.88 ns, less the rounding.
        EXPECT_EQ(last, ToTime(100 * (2 * delay + 173120) + 99 * 6880));
    }
}

TEST_F(Verbs, ASendWaitsOutRnrNaksUntilARecvIsPosted)
{
    for (const auto& [code, wait] : std::map<int, Picoseconds>{{1, 10},
                                                               {2, 20},
                                                               {3, 30},
                                                               {7, 120},
                                                               {12, 640},
                                                               {31, 491520},
                                                               {0, 655360}})
    {
        Build(MakeStar(2), {{"Nic::RnrTimer", std::to_string(code)}});
        const auto [local, remote] = Connect(0, 1);
        local->PostSend(100, 1);
        At(5 * MICROSECOND, [remote = remote] { remote->PostRecv(100); });
        Simulator::Run();
        ASSERT_THAT(m_local, ElementsAre(Ends(1, Status::SUCCESS)));
        EXPECT_EQ(m_local[0].time,
                  wait * MICROSECOND + 2 * (2 * (182 + 86) * 80 + 4 * MICROSECOND));
    }
}

TEST_F(Verbs, UsedUpRnrRetriesFlushTheRest)
{
    Build(MakeStar(2), {{"Nic::RnrRetryCount", "2"}});
    const Ptr<QueuePair> local = Connect(0, 1).local;
    local->PostWrite(100, 1);
    local->PostSend(5000, 2);
    local->PostWrite(100, 3);
    local->PostRecv(100, 4);
    At(SECOND, [local] { local->PostWrite(100, 5); });
    Simulator::Run();
    EXPECT_THAT(m_local,
                ElementsAre(Ends(1, Status::SUCCESS),
                            Ends(2, Status::RNR_RETRY_EXCEEDED),
                            Ends(3, Status::FLUSHED),
                            Ends(4, Status::FLUSHED),
                            Ends(5, Status::FLUSHED)));
    EXPECT_EQ(m_fabric->GetCounters().rnrNaks, 3);
    EXPECT_TRUE(local->IsInError());
}

TEST_F(Verbs, ASendTooLargeForItsRecvFailsBothEnds)
{
    Build(MakeStar(2));
    const auto [local, remote] = Connect(0, 1);
    remote->PostRecv(2999, 1);
    remote->PostRecv(5000, 2);
    local->PostSend(3000, 3);
    local->PostSend(10, 4);
    Simulator::Run();
    EXPECT_THAT(m_remote,
                ElementsAre(Ends(1, Status::LOCAL_LENGTH_ERROR), Ends(2, Status::FLUSHED)));
    EXPECT_THAT(m_local,
                ElementsAre(Ends(3, Status::REMOTE_INVALID_REQUEST), Ends(4, Status::FLUSHED)));
}

TEST_F(Verbs, ASilentPeerUsesUpTheRetriesAtTheSetTimeout)
{
    Build(MakeStar(2), {{"Nic::RetransmitTimeout", "65536ns"}, {"Nic::RetryCount", "3"}});
    const auto [local, remote] = Connect(0, 1);
    remote->Close();
    local->PostWrite(100, 1);
    Simulator::Run();
    ASSERT_THAT(m_local, ElementsAre(Ends(1, Status::RETRY_EXCEEDED)));
    EXPECT_EQ(m_local[0].time, 4 * 65536 * NANOSECOND);
    EXPECT_EQ(local->GetRetransmissions(), 3);
}

TEST_F(Verbs, WhatAHandlerLeavesCanBePolled)
{
    Build(MakeStar(2));
    const Ptr<QueuePair> end = Connect(0, 1).local;
    end->SetCompletionHandler([&end](const Completion&) { end->SetCompletionHandler(nullptr); });
    end->PostRecv(100, 1);
    end->PostRecv(100, 2);
    At(MICROSECOND, [&] { end->Close(); });
    Simulator::Run();
    EXPECT_THAT(end->Poll(), ElementsAre(Ends(2, Status::FLUSHED)));
}

TEST_F(Verbs, CompletionsCanBePolledAndNumbersAreReused)
{
    Build(MakeStar(2));
    const Nic::Ends first = m_fabric->GetNic(0)->Connect(m_fabric->GetNic(1));
    first.local->PostWrite(100, 1);
    first.local->PostWrite(100000000, 2);
    At(20 * MICROSECOND, [&] { first.local->Close(); });
    At(40 * MICROSECOND,
       [&] { EXPECT_EQ(Connect(0, 1).local->GetNumber(), first.local->GetNumber()); });
    Simulator::Run();
    EXPECT_THAT(first.local->Poll(),
                ElementsAre(Ends(1, Status::SUCCESS), Ends(2, Status::FLUSHED)));
    EXPECT_THAT(first.local->Poll(), testing::IsEmpty());
}

TEST_F(Verbs, BadConnectionsAreRefused)
{
    Topology topology = MakeStar(2);
    topology.AddHost();
    Build(topology);
    EXPECT_REFUSED(Connect(0, 0), "two different hosts");
    EXPECT_REFUSED(Connect(0, 2), "node 2 is not a host");
    EXPECT_REFUSED(Connect(0, 3), "cannot reach each other");
}

TEST_F(Verbs, WiresharkAndScapyReadACaptureOfEveryKindOfPacket)
{
    const TemporaryFolder folder;
    Build(MakeStar(3),
          {{"cc", "dcqcn"},
           {"Switch::BufferSize", "200000"},
           {"Device::EcnKmin", "1000"},
           {"Device::EcnKmax", "1000"},
           {"Nic::RnrTimer", "1"},
           {"Nic::RnrRetryCount", "7"}});
    FabricHelper captures;
    captures.EnablePcap(folder.GetPath("host.pcap"), m_fabric->GetDevice(1, 0), false, true);
    LoseFrames(0, 0, [](const Frame& frame) {
        return frame.opcode == Opcode::WRITE_MIDDLE && frame.source == 1;
    });
    Connect(2, 0).local->PostWrite(200000);
    const auto [local, remote] = Connect(1, 0);
    local->PostWrite(100000);
    for (const uint64_t bytes : {101, 3003})
    {
        for (const Verb verb : {Verb::WRITE,
                                Verb::WRITE_WITH_IMMEDIATE,
                                Verb::SEND,
                                Verb::SEND_WITH_IMMEDIATE,
                                Verb::READ})
        {
            local->Post(verb, bytes, 0, 42);
            At(200 * MICROSECOND, [remote = remote] { remote->PostRecv(4000); });
        }
    }
    local->Post(Verb::WRITE, 1, 0);
    Simulator::Run();
    captures.ClosePcaps();

    std::set<std::string> kinds;
    for (DissectedFrame& frame :
         CheckCapture(folder.GetPath("host.pcap"),
                      {"infiniband.bth.opcode", "infiniband.aeth.syndrome", "macc.opcode"}))
    {
        kinds.insert({frame["infiniband.bth.opcode"] + frame["macc.opcode"],
                      "syndrome " + frame["infiniband.aeth.syndrome"]});
    }
    for (int opcode = 0; opcode <= 0x11; ++opcode)
    {
        EXPECT_THAT(kinds, testing::Contains(std::to_string(opcode)));
    }
    EXPECT_THAT(
        kinds,
        testing::IsSupersetOf({"129", "0x0101", "syndrome 31", "syndrome 33", "syndrome 96"}));
}

} // namespace

} // namespace ns3::rdma
