// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-statistics.h"

namespace ns3::rdma
{

namespace
{

template <typename Iterator, typename Value>
std::optional<SampleFigures>
Describe(Iterator begin, Iterator end, Value value)
{
    const uint64_t count = end - begin;
    if (count == 0)
    {
        return std::nullopt;
    }
    long double sum = 0;
    std::for_each(begin, end, [&](const auto& sample) { sum += value(sample); });

    // Each rank is asked for after the lower ones, so only the samples above them need searching.
    auto rank = [&, from = begin](uint64_t perMille) mutable {
        const Iterator nth = begin + ((count * perMille + 999) / 1000 - 1);
        std::nth_element(from, nth, end, [&](const auto& a, const auto& b) {
            return value(a) < value(b);
        });
        from = nth;
        return static_cast<double>(value(*nth));
    };
    return SampleFigures{static_cast<double>(sum / count),
                         rank(500),
                         rank(950),
                         rank(990),
                         rank(999),
                         rank(1000)};
}

template <typename Iterator>
void
DescribeGroup(Iterator begin, Iterator end, FlowGroupFigures& group)
{
    group.completed = end - begin;
    group.completionTime =
        Describe(begin, end, [](const auto& s) -> uint64_t { return s.completionTime; });
    group.slowdown = Describe(begin, end, [](const auto& s) { return s.slowdown; });
}

} // namespace

std::string_view
GetFlowStatusName(FlowStatus status)
{
    switch (status)
    {
    case FlowStatus::COMPLETED:
        return "completed";
    case FlowStatus::STOPPED:
        return "stopped";
    case FlowStatus::NOT_STARTED:
        return "not_started";
    case FlowStatus::RETRIES_EXCEEDED:
        return "retries_exceeded";
    case FlowStatus::DEADLOCK:
        return "deadlock";
    case FlowStatus::UNREACHABLE:
        return "unreachable";
    case FlowStatus::STALLED:
        break;
    }
    return "stalled";
}

void
FlowStatistics::Add(const FlowResult& result)
{
    const auto& classes = FlowFigures::SIZE_CLASSES;
    const uint64_t sizeClass =
        std::upper_bound(classes.begin(), classes.end(), result.flow.bytes) - classes.begin() - 1;
    ++m_counts.all.flows;
    ++m_counts.bySize[sizeClass].flows;
    ++m_counts.byStatus.at(static_cast<size_t>(result.status));
    if (result.status == FlowStatus::COMPLETED)
    {
        m_samples.push_back({static_cast<uint64_t>(result.completionTime),
                             sizeClass,
                             GetSlowdown(result.completionTime, result.idealTime)});
    }
}

FlowFigures
FlowStatistics::Summarize()
{
    FlowFigures figures = m_counts;
    DescribeGroup(m_samples.begin(), m_samples.end(), figures.all);
    auto begin = m_samples.begin();
    for (size_t sizeClass = 0; sizeClass < figures.bySize.size(); ++sizeClass)
    {
        const auto end = std::partition(begin, m_samples.end(), [=](const Sample& sample) {
            return sample.sizeClass == sizeClass;
        });
        DescribeGroup(begin, end, figures.bySize[sizeClass]);
        begin = end;
    }
    return figures;
}

} // namespace ns3::rdma
