// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-wormhole-network.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <map>
#include <random>
#include <set>

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using testing::Pair;
using Wiring = Cube::Wiring;

/// A network, and all that its trace sources tell.
struct TracedNetwork
{
    struct Crossing : WormholeFlit
    {
        uint64_t cycle;
    };

    TracedNetwork(const Cube& shape, const WormholeConfig& settings)
        : cube(shape),
          config(settings)
    {
        network->SetConfig(config);
        network->Install(cube);
        network->TraceConnectWithoutContext("Delivered",
                                            MakeCallback(&TracedNetwork::Deliver, this));
        network->TraceConnectWithoutContext("FlitSent", MakeCallback(&TracedNetwork::Cross, this));
    }

    ~TracedNetwork()
    {
        Simulator::Destroy();
    }

    void Deliver(const WormholeMessage& message, uint64_t latency)
    {
        EXPECT_EQ(Simulator::Now(), NanoSeconds(message.created + latency));
        EXPECT_TRUE(latencies.emplace(message.id, latency).second) << "delivered twice";
        delivered.push_back(message);
    }

    void Cross(const WormholeFlit& flit, uint64_t cycle)
    {
        crossings[flit.message][flit.index].push_back({flit, cycle});
    }

    Cube cube;
    WormholeConfig config;
    Ptr<WormholeNetwork> network = CreateObject<WormholeNetwork>();
    std::map<uint64_t, uint64_t> latencies;
    std::vector<WormholeMessage> delivered;
    /// By message and flit, the channels that it crossed.
    std::map<uint64_t, std::map<uint32_t, std::vector<Crossing>>> crossings;
};

/// Checks from the traces alone that a run kept the rules of wormhole switching.
class Audit
{
  public:
    explicit Audit(TracedNetwork& traced)
        : m_traced(traced),
          m_config(traced.config),
          m_injection(2 * traced.cube.GetNDimensions())
    {
        for (const WormholeMessage& message : traced.delivered)
        {
            CheckPath(message);
            CheckFlits(message);
        }
        for (auto& [lane, spans] : m_held)
        {
            std::sort(spans.begin(), spans.end());
            for (size_t i = 1; i < spans.size(); ++i)
            {
                EXPECT_GE(spans[i].first, spans[i - 1].second) << "two messages in a buffer";
            }
        }
    }

  private:
    void CheckPath(const WormholeMessage& message)
    {
        const Cube& cube = m_traced.cube;
        const auto& path = m_traced.crossings[message.id][0];
        ASSERT_EQ(message.hops, cube.GetDistance(message.source, message.destination));
        ASSERT_EQ(path.size(), 1 + message.hops + m_config.ejectionChannel);
        ASSERT_EQ(path[0].port, m_injection);
        uint32_t at = message.source;
        bool escaped = false;
        for (uint32_t hop = 1; hop <= message.hops; ++hop)
        {
            const Cube::Step step = cube.GetDimensionOrderStep(at, message.destination);
            const bool escapes = path[hop].lane < cube.GetNDatelineLanes();
            ASSERT_EQ(path[hop].router, at);
            ASSERT_TRUE(path[hop].port == step.direction || (m_config.adaptive && !escapes));
            ASSERT_TRUE(escapes ? path[hop].lane == step.lane
                                : !(escaped && m_config.stayOnEscape));
            escaped |= escapes;
            at = cube.GetNeighbour(at, path[hop].port);
        }
        ASSERT_EQ(at, message.destination);
    }

    uint64_t GetArrival(const TracedNetwork::Crossing& crossing) const
    {
        return crossing.cycle + (crossing.port == m_injection ? 1 : m_config.hopDelay);
    }

    /// @return when a flit's place in the buffer after @p hop may be filled again
    uint64_t GetFreed(const std::vector<TracedNetwork::Crossing>& path, size_t hop) const
    {
        return m_config.creditDelay +
               (hop + 1 < path.size() ? path[hop + 1].cycle : GetArrival(path[hop]));
    }

