// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-training-scenarios.h"

#include "ns3/rdma-hash.h"

#include <random>
#include <sstream>

namespace ns3::rdma
{

namespace
{

/// Draws that are the same with every standard library.
class Dice
{
  public:
    explicit Dice(uint64_t key)
        : m_engine(key)
    {
    }

    uint32_t Between(uint32_t least, uint32_t most)
    {
        return least + Pick(m_engine(), most - least + 1);
    }

    template <typename T>
    T OneOf(std::initializer_list<T> choices)
    {
        return choices.begin()[Between(0, choices.size() - 1)];
    }

  private:
    std::mt19937_64 m_engine;
};

/// @return the number of hosts
uint32_t
DrawTopology(Dice& dice, uint32_t gbps, std::ostream& spec)
{
    uint32_t hosts = 16;
    if (const uint32_t kind = dice.Between(0, 5); kind < 2)
    {
        hosts = dice.Between(6, 16);
        spec << "star:hosts=" << hosts;
    }
    else if (kind < 5)
    {
        const uint32_t leaves = dice.Between(2, 3);
        const uint32_t each = dice.Between(4, 7);
        hosts = leaves * each;
        spec << "leafspine:spines=2,leaves=" << leaves << ",hosts=" << each
             << ",uplink=" << gbps * dice.OneOf({1, 2, 4, 4}) << "Gbps";
    }
    else
    {
        spec << "fattree:k=4";
    }
    spec << ",rate=" << gbps << "Gbps,delay=" << dice.OneOf({500, 1000, 1000, 1500}) << "ns";
    return hosts;
}

void
DrawWorkload(Dice& dice, uint32_t gbps, uint32_t hosts, std::ostream& spec)
{
    const uint32_t microseconds = 200000 / gbps;
    const auto poisson = [&](uint32_t least, uint32_t most) {
        spec << "poisson:cdf="
             << dice.OneOf({"websearch", "websearch", "hadoop", "hadoop", "storage"})
             << ",load=" << dice.Between(least, most) << "e-2,time=" << microseconds << "us";
    };
    const auto incast = [&](uint32_t rounds) {
        const uint32_t senders = dice.Between(3, hosts - 1);
        const uint32_t kilobytes = dice.OneOf({200, 400, 800, 1600});
        const uint32_t target = dice.Between(0, hosts - 1);
        // Several flows from each sender give a small fabric a high degree.
        const uint32_t copies = dice.OneOf({1, 1, 2, 4});
        for (uint32_t copy = 0; copy < copies; ++copy)
        {
            spec << (copy ? "+" : "") << "incast:senders=" << senders << ",size=" << kilobytes
                 << "KB,repeat=" << rounds << ",interval=" << microseconds * copies / 2
                 << "us,target=" << target;
        }
    };
    if (const uint32_t kind = dice.Between(0, 10); kind < 4)
    {
        poisson(20, 75);
    }
    else if (kind < 8)
    {
        poisson(10, 40);
        spec << '+';
        incast(2);
        spec << '+';
        incast(2);
    }
    else if (kind < 9)
    {
        incast(4);
    }
    else
    {
        spec << "alltoall:size=" << dice.Between(150, 900) << "KB";
    }
}

} // namespace

ScenarioOptions
DrawTrainingScenario(ScenarioOptions given, uint64_t key)
{
    Dice dice(key);
    given.seed = std::to_string((uint64_t{1} << 32) + Scramble(key));
    if (!given.topology.empty() || !given.workload.empty() || !given.hpccConfig.empty())
    {
        return given;
    }
    const uint32_t gbps = dice.OneOf({25, 50, 100, 100, 100, 200, 400});
    std::ostringstream topology;
    std::ostringstream workload;
    topology.imbue(std::locale::classic());
    workload.imbue(std::locale::classic());
    DrawWorkload(dice, gbps, DrawTopology(dice, gbps, topology), workload);
    given.topology = topology.str();
    given.workload = workload.str();
    if (given.cc.empty())
    {
        given.cc = dice.OneOf({"dcqcn", "dcqcn", "timely", "hpcc", "dctcp"});
    }
    return given;
}

} // namespace ns3::rdma
