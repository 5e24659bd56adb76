// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-run-meter.h"

#include "ns3/rdma-receiver-guide.h"
#include "ns3/rdma-sample-statistics.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr uint64_t SHORT_FLOW = 100000; ///< Bytes that a short flow stays under.
constexpr uint64_t LONG_FLOW = ConvergenceMeter::LONG_FLOW;
constexpr double NONE = std::numeric_limits<double>::quiet_NaN();
/// A sample lasts for this many bytes on the first host's link, and 25 us at least.
constexpr double SAMPLE_BYTES = 312500;

/// @return the time between samples, in whole microseconds
Picoseconds
ChoosePeriod(Fabric& fabric)
{
    Ranks::Refuse("a RunMeter");
    const NodeId first = fabric.GetTopology().GetHosts().front();
    const double time = SAMPLE_BYTES * ByteTime(GetLinkCapacity(fabric.GetStation(first)));
    return MICROSECOND * std::llround(std::max(25.0, time / MICROSECOND));
}

Picoseconds
GetEnd(const FlowResult& result)
{
    return result.flow.start + result.completionTime;
}

/// @return the 99th percentile, in microseconds, of the flows from @p least bytes to under @p limit
double
GetTail(const std::vector<FlowResult>& results, uint64_t least, uint64_t limit)
{
    FlowStatistics statistics;
    for (const FlowResult& result : results)
    {
        if (result.flow.bytes >= least && result.flow.bytes < limit)
        {
            statistics.Add(result);
        }
    }
    const auto times = statistics.Summarize().all.completionTime;
    return times ? times->p99 / MICROSECOND : NONE;
}

/// @return the bytes of the flows that @p counts picks over their completion times, in Gb/s
template <typename Predicate>
double
GetGoodput(const std::vector<FlowResult>& results, Predicate counts)
{
    double bytes = 0;
    double time = 0;
    for (const FlowResult& result : results)
    {
        if (counts(result))
        {
            bytes += result.flow.bytes;
            time += result.completionTime;
        }
    }
    return time > 0 ? bytes * ByteTime(GBPS) / time : NONE;
}

} // namespace

RunMeter::RunMeter(Scenario& scenario)
    : m_fabric(scenario.GetFabric()),
      m_flows(scenario.GetFlows()),
      m_period(ChoosePeriod(*m_fabric)),
      m_ticker(m_fabric->GetTimekeeper(), m_period, [this](Picoseconds now) { return Sample(now); })
{
    m_flows.AddStartListener([this](uint64_t id, const Flow& flow) {
        if (flow.bytes >= LONG_FLOW)
        {
            m_received[id] = 0;
        }
    });
    m_flows.AddResultListener([this](const FlowResult& result) {
        m_received.erase(result.id);
        if (result.status == FlowStatus::COMPLETED)
        {
            m_completed.push_back(result);
        }
    });
}

bool
RunMeter::Sample(Picoseconds now)
{
    m_flows.CatchUp();
    const double pauseTime = m_fabric->GetCounters().pauseTime;
    if (std::exchange(m_pauseTime, pauseTime) < pauseTime)
    {
        m_pausedPeriods.push_back(now);
    }
    std::vector<ConvergenceMeter::Sample> samples;
    for (auto& [id, before] : m_received)
    {
        const FlowRunner::Active& active = m_flows.GetActive(id);
        const NodeId receiver = active.flow.destination;
        const uint64_t received = active.GetAcknowledgedBytes();
        const double bytes = received - std::exchange(before, received);
        const double capacity = GetLinkCapacity(m_fabric->GetStation(receiver));
        samples.push_back({receiver, id, bytes * ByteTime(capacity) / m_period});
    }
    m_convergence.Add(samples);
    return false;
}

