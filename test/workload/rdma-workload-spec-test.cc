// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"
#include "rdma-workload-test-support.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-cube.h"
#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-workload-keys.h"
#include "ns3/rdma-workload-spec.h"
#include "ns3/rng-seed-manager.h"

#include <cmath>
#include <set>

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using HostPairs = std::map<std::pair<NodeId, NodeId>, int>;

FlowRows
Generate(const std::string& spec, const Topology& topology = MakeStar(4), int64_t stream = 0)
{
    return DrainFlows(*MakeWorkload(spec, topology, stream));
}

HostPairs
CountPairs(const FlowRows& rows)
{
    HostPairs pairs;
    for (const FlowRow& row : rows)
    {
        ++pairs[{std::get<0>(row), std::get<1>(row)}];
    }
    return pairs;
}

TEST(Workload, IncastGoesToTheFirstHostOrItsTarget)
{
    EXPECT_EQ(Generate("incast:senders=2,size=5MB", MakeSwitchFirstStar(4)),
              (FlowRows{{2, 1, 5000000, 0, 3}, {3, 1, 5000000, 0, 3}}));
    EXPECT_EQ(
        Generate("incast:senders=2,target=2,size=9,repeat=2,interval=3ns,start=1ns,priority=5"),
        (FlowRows{{3, 2, 9, 1000, 5}, {0, 2, 9, 1000, 5}, {3, 2, 9, 4000, 5}, {0, 2, 9, 4000, 5}}));
    EXPECT_EQ(Generate("incast").size(), 3);
}

TEST(Workload, PermutationsAreEvenOverAllDerangements)
{
    std::map<std::vector<NodeId>, int> counts;
    for (int stream = 0; stream < 900; ++stream)
    {
        std::vector<NodeId> partners;
        for (const FlowRow& row : Generate("permutation", MakeStar(4), stream))
        {
            partners.push_back(std::get<1>(row));
        }
        ASSERT_EQ(std::set(partners.begin(), partners.end()).size(), 4);
        ++counts[partners];
    }
    EXPECT_EQ(counts.size(), 9); // The derangements of four.
    for (const auto& [partners, count] : counts)
    {
        EXPECT_NEAR(count, 100, 4 * std::sqrt(100));
    }
}

TEST(Workload, PatternsNumberTheHostsByTheirShape)
{
    EXPECT_EQ(CountPairs(Generate("transpose:flows=3")), (HostPairs{{{1, 2}, 3}, {{2, 1}, 3}}));
    EXPECT_EQ(CountPairs(Generate("hotspot:target=1", MakeSwitchFirstStar(3))),
              (HostPairs{{{1, 2}, 1}, {{3, 2}, 1}}));
    EXPECT_EQ(CountPairs(Generate("uniform:flows=100")).size(), 12);

    Topology topology = MakeStar(9);
    EXPECT_EQ(std::get<1>(Generate("neighbour", topology).front()), 1);
    topology.SetShape(std::make_shared<Cube>(std::vector<uint32_t>{3, 3}, Cube::Wiring::TORUS));
    EXPECT_EQ(std::get<1>(Generate("neighbour", topology).front()), 4);

    EXPECT_REFUSED(Generate("transpose", MakeStar(6)), "a power of two of hosts, not 6");
    EXPECT_REFUSED(Generate("shuffle", MakeStar(6)), "'shuffle': bit-reverse and shuffle");
}

TEST(Workload, PoissonLoadsEachHostByItsOwnRate)
{
    Topology topology = MakeStar(2);
    topology.AddLink(topology.AddHost(), 2, {25 * GBPS});
    const TemporaryFolder folder;
    const std::string cdf = folder.Write("cdf.txt", "500 0\n1500 1\n");
    const FlowRows rows = Generate("poisson:load=0.4,time=8ms,start=1s,cdf=" + cdf, topology);

    std::map<NodeId, double> bits;
    const double meanGap = 1000 * 8e12 / (0.4 * 225e9);
    double longGaps = 0;
    Picoseconds last = SECOND;
    for (const auto& [source, destination, bytes, start, priority] : rows)
    {
        ASSERT_TRUE(start >= last && source != destination);
        bits[source] += 8 * bytes;
        longGaps += start - std::exchange(last, start) > meanGap ? 1 : 0;
    }
    EXPECT_LT(last, 1008 * MILLISECOND);
    // Four standard deviations, for 40,000 and 10,000 flows.
    EXPECT_NEAR(bits[0] / (0.4 * 100e9 * 8e-3), 1, 0.021);
    EXPECT_NEAR(bits[3] / (0.4 * 25e9 * 8e-3), 1, 0.042);
    EXPECT_NEAR(longGaps / rows.size(), std::exp(-1), 0.0065);
    EXPECT_EQ(CountPairs(rows).size(), 6);
}