    void CheckFlits(const WormholeMessage& message)
    {
        auto& flits = m_traced.crossings[message.id];
        ASSERT_EQ(flits.size(), message.flits);
        ASSERT_GE(flits[0][0].cycle, message.created);
        for (uint32_t index = 0; index < message.flits; ++index)
        {
            const auto& path = flits[index];
            ASSERT_EQ(path.size(), flits[0].size()) << "a flit was lost or duplicated";
            for (size_t hop = 0; hop < path.size(); ++hop)
            {
                const auto& now = path[hop];
                const auto& head = flits[0][hop];
                const uint32_t depth = m_config.GetBufferDepth();
                const uint32_t routing = index == 0 ? m_config.routingDelay : 0;
                ASSERT_TRUE(now.router == head.router && now.port == head.port &&
                            now.lane == head.lane);
                ASSERT_TRUE(index == 0 || now.cycle > flits[index - 1][hop].cycle) << "reordered";
                ASSERT_TRUE(hop == 0 || now.cycle >= GetArrival(path[hop - 1]) + routing);
                ASSERT_TRUE(index < depth || now.cycle >= GetFreed(flits[index - depth], hop))
                    << "a buffer overflowed";
                ASSERT_TRUE(m_used.insert({now.router, now.port, now.cycle}).second)
                    << "two flits on a channel in a cycle";
            }
        }
        const auto& tail = flits[message.flits - 1];
        for (size_t hop = 0; hop < tail.size(); ++hop)
        {
            m_held[{tail[hop].router, tail[hop].port, tail[hop].lane}].emplace_back(
                flits[0][hop].cycle,
                GetFreed(tail, hop));
        }
        ASSERT_EQ(message.created + m_traced.latencies[message.id], GetArrival(tail.back()));
    }

    TracedNetwork& m_traced;
    WormholeConfig m_config;
    uint32_t m_injection;
    std::set<std::array<uint64_t, 3>> m_used;
    std::map<std::array<uint32_t, 3>, std::vector<std::pair<uint64_t, uint64_t>>> m_held;
};

/// Random cubes and routers, the same for each seed.
class RandomSetting
{
  public:
    explicit RandomSetting(uint32_t seed)
        : m_random(seed)
    {
    }

    uint32_t Pick(uint32_t min, uint32_t max)
    {
        return min + m_random() % (max - min + 1);
    }

    Cube MakeCube()
    {
        std::vector<uint32_t> radices(Pick(1, 3));
        std::generate(radices.begin(), radices.end(), [&] {
            return Pick(2, 9 - 2 * radices.size() + 1);
        });
        return {radices, static_cast<Wiring>(Pick(0, 2))};
    }

    WormholeConfig MakeConfig(const Cube& cube, uint32_t spareLanes)
    {
        const bool adaptive = Pick(0, 2) > 0;
        return {cube.GetNDatelineLanes() + adaptive + Pick(0, spareLanes),
                adaptive,
                Pick(0, 5),
                Pick(1, 3),
                Pick(0, 2),
                Pick(1, 3),
                Pick(0, 1) == 1,
                Pick(0, 3) == 0};
    }

    void Send(WormholeNetwork& network, uint32_t nodes, uint32_t flits)
    {
        const uint32_t source = Pick(0, nodes - 1);
        network.Send(source, (source + Pick(1, nodes - 1)) % nodes, flits);
    }

  private:
    std::mt19937 m_random;
};

uint64_t
GetLoneLatency(const Cube& cube, const WormholeConfig& config, uint32_t to, uint32_t flits)
{
    TracedNetwork traced(cube, config);
    traced.network->Send(0, to, flits);
    Simulator::Run();
    return traced.latencies.at(0);
}

TEST(WormholeNetwork, ALoneMessageTakesItsHopsPlusItsFlits)
{
    const Cube cube({8, 8}, Wiring::DIRECTED_TORUS);
    for (uint32_t to = 1; to < 64; ++to)
    {
        EXPECT_EQ(GetLoneLatency(cube, {}, to, 32), to % 8 + to / 8 + 32);
    }
}

TEST(WormholeNetwork, PipelinesAndShallowBuffersCostWhatTheyShould)
{
    const Cube ring({8}, Wiring::DIRECTED_TORUS);
    // A cycle to inject, 4 in each of the 6 routers, and 9 more flits.
    EXPECT_EQ(GetLoneLatency(ring, {3, true, 8, 3, 1, 2, true}, 5, 10), 1U + 4 * 6 + 9);
    // A buffer of one flit lets through a flit every other cycle.
    EXPECT_EQ(GetLoneLatency(ring, {3, true, 1}, 5, 10), 1U + 5 + 2 * 9);

    for (uint32_t seed = 0; seed < 300; ++seed)
    {
        RandomSetting random(seed);
        const Cube cube = random.MakeCube();
        const WormholeConfig config = random.MakeConfig(cube, 2);
        const uint32_t to = random.Pick(1, cube.GetNRouters() - 1);
        const uint32_t flits = random.Pick(1, 20);
        EXPECT_EQ(GetLoneLatency(cube, config, to, flits),
                  config.GetZeroLoadLatency(cube.GetDistance(0, to), flits))
            << "seed " << seed;
    }
}

