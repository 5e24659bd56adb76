// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_STATISTICS_H
#define RDMA_FLOW_STATISTICS_H

#include "rdma-sample-store.h"

#include "ns3/rdma-flow.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace ns3::rdma
{

constexpr size_t FLOW_STATUSES = static_cast<size_t>(FlowStatus::STALLED) + 1;

/// @return the word for @p status in flows.csv and summary.json
std::string_view GetFlowStatusName(FlowStatus status);

inline double
GetSlowdown(Picoseconds completionTime, Picoseconds idealTime)
{
    return static_cast<double>(completionTime) / std::max<Picoseconds>(idealTime, 1);
}

/// Figures of n samples. Percentile p is the nearest rank: the ceil(n p / 100)-th smallest sample.
struct SampleFigures
{
    double mean;
    double p50;
    double p95;
    double p99;
    double p999;
    double max;
};

/// Figures of a set of flows. Times and slowdowns are of the completed ones, if there are any.
struct FlowGroupFigures
{
    uint64_t flows{0};
    uint64_t completed{0};
    std::optional<SampleFigures> completionTime; ///< Picoseconds.
    std::optional<SampleFigures> slowdown;
};

/// Figures of all the flows of a run.
struct FlowFigures
{
    /// The fewest bytes of a flow in each size class.
    static constexpr std::array<uint64_t, 4> SIZE_CLASSES{0, 10000, 100000, 1000000};

    FlowGroupFigures all;
    std::array<FlowGroupFigures, SIZE_CLASSES.size()> bySize;
    std::array<uint64_t, FLOW_STATUSES> byStatus{}; ///< Flows, indexed by FlowStatus.
};

/// Collects flows' results for exact percentiles, in memory that does not grow with their number.
class FlowStatistics
{
  public:
    void Add(const FlowResult& result);

    /// @return the figures so far, in linear time
    FlowFigures Summarize() const;

  private:
    FlowFigures m_counts;
    FlowSampleStore m_samples;
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_STATISTICS_H