std::vector<uint64_t>
RunMeter::FindVictims() const
{
    std::map<NodeId, std::vector<const FlowResult*>> byReceiver;
    for (const FlowResult& result : m_completed)
    {
        if (result.flow.bytes >= SHORT_FLOW)
        {
            byReceiver[result.flow.destination].push_back(&result);
        }
    }
    std::vector<uint64_t> victims;
    for (auto& [receiver, flows] : byReceiver)
    {
        std::sort(flows.begin(), flows.end(), [](auto a, auto b) { return a->id < b->id; });
        Picoseconds busyUntil = 0;
        for (size_t i = 0; i < flows.size(); ++i)
        {
            const Picoseconds start = flows[i]->flow.start;
            const Picoseconds end = GetEnd(*flows[i]);
            const bool alone =
                busyUntil <= start && (i + 1 == flows.size() || flows[i + 1]->flow.start >= end);
            const auto pause =
                std::upper_bound(m_pausedPeriods.begin(), m_pausedPeriods.end(), start);
            if (alone && pause != m_pausedPeriods.end() && *pause - m_period < end)
            {
                victims.push_back(flows[i]->id);
            }
            busyUntil = std::max(busyUntil, end);
        }
    }
    std::sort(victims.begin(), victims.end());
    return victims;
}

double
RunMeter::GetThroughput() const
{
    double bytes = 0;
    Picoseconds first = NEVER;
    Picoseconds last = 0;
    for (const FlowResult& result : m_completed)
    {
        bytes += result.flow.bytes;
        first = std::min(first, result.flow.start);
        last = std::max(last, GetEnd(result));
    }
    return last > first ? bytes * ByteTime(GBPS) / (last - first) : NONE;
}

double
RunMeter::GetFairness() const
{
    std::vector<double> speeds;
    for (const FlowResult& result : m_completed)
    {
        if (result.flow.bytes >= SHORT_FLOW)
        {
            speeds.push_back(1 / GetSlowdown(result.completionTime, result.idealTime));
        }
    }
    return speeds.empty() ? NONE : GetJainIndex(speeds);
}

std::vector<RunFigure>
RunMeter::GetFigures(const RunSummary& summary, const std::vector<uint64_t>& victims) const
{
    const FlowGroupFigures& all = summary.flows.all;
    const auto isLong = [](const FlowResult& result) { return result.flow.bytes >= LONG_FLOW; };
    const auto isVictim = [&](const FlowResult& result) {
        return std::binary_search(victims.begin(), victims.end(), result.id);
    };
    // The run's end also ends the phases that are open.
    ConvergenceMeter convergence = m_convergence;
    convergence.Add({});
    return {
        {"fct_mean_us",
         "mean FCT (us)",
         all.completionTime ? all.completionTime->mean / MICROSECOND : NONE},
        {"fct_p99_us", "p99 FCT, all flows (us)", GetTail(m_completed, 0, UINT64_MAX)},
        {"fct_p99_short_us", "p99 FCT, under 100 KB (us)", GetTail(m_completed, 0, SHORT_FLOW)},
        {"fct_p99_medium_us",
         "p99 FCT, 100 KB to 1 MB (us)",
         GetTail(m_completed, SHORT_FLOW, LONG_FLOW)},
        {"fct_p99_long_us", "p99 FCT, from 1 MB (us)", GetTail(m_completed, LONG_FLOW, UINT64_MAX)},
        {"throughput_gbps", "throughput (Gb/s)", GetThroughput()},
        {"long_goodput_gbps", "long flows' goodput (Gb/s)", GetGoodput(m_completed, isLong)},
        {"fairness", "fairness (Jain)", GetFairness()},
        {"pause_time_us", "pause time (us)", summary.counters.pauseTime / MICROSECOND},
        {"victim_goodput_gbps", "victims' throughput (Gb/s)", GetGoodput(m_completed, isVictim)},
        {"convergence_us", "convergence time (us)", convergence.GetMean() * m_period / MICROSECOND},
        {"unfinished_flows", "unfinished flows", static_cast<double>(all.flows - all.completed)}};
}

} // namespace ns3::rdma