TEST(WormholeNetwork, LanesShareAChannelFlitByFlit)
{
    TracedNetwork traced(Cube({8}, Wiring::DIRECTED_TORUS), {});
    traced.network->Send(0, 3, 10);
    traced.network->Send(0, 3, 10);
    Simulator::Run();
    EXPECT_THAT(traced.latencies, ElementsAre(Pair(0, 3 + 19), Pair(1, 3 + 20)));
}

TEST(WormholeNetwork, OnlyAdaptiveRoutingAvoidsAFullChannel)
{
    for (bool adaptive : {true, false})
    {
        TracedNetwork traced(Cube({4, 4}, Wiring::DIRECTED_TORUS), {3, adaptive});
        traced.network->Send(3, 1, 200);
        traced.network->Send(2, 1, 200);
        Simulator::Schedule(NanoSeconds(20), [&] { traced.network->Send(0, 5, 10); });
        Simulator::Run();
        EXPECT_EQ(traced.latencies.at(2) == 2 + 10, adaptive);
        EXPECT_EQ(traced.latencies.at(2) > 300, !adaptive);
    }
}

TEST(WormholeNetwork, NoFlitIsLostDuplicatedOrReordered)
{
    for (uint32_t seed = 0; seed < 40 && !HasFailure(); ++seed)
    {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomSetting random(seed);
        const Cube cube = random.MakeCube();
        TracedNetwork traced(cube, random.MakeConfig(cube, seed % 4 == 0 ? 13 : 1));
        for (int message = 0; message < 150; ++message)
        {
            Simulator::Schedule(NanoSeconds(random.Pick(0, seed * seed)), [&] {
                random.Send(*traced.network, cube.GetNRouters(), random.Pick(1, 12));
            });
        }
        Simulator::Stop(MilliSeconds(1));
        Simulator::Run();
        ASSERT_EQ(traced.delivered.size(), 150U);
        const Audit audit(traced);
    }
}

TEST(WormholeNetwork, NothingDeadlocksFarBeyondSaturation)
{
    for (uint32_t seed = 0; seed < 100; ++seed)
    {
        RandomSetting random(seed);
        const Cube cube = random.MakeCube();
        TracedNetwork traced(cube, random.MakeConfig(cube, 0));
        traced.network->TraceDisconnectWithoutContext("FlitSent",
                                                      MakeCallback(&TracedNetwork::Cross, &traced));
        const uint32_t messages = 50 * cube.GetNRouters();
        for (uint32_t message = 0; message < messages; ++message)
        {
            random.Send(*traced.network, cube.GetNRouters(), random.Pick(1, 24));
        }
        Simulator::Stop(MilliSeconds(1));
        Simulator::Run();
        ASSERT_EQ(traced.delivered.size(), messages) << "seed " << seed;
    }
}

TEST(WormholeNetwork, ItStopsResumesAndLeavesNoEvent)
{
    TracedNetwork traced(Cube({8}, Wiring::DIRECTED_TORUS), {});
    traced.network->Send(0, 4, 10);
    Simulator::Stop(NanoSeconds(5));
    Simulator::Run();
    EXPECT_THAT(traced.latencies, testing::IsEmpty());
    Simulator::Schedule(Seconds(1), [&] { traced.network->Send(1, 2, 10); });
    Simulator::Run();
    EXPECT_THAT(traced.latencies, ElementsAre(Pair(0, 14), Pair(1, 11)));
    EXPECT_LT(Simulator::GetEventCount(), 40U);
}

TEST(WormholeNetwork, AttributesConfigureItAndBadOnesAreRefused)
{
    const auto network =
        CreateObjectWithAttributes<WormholeNetwork>("VirtualChannels", UintegerValue(2));
    EXPECT_REFUSED(network->Install(Cube({4}, Wiring::TORUS)), "at least 3 virtual channels");
    network->Install(Cube({4}, Wiring::MESH));
    EXPECT_REFUSED(network->Send(1, 1, 8), "two different nodes");
    EXPECT_REFUSED(network->Send(1, 4, 8), "below 4");
    EXPECT_REFUSED(network->Send(1, 2, 0), "flits");
}

} // namespace

} // namespace ns3::rdma
