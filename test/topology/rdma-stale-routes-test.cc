// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-failure-schedule.h"
#include "ns3/rdma-topology-spec.h"

namespace ns3::rdma
{

namespace
{

/// Saturates a ring with tiny buffers, while its links fail and come back one after another.
class StaleRoutes : public FabricTest
{
  protected:
    /// @return how many runs had a deadlock, having expected that all flows finish in each
    int CountDeadlocks(const std::string& routing)
    {
        constexpr uint32_t HOSTS = 8;
        int runs = 0;
        for (uint32_t seed = 0; seed < 8; ++seed)
        {
            SCOPED_TRACE(seed);
            Build(MakeTopology("torus:k=8,n=1"),
                  {{"routing", routing},
                   {"Switch::Alpha", "0.0001"},
                   {"Fabric::RerouteDelay", "0us"}});
            Dice dice(seed);
            std::vector<Outage> outages;
            for (Picoseconds at = 20 * MICROSECOND; outages.size() < 12; at += 20 * MICROSECOND)
            {
                const uint32_t link = HOSTS + dice.Between(0, HOSTS - 1);
                const Picoseconds length = dice.Between(1, 15) * MICROSECOND;
                outages.push_back({{link}, {}, at, at + length});
            }
            ScheduleOutages(m_fabric, outages);
            std::deque<Flow> flows;
            for (uint32_t pair = HOSTS; pair < HOSTS * HOSTS; ++pair)
            {
                flows.push_back({pair % HOSTS, (pair + pair / HOSTS) % HOSTS, 200000});
            }
            GetLongestTime(RunFlows(flows));
            EXPECT_FALSE(m_fabric->IsDeadlocked());
            EXPECT_THAT(m_fabric->GetDeadlocks(), testing::Each(testing::HasSubstr("cleared")));
            runs += !m_fabric->GetDeadlocks().empty();
        }
        return runs;
    }
};

TEST_F(StaleRoutes, ACycleThatTheyCloseIsNamedAndCleared)
{
    EXPECT_GT(CountDeadlocks("layered:lanes=1"), 0);
}

TEST_F(StaleRoutes, ASpareLaneKeepsThemFromClosingOneHere)
{
    EXPECT_EQ(CountDeadlocks("dor"), 0);
    EXPECT_EQ(CountDeadlocks("adaptive"), 0);
}

/// Notes how many links are down at each change of routes.
class RerouteLog : public Routing
{
  public:
    Hops GetHops(const RouteQuery& /* query */, std::vector<Hop>& /* scratch */) const override
    {
        return {};
    }

    void Reroute(const std::vector<bool>& linkUp) override
    {
        down.push_back(std::count(linkUp.begin(), linkUp.end(), false));
    }

    std::vector<size_t> down;
};

TEST_F(StaleRoutes, FailuresAtOneTimeShareOneChangeOfRoutes)
{
    auto routing = std::make_unique<RerouteLog>();
    const RerouteLog& log = *routing;
    NodeContainer nodes;
    nodes.Create(5);
    m_fabric = CreateObject<Fabric>();
    m_fabric->Build(std::make_unique<Topology>(MakeStar(4)), std::move(routing), nodes, {});
    ScheduleOutages(m_fabric, {{{0, 1}, {}, MICROSECOND}, {{2}, {}, 2 * MICROSECOND}});
    Simulator::Run();
    EXPECT_THAT(log.down, testing::ElementsAre(2, 3));
}

} // namespace

} // namespace ns3::rdma
