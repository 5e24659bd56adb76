// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"
#include "topology/rdma-random-topology.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-flow-checker.h"

#include <random>

namespace ns3::rdma
{

namespace
{

Topology
MakeRandomGraph(std::mt19937& random, uint32_t nodes, bool switches)
{
    Topology topology;
    while (topology.GetNNodes() < nodes)
    {
        (switches && random() % 2 == 0) ? topology.AddSwitch() : topology.AddHost();
    }
    for (uint32_t links = random() % (3 * nodes); links > 0; --links)
    {
        const NodeId a = random() % nodes;
        const NodeId b = (a + 1 + random() % (nodes - 1)) % nodes;
        topology.AddLink(a, b, {}, random() % 2 == 0);
    }
    return topology;
}

template <typename Action>
bool
Passes(Action action)
{
    try
    {
        action();
        return true;
    }
    catch (const InputError&)
    {
        return false;
    }
}

TEST(FlowChecker, AcceptsJustThePairsWithAWayThereAndBack)
{
    std::mt19937 random(5);
    for (int trial = 0; trial < 300; ++trial)
    {
        const Topology topology = MakeRandomGraph(random, 2 + trial % 8, trial % 3 != 0);
        FlowChecker checker(topology);
        bool all = true;
        for (const NodeId a : topology.GetHosts())
        {
            for (const NodeId b : topology.GetHosts())
            {
                const bool expected = a != b && CountLinksTo(topology, b)[a] != NO_WAY &&
                                      CountLinksTo(topology, a)[b] != NO_WAY;
                ASSERT_EQ(Passes([&] { checker.Check(a, b); }), expected) << trial;
                all &= expected || a == b;
            }
        }
        ASSERT_EQ(Passes([&] { checker.CheckAllPairs(); }), all) << trial;
    }
}

TEST(FlowChecker, SaysWhichWayIsMissing)
{
    Topology topology = MakeStar(2);
    const NodeId behindHost = topology.AddHost();
    topology.AddLink(behindHost, 1);
    const NodeId mute = topology.AddHost();
    topology.AddLink(2, mute, {}, true);
    FlowChecker checker(topology);
    EXPECT_NO_THROW(checker.Check(1, behindHost));
    EXPECT_REFUSED(checker.Check(0, behindHost), "host 3 is unreachable from host 0");
    EXPECT_REFUSED(checker.Check(0, mute), "ACKs have no way back");
}

} // namespace

} // namespace ns3::rdma
