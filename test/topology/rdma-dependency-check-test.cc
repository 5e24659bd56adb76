// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-dependency-check.h"
#include "ns3/rdma-routing-spec.h"
#include "ns3/rdma-topology-spec.h"

namespace ns3::rdma
{

namespace
{

TEST(DependencyCheck, NamesTheRingOfAnUnsafeTorus)
{
    const Topology topology = MakeTopology("torus:k=3,n=1,directed=1");
    const auto cycle = FindDependencyCycle(topology, *MakeRouting("ecmp", topology));
    ASSERT_TRUE(cycle);
    EXPECT_EQ(cycle->Describe(),
              "node 3 port 1 lane 0 -> node 4 port 2 lane 0 -> node 5 port 2 lane 0 -> node 3");
}

TEST(DependencyCheck, TheCycleIsAClosedWalkOfRealLinks)
{
    for (const char* spec : {"torus:k=8,n=2", "mesh:k=3,n=2", "hypercube:n=3", "bmg:n=20"})
    {
        const Topology topology = MakeTopology(spec);
        const auto cycle = FindDependencyCycle(topology, *MakeRouting("ecmp", topology));
        ASSERT_TRUE(cycle) << spec;
        NodeId at = cycle->channels.back().to;
        for (const LaneChannel& channel : cycle->channels)
        {
            EXPECT_EQ(channel.from, at);
            EXPECT_EQ(topology.GetPorts(at)[channel.fromPort].peerPort, channel.toPort);
            at = topology.GetPorts(at)[channel.fromPort].peer;
        }
    }
}

TEST(DependencyCheck, FailuresCanDeadlockEcmpOnALeafSpineButNotTheDefault)
{
    // What is left of four leaves and four spines is a ring of eight.
    const Topology topology = MakeLeafSpine(4, 1, 4);
    std::vector<bool> linkUp;
    for (const Link& link : topology.GetLinks())
    {
        linkUp.push_back(topology.IsHost(link.a) || (link.b - link.a) % 4 < 2);
    }
    for (const std::string name : {"ecmp", "auto"})
    {
        const auto routing = MakeRouting(name, topology);
        EXPECT_FALSE(WalkDependencies(topology, *routing));
        routing->Reroute(linkUp);
        EXPECT_EQ(WalkDependencies(topology, *routing).has_value(), name == "ecmp");
    }
}

/// A user's routing that promises nothing, and hides the escape hops of an adaptive one.
struct WithoutEscape : Routing
{
    std::unique_ptr<Routing> inner;

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override
    {
        return inner->GetHops(query, scratch);
    }

    bool IsAdaptiveLane(uint8_t lane) const override
    {
        return inner->IsAdaptiveLane(lane);
    }

    void Reroute(const std::vector<bool>& linkUp) override
    {
        inner->Reroute(linkUp);
    }

    uint8_t GetNLanes() const override
    {
        return inner->GetNLanes();
    }
};

TEST(DependencyCheck, AdaptiveLanesAreSafeOnlyWithAnEscape)
{
    const Topology topology = MakeTopology("mesh:k=3,n=2");
    WithoutEscape routing;
    routing.inner = MakeRouting("adaptive", topology);
    EXPECT_FALSE(WalkDependencies(topology, *routing.inner));
    const auto cycle = FindDependencyCycle(topology, routing);
    ASSERT_TRUE(cycle);
    EXPECT_TRUE(routing.IsAdaptiveLane(cycle->channels[0].lane));
}

} // namespace

} // namespace ns3::rdma
