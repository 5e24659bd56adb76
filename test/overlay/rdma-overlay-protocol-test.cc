// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-overlay-model-network.h"
#include "rdma-test-support.h"

#include <numeric>

namespace ns3::rdma
{

namespace
{

std::vector<OverlayRank>
ListOthers(uint32_t n)
{
    std::vector<OverlayRank> ranks(n - 1);
    std::iota(ranks.begin(), ranks.end(), 1);
    return ranks;
}

void
ExploreEachKind(uint32_t n, bool during)
{
    ModelNetwork network(n);
    OverlayProtocol& source = network.nodes[0];
    const std::map<std::string, std::function<void(OverlayRank)>> kinds{
        {"unicast", [&](OverlayRank to) { source.Multicast({to}, 1, 0); }},
        {"multicast", [&, all = ListOthers(n)](OverlayRank) { source.Multicast(all, 1, 0); }},
        {"broadcast", [&](OverlayRank) { source.Broadcast(1, 0); }}};
    for (const auto& [kind, send] : kinds)
    {
        EXPECT_EQ(ExploreFailures(network, network.graph.GetDegree() - 1, during, send), 0)
            << kind << " on " << n;
    }
}

TEST(OverlayLogic, SurvivesEverySetOfFailuresBeforehand)
{
    for (const uint32_t n : {2, 3, 4, 5, 6, 7, 8, 9, 10, 12})
    {
        ExploreEachKind(n, false);
    }
}

TEST(OverlayLogic, SurvivesEverySetOfFailuresAtAnyCrossing)
{
    for (const uint32_t n : {2, 3, 4, 5, 6, 8})
    {
        ExploreEachKind(n, true);
    }
}

// These have the highest degrees. Run them with --gtest_also_run_disabled_tests.
TEST(OverlayLogic, DISABLED_SurvivesEverySetOfFailuresOnTheOtherSizesUpTo16)
{
    for (const uint32_t n : {11, 13, 14, 15, 16})
    {
        ExploreEachKind(n, false);
    }
    for (const uint32_t n : {7, 9, 10})
    {
        ExploreEachKind(n, true);
    }
}

TEST(OverlayLogic, TheExplorationFindsTheCutsOfOneMoreFailure)
{
    ModelNetwork network(8);
    const auto send = [&](OverlayRank) { network.nodes[0].Broadcast(1, 0); };
    EXPECT_GT(ExploreFailures(network, network.graph.GetDegree(), false, send), 0);
}

TEST(OverlayLogic, SendsNoSpareCopyWithoutFailures)
{
    for (const uint32_t n : {3, 13, 64, 100})
    {
        ModelNetwork network(n);
        network.nodes[n / 2].Broadcast(1, 0);
        network.Run();
        EXPECT_EQ(network.calls, n - 1);
        EXPECT_EQ(std::count(network.deliveries.begin(), network.deliveries.end(), 1), n - 1);
        for (const OverlayRank to : ListOthers(n))
        {
            network.Reset();
            network.nodes[0].Multicast({to, to}, 1, 0);
            network.Run();
            EXPECT_EQ(network.calls, network.graph.GetDistance(0, to));
            EXPECT_EQ(network.deliveries[to], 1);
        }
    }
}

TEST(OverlayLogic, IgnoresALateCopyOfAMessageThatItHasForgotten)
{
    ModelNetwork network(4);
    const auto offer = [&](uint64_t sequence, uint64_t oldestOpen) {
        network.nodes[1].Serve({{0, sequence, 1, 0}, oldestOpen, 1, {}},
                               [](const OverlayReply&) {});
        return network.deliveries[1];
    };
    EXPECT_EQ(offer(1, 0), 1);
    EXPECT_EQ(offer(0, 0), 2);
    EXPECT_EQ(offer(1, 0), 2);
    EXPECT_EQ(offer(2, 2), 3);
    EXPECT_EQ(offer(1, 0), 3);
}

/// @return by rank, whether a path from @p source is up
std::vector<bool>
FindReachable(const ModelNetwork& network, OverlayRank source)
{
    std::vector<bool> reachable(network.graph.GetNNodes());
    reachable[source] = true;
    for (std::vector<OverlayRank> open{source}; !open.empty();)
    {
        const OverlayRank at = open.back();
        open.pop_back();
        for (const OverlayRank next : network.graph.GetNeighbours(at))
        {
            if (!reachable[next] && network.Works(at, next))
            {
                reachable[next] = true;
                open.push_back(next);
            }
        }
    }
    return reachable;
}

/// Send one message of a random kind, with @p failures at random moments, in a random order.
void
Sample(ModelNetwork& network, uint32_t failures, std::mt19937& random)
{
    const uint32_t n = network.graph.GetNNodes();
    const OverlayRank source = random() % n;
    // Failures that crowd round one node come nearest to a cut.
    const OverlayRank centre = random() % 3 ? random() % n : source;
    std::vector<OverlayRank> around = network.graph.GetNeighbours(centre);
    std::shuffle(around.begin(), around.end(), random);
    const bool crowded = random() % 2;
    const auto fail = [&] {
        const OverlayRank node = crowded ? around[failures % around.size()] : random() % n;
        const OverlayRank peer =
            crowded ? centre : network.graph.GetNeighbours(node)[random() % around.size()];
        node == source || random() % 2 ? network.FailLink(node, peer) : network.FailNode(node);
    };
    network.Reset();
    for (const uint32_t later = random() % (failures + 1); failures > later; --failures)
    {
        fail();
    }
    std::vector<OverlayRank> to{centre};
    const uint32_t kind = random() % 3;
    for (OverlayRank rank = 0; kind > 0 && rank < n; ++rank)
    {
        if (kind == 2 || random() % 2)
        {
            to.push_back(rank);
        }
    }
    kind == 2 ? network.nodes[source].Broadcast(1, 0) : network.nodes[source].Multicast(to, 1, 0);
    const uint32_t gap = kind == 0 ? 2 : 1 + n / 4;
    while (network.Step(&random))
    {
        if (failures > 0 && random() % gap == 0)
        {
            fail();
            --failures;
        }
    }
    ASSERT_EQ(network.finishes, 1);
    const std::vector<bool> reachable = FindReachable(network, source);
    for (const OverlayRank rank : to)
    {
        const bool reported =
            std::binary_search(network.unreached.begin(), network.unreached.end(), rank);
        const bool addressed = kind < 2 || rank != source;
        ASSERT_TRUE(reachable[rank] ? network.deliveries[rank] == addressed && !reported
                                    : network.deliveries[rank] == 1 ||
                                          (network.deliveries[rank] == 0 && reported))
            << "rank " << rank << " of " << n << " got " << network.deliveries[rank];
    }
}

TEST(OverlayLogic, ReachesOnceWhatStaysConnectedAndReportsTheRest)
{
    std::mt19937 random(1);
    for (const uint32_t n : {5, 11, 13, 14, 15, 16, 37, 64, 100, 256, 1000, 1024})
    {
        ModelNetwork network(n);
        const uint32_t degree = network.graph.GetDegree();
        for (uint32_t sample = 0; sample < 8 + 4000 / n; ++sample)
        {
            Sample(network, sample % 4 ? degree - 1 : 2 * degree, random);
        }
    }
}

} // namespace

} // namespace ns3::rdma
