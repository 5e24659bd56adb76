// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-random-topology.h"
#include "rdma-test-support.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-path-table.h"

namespace ns3::rdma
{

namespace
{

using LinkPath = std::vector<uint32_t>;

/// @return the paths with at most @p slack more links than the shortest
std::vector<LinkPath>
ListPaths(const Topology& topology, NodeId from, NodeId to, uint32_t slack = 0)
{
    const auto distance = CountLinksTo(topology, to);
    std::vector<LinkPath> paths;
    LinkPath path;
    std::function<void(NodeId)> extend = [&](NodeId at) {
        if (at == to)
        {
            paths.push_back(path);
            return;
        }
        for (const Adjacency& port : topology.GetPorts(at))
        {
            if (port.outgoing && (port.peer == to || topology.Forwards(port.peer)) &&
                port.peer != from &&
                path.size() + 1 + distance[port.peer] <= distance[from] + slack)
            {
                path.push_back(port.link);
                extend(port.peer);
                path.pop_back();
            }
        }
    };
    extend(from);
    return paths;
}

/// @return when the last of the frames arrives, each on the path that @p pathOf gives it
Picoseconds
Simulate(const Topology& topology,
         const FrameTrain& train,
         const std::function<const LinkPath&()>& pathOf)
{
    std::vector<const LinkPath*> paths;
    std::set<std::tuple<Picoseconds, uint64_t, size_t>> arrivals;
    for (uint64_t frame = 0; frame < train.count; ++frame)
    {
        paths.push_back(&pathOf());
        arrivals.emplace(0, frame, 0);
    }
    std::map<uint32_t, Picoseconds> freeAt;
    Picoseconds end = 0;
    while (!arrivals.empty())
    {
        const auto [now, frame, step] = arrivals.extract(arrivals.begin()).value();
        end = now;
        if (step < paths[frame]->size())
        {
            const uint32_t index = (*paths[frame])[step];
            const Link& link = topology.GetLinks()[index];
            const uint32_t later = frame + 1 == train.count ? train.lastSize : train.middleSize;
            freeAt[index] =
                std::max(freeAt[index], now) +
                SerializationTime(frame == 0 ? train.firstSize : later, ByteTime(link.rate));
            arrivals.emplace(freeAt[index] + link.delay, frame, step + 1);
        }
    }
    return end;
}

Picoseconds
SimulateBest(const Topology& topology, const FrameTrain& train, const std::vector<LinkPath>& paths)
{
    Picoseconds best = NEVER;
    for (const LinkPath& path : paths)
    {
        best = std::min(best,
                        Simulate(
                            topology,
                            train,
                            [&]() -> auto& { return path; }));
    }
    return best;
}

FrameTrain
DrawTrain(std::mt19937& random)
{
    const auto size = [&] { return 64 + static_cast<uint32_t>(random() % 2000); };
    return {1 + random() % (random() % 2 ? 5 : 30), size(), size(), size(), 86};
}

/// Call @p check with some flows on each of many random graphs.
void
ForRandomFlows(
    bool detours,
    const std::function<void(const Topology&, PathTable&, NodeId, NodeId, std::mt19937&)>& check)
{
    std::mt19937 random(1);
    for (uint32_t round = 0; round < 96; ++round)
    {
        SCOPED_TRACE(round);
        const Topology topology = MakeRandomTopology(random, GetRandomTopologyKind(round), 8);
        const auto& hosts = topology.GetHosts();
        PathTable table(topology, detours);
        for (size_t flow = 0; flow < 5; ++flow)
        {
            const size_t from = random() % hosts.size();
            const size_t to = (from + 1 + random() % (hosts.size() - 1)) % hosts.size();
            check(topology, table, hosts[from], hosts[to], random);
        }
    }
}

Picoseconds
SimulateAck(const Topology& topology, NodeId source, NodeId destination, uint32_t slack = 0)
{
    return SimulateBest(topology,
                        {1, 86, 0, 0, 0},
                        ListPaths(topology, destination, source, slack));
}

void
ExpectBelowSprayed(const Topology& topology,
                   PathTable& table,
                   NodeId from,
                   NodeId to,
                   std::mt19937& random,
                   uint32_t slack)
{
    std::vector<LinkPath> paths = ListPaths(topology, from, to, slack);
    const uint32_t firstLink = paths[random() % paths.size()].front();
    paths.erase(std::remove_if(paths.begin(),
                               paths.end(),
                               [&](const LinkPath& path) { return path.front() != firstLink; }),
                paths.end());
    const FrameTrain train = DrawTrain(random);
    const Picoseconds sprayed = Simulate(
        topology,
        train,
        [&]() -> auto& { return paths[random() % paths.size()]; });
    EXPECT_LE(table.GetIdealTime(from, to, train, true),
              sprayed + SimulateAck(topology, from, to, slack));
}

TEST(PathTable, IdealTimeIsThatOfTheBestShortestPath)
{
    ForRandomFlows(false, [](const auto& topology, auto& table, auto from, auto to, auto& random) {
        const FrameTrain train = DrawTrain(random);
        EXPECT_EQ(table.GetIdealTime(from, to, train, false),
                  SimulateBest(topology, train, ListPaths(topology, from, to)) +
                      SimulateAck(topology, from, to));
    });
}

TEST(PathTable, NoSprayingBeatsTheMultipathTime)
{
    ForRandomFlows(false, [](const auto& topology, auto& table, auto from, auto to, auto& random) {
        ExpectBelowSprayed(topology, table, from, to, random, 0);
    });
}

TEST(PathTable, NoDetourBeatsTheTimeThatAllowsForThem)
{
    ForRandomFlows(true, [](const auto& topology, auto& table, auto from, auto to, auto& random) {
        const FrameTrain train = DrawTrain(random);
        EXPECT_LE(table.GetIdealTime(from, to, train, false),
                  SimulateBest(topology, train, ListPaths(topology, from, to, 1)) +
                      SimulateAck(topology, from, to, 1));
        ExpectBelowSprayed(topology, table, from, to, random, 1);
    });
}

TEST(PathTable, ALongerPathCanBeTheQuickest)
{
    Topology triangle;
    for (int i = 0; i < 3; ++i)
    {
        triangle.AddHost();
    }
    triangle.AddLink(0, 1, {GBPS, MILLISECOND});
    triangle.AddLink(0, 2);
    triangle.AddLink(2, 1);
    const FrameTrain train{1000, 1000, 1000, 1000, 100};
    const Picoseconds byDetour = (1001 * 80 + 2 * 8) * NANOSECOND + 4 * MICROSECOND;
    EXPECT_GT(PathTable(triangle).GetIdealTime(0, 1, train, false), 10 * MILLISECOND);
    // The bound knows only that the path has a link or more.
    EXPECT_EQ(PathTable(triangle, true).GetIdealTime(0, 1, train, false),
              byDetour - 88 * NANOSECOND);
}

TEST(PathTable, ManyIncomparablePathsStillGiveALowerBound)
{
    Topology topology;
    topology.AddHost();
    topology.AddHost();
    for (uint32_t i = 1; i <= 20; ++i)
    {
        topology.AddLink(0, 1, {i * GBPS, i * MICROSECOND});
    }
    PathTable table(topology);
    for (uint64_t count : {1, 10, 30, 100})
    {
        const FrameTrain train{count, 1000, 1000, 1000, 86};
        const Picoseconds best =
            SimulateBest(topology, train, ListPaths(topology, 0, 1)) + SimulateAck(topology, 0, 1);
        EXPECT_LE(table.GetIdealTime(0, 1, train, false), best);
        // It beats the bound from the highest rate and the least delay taken together.
        EXPECT_GT(table.GetIdealTime(0, 1, train, false),
                  (count * 1000 + 86) * ByteTime(20 * GBPS) + 2 * MICROSECOND);
    }
}

TEST(PathTable, MultipathIsCloseToSinglePathOnAFatTree)
{
    const Topology topology = MakeFatTree(4);
    PathTable table(topology);
    const FrameTrain equal{100, 1000, 1000, 1000, 100};
    const Picoseconds exact = (105 * 80 + 6 * 8) * NANOSECOND + 12 * MICROSECOND;
    EXPECT_EQ(table.GetIdealTime(0, 15, equal, false), exact);
    EXPECT_EQ(table.GetIdealTime(0, 15, equal, true), exact);
    const FrameTrain unequal{100, 1016, 1000, 200, 100};
    EXPECT_NEAR(table.GetIdealTime(0, 15, unequal, true),
                table.GetIdealTime(0, 15, unequal, false),
                25 * NANOSECOND);
}

TEST(PathTable, SprayingIsHeldToTheSumOfTheUplinks)
{
    const Topology topology = MakeLeafSpine(2, 1, 2, {}, {10 * GBPS});
    const FrameTrain train{100000, 1000, 1000, 1000, 100};
    EXPECT_NEAR(PathTable(topology).GetIdealTime(0, 1, train, true),
                40 * MILLISECOND,
                11 * MICROSECOND);
}

TEST(PathTable, EndlessFlowsAndMissingPathsTakeForEver)
{
    Topology topology = MakeFatTree(4, {GBPS});
    const NodeId alone = topology.AddHost();
    for (bool multipath : {false, true})
    {
        PathTable table(topology);
        EXPECT_EQ(table.GetIdealTime(0, 15, {uint64_t{1} << 55, 300, 256, 256, 86}, multipath),
                  NEVER);
        EXPECT_EQ(table.GetIdealTime(0, alone, {2, 100, 100, 100, 86}, multipath), NEVER);
        EXPECT_EQ(table.GetSummary(alone, 0).links, 0U);
    }
}

TEST(PathTable, SummarySumsTheLinks)
{
    const Topology topology = MakeLeafSpine(2, 2, 2, {}, {40 * GBPS, 3 * MICROSECOND});
    const PathSummary path = PathTable(topology).GetSummary(0, 3);
    EXPECT_EQ(path.links, 4U);
    EXPECT_EQ(path.delay, 8 * MICROSECOND);
    EXPECT_EQ(path.byteTime, 2 * 80 + 2 * 200);
    EXPECT_EQ(path.bottleneck, 40 * GBPS);
}

TEST(PathTable, ExtremesHoldTheLargestRoundTripAndBandwidthDelayProduct)
{
    const auto raise = [](std::pair<double, double>& largest, const PathSummary& path) {
        const double time = 2.0 * path.delay + 1000 * path.byteTime;
        largest = {std::max(largest.first, time), std::max(largest.second, time * path.bottleneck)};
    };
    std::mt19937 random(2);
    for (uint32_t round = 0; round < 64; ++round)
    {
        const Topology topology = MakeRandomTopology(random, GetRandomTopologyKind(round));
        PathTable table(topology);
        std::pair<double, double> ofAll;
        std::pair<double, double> ofExtremes;
        for (NodeId from : topology.GetHosts())
        {
            for (NodeId to : topology.GetHosts())
            {
                raise(ofAll, table.GetSummary(from, to));
            }
        }
        for (const PathSummary& path : table.GetExtremeSummaries())
        {
            raise(ofExtremes, path);
        }
        EXPECT_DOUBLE_EQ(ofExtremes.first, ofAll.first) << round;
        EXPECT_DOUBLE_EQ(ofExtremes.second, ofAll.second) << round;
    }
}

} // namespace

} // namespace ns3::rdma
