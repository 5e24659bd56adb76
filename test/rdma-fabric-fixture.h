// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FABRIC_FIXTURE_H
#define RDMA_FABRIC_FIXTURE_H

#include "rdma-test-support.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-flow-runner.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-switch.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <deque>
#include <random>

namespace ns3::rdma
{

/// Builds one fabric at a time, and destroys the simulation after each test.
class FabricTest : public testing::Test
{
  protected:
    using Settings = std::map<std::string, std::string>;

    ~FabricTest() override;

    /**
     * End any earlier simulation, and build a fabric.
     * @param settings "cc" (none), "routing", and attributes such as "Nic::Mtu"
     */
    void Build(Topology topology, const Settings& settings = {});

    /// Run @p flows to their ends. @return the results by id
    std::vector<FlowResult> RunFlows(std::deque<Flow> flows);

    /// Lose the first @p count frames that arrive at a port and satisfy @p pick.
    void LoseFrames(NodeId node,
                    PortId port,
                    std::function<bool(const Frame&)> pick,
                    int count = 1);

    /// @return a connection whose completions go to m_local and m_remote
    Nic::Ends Connect(NodeId from, NodeId to);

    void At(Picoseconds time, std::function<void()> action);

    Ptr<Fabric> m_fabric;
    std::vector<Completion> m_local;
    std::vector<Completion> m_remote;
};

/// @return one flow of @p bytes to host 0 from each of the hosts 1 to @p senders
std::deque<Flow> MakeIncastFlows(uint32_t senders, uint64_t bytes);

/// @return @p switches switches in a ring, each with one host: host i is on switch `switches + i`
Topology MakeSwitchRing(uint32_t switches, const LinkProperties& link = {});

/// @return the longest completion time, having expected that all @p results are COMPLETED
Picoseconds GetLongestTime(const std::vector<FlowResult>& results);

/// Seeded choices for property tests.
class Dice
{
  public:
    explicit Dice(uint32_t seed)
        : m_engine(seed)
    {
    }

    /// @return one of @p low to @p high
    uint64_t Between(uint64_t low, uint64_t high)
    {
        return low + m_engine() % (high - low + 1);
    }

    /// @return one of @p low to @p high, with each order of magnitude as likely as the next
    uint64_t Scale(double low, double high)
    {
        return std::llround(low * std::pow(high / low, Between(0, 1000) / 1000.0));
    }

    template <typename T>
    T OneOf(const std::vector<T>& choices)
    {
        return choices[Between(0, choices.size() - 1)];
    }

  private:
    std::mt19937_64 m_engine;
};

} // namespace ns3::rdma

#endif // RDMA_FABRIC_FIXTURE_H
