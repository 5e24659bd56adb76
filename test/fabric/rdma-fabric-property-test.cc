// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/config.h"

namespace ns3::rdma
{

namespace
{

using Fingerprint = std::vector<int64_t>;

void
IgnorePacket(Ptr<const Packet>)
{
}

/// Random fabrics, each a function of its seed.
class RandomFabric : public FabricTest
{
  protected:
    /// A random tree of switches with some further links, and hosts on one or two ports.
    void BuildRandom(uint32_t seed, double loss, Settings settings)
    {
        Dice dice(seed);
        const auto longest = dice.OneOf<double>({1e3, 1e5, 1e6, 1e6, 1e7, 1e10});
        const auto link = [&] {
            return LinkProperties{dice.OneOf<BitsPerSecond>({1, 10, 25, 56, 100, 400, 800}) * GBPS,
                                  static_cast<Picoseconds>(dice.Scale(1e3, longest)),
                                  loss};
        };
        const uint32_t hosts = dice.Between(2, 10);
        const uint32_t switches = dice.Between(1, 6);
        Topology topology;
        for (uint32_t i = 0; i < hosts + switches; ++i)
        {
            i < hosts ? topology.AddHost() : topology.AddSwitch();
        }
        for (NodeId node = hosts + 1; node < hosts + switches; ++node)
        {
            for (uint64_t links = dice.Between(1, 2); links > 0; --links)
            {
                topology.AddLink(node, dice.Between(hosts, node - 1), link());
            }
        }
        for (NodeId host = 0; host < hosts; ++host)
        {
            for (int ports = dice.OneOf<int>({1, 1, 1, 2}); ports > 0; --ports)
            {
                topology.AddLink(host, dice.Between(hosts, hosts + switches - 1), link());
            }
        }
        settings.insert({{"cc",
                          dice.OneOf<std::string>({"none",
                                                   "none",
                                                   "dcqcn",
                                                   "dcqcn-paper",
                                                   "hpcc",
                                                   "timely",
                                                   "dctcp",
                                                   "swift",
                                                   "powertcp"})},
                         {"routing",
                          dice.OneOf<std::string>(
                              {"auto", "auto", "auto", "spray", "flowlet", "least-loaded"})},
                         {"Nic::Mtu", dice.OneOf<std::string>({"256", "1024", "4096"})},
                         {"Nic::AckInterval", dice.OneOf<std::string>({"1", "1", "5"})},
                         {"Nic::Recovery", dice.OneOf<std::string>({"Auto", "Auto", "Selective"})},
                         {"Nic::InitialPsn", "16777200"},
                         // The smallest share of the pool makes even small flows pause.
                         {"Switch::Alpha", dice.OneOf<std::string>({"0.125", "0.001", "0.000001"})},
                         {"Device::EcnKmin", "5000"},
                         {"Device::EcnKmax", "100000"}});
        Build(topology, settings);
        m_flows.clear();
        for (uint64_t count = dice.Between(1, 25); count > 0; --count)
        {
            const NodeId to = dice.Between(0, dice.OneOf<uint32_t>({0, hosts - 1}));
            const NodeId from = (to + dice.Between(1, hosts - 1)) % hosts;
            m_flows.push_back({from,
                               to,
                               dice.Scale(1, 500000),
                               static_cast<Picoseconds>(dice.Between(0, 1) * dice.Scale(1, 1e8))});
        }
    }

    Fingerprint RunForFingerprint()
    {
        Fingerprint print;
        for (const FlowResult& result : RunFlows(m_flows))
        {
            print.insert(print.end(),
                         {result.completionTime,
                          result.retransmissions,
                          static_cast<int64_t>(result.status)});
        }
        const Counters counters = m_fabric->GetCounters();
        ForEachCounter([&](const char*, auto member) { print.push_back(counters.*member); });
        return print;
    }

