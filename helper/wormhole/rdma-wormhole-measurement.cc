// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-measurement.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-sample-statistics.h"
#include "ns3/rdma-wormhole-network.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ns3::rdma
{

namespace
{

constexpr uint32_t BATCHES = 20;
constexpr uint32_t WARM_UP_BATCHES = BATCHES / 4;

constexpr uint64_t DEFAULT_MESSAGES = 50000;
constexpr uint64_t DEFAULT_MESSAGES_PER_NODE = 200;
constexpr uint64_t MIN_MESSAGES = 1000;
constexpr uint64_t MIN_MESSAGES_PER_NODE = 20;
constexpr double MAX_TIME_STEPS = 1e18;

/// One simulation. Messages fall into batches in the order of their creation.
class LoadRun
{
  public:
    LoadRun(const WormholeScenario& scenario, double rate, uint64_t messages)
        : m_scenario(scenario),
          m_rate(rate),
          m_batchSize(messages / BATCHES),
          // A queue served just as fast as it is fed wanders by about the root of its arrivals.
          m_longestQueue(3 * std::sqrt(messages / GetSenders()))
    {
        m_network->SetConfig(scenario.config);
        m_network->Install(scenario.cube);
        m_random->SetStream(m_network->AssignStreams(0));
        m_network->TraceConnectWithoutContext("Delivered", MakeCallback(&LoadRun::Record, this));
        if (2 * messages / (rate * GetSenders()) * GetStep() > MAX_TIME_STEPS)
        {
            throw InputError("the rate is too low for the run to fit ns-3's clock; raise it, or "
                             "use 0 for the zero-load latency");
        }
    }

    WormholeMeasurement Run()
    {
        ScheduleArrival();
        Simulator::Run();
        const uint64_t cycles = GetCycle();
        m_network->Dispose();
        Simulator::Destroy();
        Interruption::Check();

        if (m_overflowed || IsLatencyGrowing())
        {
            return {true, NAN, NAN, NAN, cycles};
        }
        std::vector<double> batchMeans;
        for (uint32_t batch = 0; batch < BATCHES; ++batch)
        {
            batchMeans.push_back(GetMean(batch, 1));
        }
        return {false,
                GetMean(0, BATCHES),
                GetHalfWidth(batchMeans),
                m_sourceWait / m_measured,
                cycles};
    }

  private:
    double GetSenders() const
    {
        return m_scenario.cube.GetNRouters() * m_scenario.GetSendingShare();
    }

    int64_t GetStep() const
    {
        return m_network->GetCycleTime().GetTimeStep();
    }

    uint64_t GetCycle() const
    {
        return Simulator::Now().GetTimeStep() / GetStep();
    }

    /// The sources together are one Poisson process, whose arrivals fall on nodes at random.
    void ScheduleArrival()
    {
        m_fraction -= std::log(m_random->GetValue()) / (m_rate * m_scenario.cube.GetNRouters());
        const auto cycles = static_cast<uint64_t>(m_fraction);
        m_fraction -= cycles;
        Simulator::Schedule(TimeStep(cycles * GetStep()), &LoadRun::Arrive, this);
    }

    void Arrive()
    {
        const uint32_t source = m_random->GetInteger(0, m_scenario.cube.GetNRouters() - 1);
        if (const auto destination = m_scenario.pattern.Draw(source, *m_random))
        {
            m_network->Send(source, *destination, m_scenario.flits);
            if (m_network->GetQueueLength(source) > m_longestQueue)
            {
                m_overflowed = true;
                Simulator::Stop();
            }
        }
        if (Interruption::HasCome())
        {
            Simulator::Stop();
        }
        ScheduleArrival();
    }

    void Record(const WormholeMessage& message, uint64_t latency)
    {
        const uint64_t batch = message.id / m_batchSize;
        if (batch < WARM_UP_BATCHES || batch >= WARM_UP_BATCHES + BATCHES)
        {
            return;
        }
        m_latencies[batch - WARM_UP_BATCHES] += latency;
        m_sourceWait += message.injected - message.created;
        // The sources go on until now, so that the slowest messages count, and under full load.
        if (++m_measured == BATCHES * m_batchSize)
        {
            Simulator::Stop();
        }
    }

    double GetMean(uint32_t firstBatch, uint32_t batches) const
    {
        const auto first = m_latencies.begin() + firstBatch;
        return std::accumulate(first, first + batches, 0.0) / batches / m_batchSize;
    }

    /// Steady growth from an empty network would make the last quarter three times the first.
    bool IsLatencyGrowing() const
    {
        return GetMean(BATCHES - BATCHES / 4, BATCHES / 4) > 2 * GetMean(0, BATCHES / 4);
    }

    const WormholeScenario& m_scenario;
    double m_rate;
    uint64_t m_batchSize;
    double m_longestQueue;
    Ptr<WormholeNetwork> m_network{CreateObject<WormholeNetwork>()};
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    double m_fraction{0}; ///< How far into its cycle the last arrival fell.

    std::array<double, BATCHES> m_latencies{};
    double m_sourceWait{0};
    uint64_t m_measured{0};
    bool m_overflowed{false};
};

} // namespace

uint64_t
GetWormholeRunLength(const WormholeScenario& scenario, uint64_t messages)
{
    const uint64_t nodes = scenario.cube.GetNRouters();
    if (messages == 0)
    {
        return std::max(DEFAULT_MESSAGES, DEFAULT_MESSAGES_PER_NODE * nodes);
    }
    const uint64_t fewest = std::max(MIN_MESSAGES, MIN_MESSAGES_PER_NODE * nodes);
    if (messages < fewest)
    {
        throw InputError(std::to_string(messages) + " messages cannot show whether " +
                         std::to_string(nodes) + " nodes are saturated; measure at least " +
                         std::to_string(fewest));
    }
    return messages;
}

WormholeMeasurement
MeasureWormhole(const WormholeScenario& scenario, double rate, uint64_t messages)
{
    scenario.Check();
    WormholeScenario::CheckRate(rate);
    messages = GetWormholeRunLength(scenario, messages);
    if (rate == 0)
    {
        return {false, scenario.GetZeroLoadLatency(), 0, 0, 0};
    }
    return LoadRun(scenario, rate, messages).Run();
}

double
FindWormholeSaturation(const WormholeScenario& scenario, uint64_t messages)
{
    scenario.Check();
    return FindHighestStableRate(scenario.GetCapacity(), 0.01, [&](double rate) {
        return !MeasureWormhole(scenario, rate, messages).saturated;
    });
}

} // namespace ns3::rdma
