// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

namespace ns3::rdma
{

namespace
{

using LoneFlow = FabricTest;

/**
 * On the wire a WRITE packet is its padded payload and 82 bytes, the first 16 more, and an ACK 86.
 * The first packet is the largest, so each further link adds its time.
 */
Picoseconds
GetClosedForm(uint64_t bytes, uint64_t links, uint64_t gbps, Picoseconds delay)
{
    const uint64_t packets = (bytes + 1023) / 1024;
    const uint64_t padded = (bytes + 3) / 4 * 4;
    const uint64_t first = std::min<uint64_t>(padded, 1024) + 82 + 16;
    return (padded + 82 * packets + 16 + (links - 1) * first + links * 86) * 8000 / gbps +
           2 * links * delay;
}

TEST_F(LoneFlow, MatchesTheClosedFormToThePicosecond)
{
    for (const uint64_t gbps : {25, 40, 50, 100, 200, 400, 800})
    {
        for (const Picoseconds delay :
             {Picoseconds{0}, NANOSECOND, 333333 + Picoseconds{}, 10 * MILLISECOND})
        {
            Build(MakeFatTree(4, {gbps * GBPS, delay}), {{"cc", "dcqcn"}});
            std::deque<Flow> flows;
            for (const uint64_t bytes : {1, 1024, 1025, 4096, 300001})
            {
                for (const NodeId to : {1, 2, 15})
                {
                    flows.push_back(
                        {0, to, bytes, static_cast<Picoseconds>(flows.size()) * (SECOND + 7)});
                }
            }
            for (const FlowResult& result : RunFlows(flows))
            {
                const uint64_t links =
                    result.flow.destination == 15 ? 6 : 2 * result.flow.destination;
                EXPECT_EQ(result.completionTime,
                          GetClosedForm(result.flow.bytes, links, gbps, delay))
                    << gbps << " Gb/s, " << result.flow.bytes << " bytes";
                EXPECT_EQ(result.idealTime, result.completionTime);
            }
        }
    }
}

TEST_F(LoneFlow, MayBeLargerThanFourGigabytes)
{
    constexpr uint64_t BYTES = uint64_t{90000} * 60000;
    Build(MakeStar(2), {{"Nic::Mtu", "60000"}});
    EXPECT_EQ(GetLongestTime(RunFlows({{0, 1, BYTES}})),
              (90001 * Picoseconds{60082} + 2 * 16 + 2 * 86) * 80 + 4 * MICROSECOND);
}

TEST_F(LoneFlow, CrossesMoreThanFiveHopsOfTelemetry)
{
    Build(MakeSwitchRing(24), {{"cc", "hpcc"}});
    // Twelve switches add 4 + 8 * 12 bytes. The first window is at line rate, the rest at 95%.
    const double seconds = GetLongestTime(RunFlows({{0, 11, 20480000}})) / 1e12;
    EXPECT_NEAR(seconds, 20000 * (1106 + 100) * 8 / 95e9 + 28e-6, 0.015 * seconds);
}

TEST_F(LoneFlow, CoalescesAcks)
{
    Build(MakeStar(2), {{"Nic::AckInterval", "8"}});
    EXPECT_EQ(GetLongestTime(RunFlows({{0, 1, 100 * 1024}})),
              GetClosedForm(100 * 1024, 2, 100, MICROSECOND));
    EXPECT_EQ(m_fabric->GetCounters(1).packetHops, 13);
}

TEST_F(LoneFlow, LeavesNoEventBehind)
{
    Build(MakeStar(2));
    const Picoseconds time = GetLongestTime(RunFlows({{0, 1, 1000}}));
    EXPECT_LE(ToPicoseconds(Simulator::Now()), time + MICROSECOND);
}

TEST_F(LoneFlow, PassesThroughHostsWhereThereIsNoSwitch)
{
    Topology line;
    line.AddHost();
    for (NodeId host = 1; host < 4; ++host)
    {
        line.AddLink(host - 1, line.AddHost());
    }
    Build(line);
    EXPECT_EQ(GetLongestTime(RunFlows({{0, 3, 50000}})), GetClosedForm(50000, 3, 100, MICROSECOND));
}

} // namespace

} // namespace ns3::rdma