    void ExpectAllDeliveredAndDrained()
    {
        uint64_t bytes = 0;
        for (const FlowResult& result : RunFlows(m_flows))
        {
            ASSERT_EQ(result.status, FlowStatus::COMPLETED);
            EXPECT_GE(result.completionTime, result.idealTime) << "flow " << result.id;
            bytes += result.flow.bytes;
        }
        EXPECT_EQ(m_fabric->GetCounters().acknowledgedBytes, bytes);
        EXPECT_THAT(m_fabric->GetDeadlocks(), testing::IsEmpty());
        const Topology& topology = m_fabric->GetTopology();
        for (NodeId node = topology.GetHosts().size(); node < topology.GetNNodes(); ++node)
        {
            EXPECT_EQ(m_fabric->GetSwitch(node)->GetBufferUse(), 0);
        }
    }

    std::deque<Flow> m_flows;
};

TEST_F(RandomFabric, WithPfcDropsNothingAndNeverRetransmits)
{
    uint64_t pauses = 0;
    for (uint32_t seed = 0; seed < 400; ++seed)
    {
        SCOPED_TRACE(seed);
        BuildRandom(seed, 0, {});
        ExpectAllDeliveredAndDrained();
        const Counters counters = m_fabric->GetCounters();
        ASSERT_EQ(counters.drops, 0);
        ASSERT_EQ(counters.retransmissions + counters.timeouts, 0);
        pauses += counters.pauseFrames;
    }
    EXPECT_GT(pauses, 1000);
}

TEST_F(RandomFabric, WithLossStillDeliversEverything)
{
    uint64_t retransmissions = 0;
    for (uint32_t seed = 1000; seed < 1200; ++seed)
    {
        SCOPED_TRACE(seed);
        BuildRandom(
            seed,
            seed % 2 ? 0.01 : 0.001,
            {{"Switch::PfcEnabled", seed % 3 ? "true" : "false"}, {"Switch::LossyAlpha", "0.001"}});
        ExpectAllDeliveredAndDrained();
        retransmissions += m_fabric->GetCounters().retransmissions;
    }
    EXPECT_GT(retransmissions, 1000);
}

TEST_F(RandomFabric, GivesTheSameResultsHoweverItIsAdvanced)
{
    for (uint32_t seed = 2000; seed < 2060; ++seed)
    {
        SCOPED_TRACE(seed);
        const double loss = seed % 2 ? 0.002 : 0;
        BuildRandom(seed, loss, {});
        const Fingerprint expected = RunForFingerprint();

        BuildRandom(seed, loss, {{"Fabric::Eager", "true"}});
        ASSERT_EQ(RunForFingerprint(), expected) << "eager";

        BuildRandom(seed, loss, {});
        Config::ConnectWithoutContext(
            "/NodeList/0|3/DeviceList/*/$ns3::rdma::FabricNetDevice/PhyRxEnd",
            MakeCallback(&IgnorePacket));
        ASSERT_EQ(RunForFingerprint(), expected) << "with sinks";

        BuildRandom(seed, loss, {});
        for (Picoseconds time = 0; time < 300 * MICROSECOND; time += 777 * NANOSECOND)
        {
            At(time, [this, time] { m_fabric->GetCounters(time % 3); });
        }
        ASSERT_EQ(RunForFingerprint(), expected) << "observed";
    }
}

TEST_F(RandomFabric, GivesTheSameResultsOnSeveralThreads)
{
    for (NodeId host = 0; host < 16; ++host)
    {
        m_flows.push_back({host, (host * 5 + 3) % 16, 100000});
        m_flows.push_back({host, host ? 0U : 1U, 30000, 3 * MICROSECOND});
    }
    for (const std::string cc : {"none", "hpcc"})
    {
        std::vector<Fingerprint> prints;
        for (const std::string threads : {"1", "2", "3"})
        {
            Build(MakeFatTree(4, {100 * GBPS, MICROSECOND, 0.0005}),
                  {{"cc", cc}, {"Fabric::Threads", threads}, {"Switch::Alpha", "0.001"}});
            prints.push_back(RunForFingerprint());
        }
        EXPECT_THAT(prints, testing::Each(prints[0]));
    }
}

} // namespace

} // namespace ns3::rdma