TEST(Workload, DependsOnlyOnTheRunAndTheStream)
{
    const std::string spec = "poisson:cdf=hadoop,time=1ms+permutation+uniform";
    const FlowRows first = Generate(spec);
    const uint64_t automatic = RngSeedManager::GetNextStreamIndex();
    EXPECT_EQ(Generate(spec), first);
    EXPECT_EQ(RngSeedManager::GetNextStreamIndex(), automatic + 1);
    EXPECT_NE(Generate(spec, MakeStar(4), 1000), first);

    const uint64_t run = RngSeedManager::GetRun();
    RngSeedManager::SetRun(run + 1);
    EXPECT_NE(Generate(spec), first);
    RngSeedManager::SetRun(run);

    const FlowRows twice = Generate("poisson:cdf=hadoop,time=1ms+poisson:cdf=hadoop,time=1ms");
    EXPECT_EQ(std::set(twice.begin(), twice.end()).size(), twice.size());
}

TEST(Workload, PartsMergeByStartAndThenByTheirOrder)
{
    const auto flows = MakeWorkload("incast:senders=1,size=1e+1,start=2ps + "
                                    "incast:senders=1,size=20,repeat=3,interval=2ps,priority=0",
                                    MakeStar(2));
    EXPECT_EQ(flows->GetPriorities(), 0b1001);
    EXPECT_EQ(flows->GetTotalBytes(), 70);
    EXPECT_EQ(DrainFlows(*flows),
              (FlowRows{{1, 0, 20, 0, 0}, {1, 0, 10, 2, 3}, {1, 0, 20, 2, 0}, {1, 0, 20, 4, 0}}));
}

TEST(Workload, APlusInAPathJoinsNothing)
{
    EXPECT_THAT(SplitJoinedSpecs("file:c++/a+incast.txt+alltoall", WorkloadKinds()),
                ElementsAre("file:c++/a+incast.txt", "alltoall"));
    const TemporaryFolder folder;
    const std::string flows = folder.Write("web+incast", "0\n");
    const std::string cdf = folder.Write("a+b.txt", "1 1\n");
    EXPECT_THAT(GetWorkloadInputFiles("file:" + flows + "+poisson:cdf=" + cdf + "+poisson"),
                ElementsAre(flows, cdf));
}

// The manual includes this.
// [workload]
const bool g_ring =
    WorkloadKinds().Add("ring",
                        "each host sends to the next",
                        WithRoundKeys({}, {"repeat", "the number of rounds (1)"}),
                        [](const Spec& spec, const Topology& topology, int64_t /* stream */) {
                            const std::vector<NodeId>& hosts = GetWorkloadHosts(spec, topology);
                            const auto next = [hosts](uint64_t i) {
                                return std::pair(hosts[i], hosts[(i + 1) % hosts.size()]);
                            };
                            CheckPairing(spec, topology, hosts.size(), next);
                            return MakeFlowRounds(spec, "repeat", hosts.size(), next);
                        });

// [end]

TEST(Workload, AScriptCanAddAKind)
{
    EXPECT_EQ(Generate("ring:size=7", MakeStar(3)),
              (FlowRows{{0, 1, 7, 0, 3}, {1, 2, 7, 0, 3}, {2, 0, 7, 0, 3}}));
}

TEST(Workload, BadSpecsAreRefusedBeforeAnyFlowIsMade)
{
    const Topology star = MakeStar(4);
    EXPECT_REFUSED(MakeWorkload("incast+permutaton", star), "did you mean 'permutation'?");
    EXPECT_REFUSED(MakeWorkload("poisson:cdf=hadop", star), "did you mean 'hadoop'?");
    EXPECT_REFUSED(MakeWorkload("poisson:load=50", star), "load '50' must be from 0 to 2");
    EXPECT_REFUSED(MakeWorkload("poisson:load=0", star), "above zero");
    EXPECT_REFUSED(MakeWorkload("poisson:time=10h", star), "the limit is 100000000");
    EXPECT_REFUSED(MakeWorkload("incast:senders=4", star), "need 5 hosts, but the topology has 4");
    EXPECT_REFUSED(MakeWorkload("incast:size=0", star), "at least one byte");
    EXPECT_REFUSED(MakeWorkload("incast:interval=1us", star), "no effect without repeat=");
    EXPECT_REFUSED(MakeWorkload("incast:repeat=1e6,interval=1h", star), "would start after");
    EXPECT_REFUSED(MakeWorkload("alltoall", MakeStar(10001)), "the limit is");
    EXPECT_REFUSED(MakeWorkload("permutation", MakeStar(1)), "two hosts or more");
}

TEST(Workload, EveryKindRefusesAnUnreachableHost)
{
    Topology topology = MakeStar(3);
    topology.AddHost();
    for (const char* kind : {"incast", "permutation", "alltoall", "poisson", "uniform", "tornado"})
    {
        EXPECT_REFUSED(MakeWorkload(kind, topology), "unreachable") << kind;
    }
    EXPECT_EQ(Generate("incast:senders=2", topology).size(), 2);
}

} // namespace

} // namespace ns3::rdma
