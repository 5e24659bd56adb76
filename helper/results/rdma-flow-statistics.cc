// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-statistics.h"

#include <cstring>

namespace ns3::rdma
{

namespace
{

/// Finds the percentiles of 64-bit keys a few bits at a time, in one pass over them for each digit.
class PercentileSearch
{
  public:
    static constexpr int DIGIT_BITS = 11;
    static constexpr int FIRST_SHIFT = 5 * DIGIT_BITS;

    /// @param value what @p key stands for, in the same order
    void Count(uint64_t key, double value, int shift)
    {
        if (shift == FIRST_SHIFT)
        {
            ++m_samples;
            m_sum += value;
        }
        for (Target& target : m_targets)
        {
            if (key >> shift >> DIGIT_BITS == target.prefix)
            {
                ++target.counts[(key >> shift) % target.counts.size()];
            }
        }
    }

    void EndPass()
    {
        for (size_t i = 0; m_samples > 0 && i < m_targets.size(); ++i)
        {
            Target& target = m_targets[i];
            const uint64_t rank = (m_samples * PER_MILLE[i] + 999) / 1000;
            uint64_t digit = 0;
            while (target.below + target.counts[digit] < rank)
            {
                target.below += target.counts[digit++];
            }
            target.prefix = target.prefix << DIGIT_BITS | digit;
            std::fill(target.counts.begin(), target.counts.end(), 0);
        }
    }

    uint64_t GetNSamples() const
    {
        return m_samples;
    }

    /// @param toValue turns a key into its value
    std::optional<SampleFigures> GetFigures(double (*toValue)(uint64_t)) const
    {
        if (m_samples == 0)
        {
            return std::nullopt;
        }
        const auto at = [&](size_t i) { return toValue(m_targets[i].prefix); };
        return SampleFigures{static_cast<double>(m_sum / m_samples),
                             at(0),
                             at(1),
                             at(2),
                             at(3),
                             at(4)};
    }

  private:
    static constexpr std::array<uint64_t, 5> PER_MILLE{500, 950, 990, 999, 1000};

    struct Target
    {
        uint64_t prefix{0}; ///< The digits found so far.
        uint64_t below{0};  ///< The keys with a lower prefix.
        std::vector<uint64_t> counts = std::vector<uint64_t>(1 << DIGIT_BITS); ///< By next digit.
    };

    std::array<Target, PER_MILLE.size()> m_targets;
    uint64_t m_samples{0};
    long double m_sum{0};
};

/// Doubles that are not negative have the same order as their bits.
template <typename To, typename From>
To
CopyBits(From from)
{
    To to;
    std::memcpy(&to, &from, sizeof(to));
    return to;
}

struct GroupSearch
{
    PercentileSearch times;
    PercentileSearch slowdowns;

    void Count(const FlowSample& sample, int shift)
    {
        times.Count(sample.completionTime, sample.completionTime, shift);
        slowdowns.Count(CopyBits<uint64_t>(sample.slowdown), sample.slowdown, shift);
    }

    void EndPass()
    {
        times.EndPass();
        slowdowns.EndPass();
    }

    void Describe(FlowGroupFigures& group) const
    {
        group.completed = times.GetNSamples();
        group.completionTime = times.GetFigures([](uint64_t key) -> double { return key; });
        group.slowdown = slowdowns.GetFigures(CopyBits<double, uint64_t>);
    }
};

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
        m_samples.Add({static_cast<uint64_t>(result.completionTime),
                       sizeClass,
                       GetSlowdown(result.completionTime, result.idealTime)});
    }
}

FlowFigures
FlowStatistics::Summarize() const
{
    GroupSearch all;
    std::array<GroupSearch, FlowFigures::SIZE_CLASSES.size()> bySize;
    for (int shift = PercentileSearch::FIRST_SHIFT; shift >= 0;
         shift -= PercentileSearch::DIGIT_BITS)
    {
        m_samples.ForEachBlock([&](const FlowSampleStore::Block& block) {
            for (const FlowSample& sample : block)
            {
                all.Count(sample, shift);
                bySize[sample.sizeClass].Count(sample, shift);
            }
        });
        all.EndPass();
        std::for_each(bySize.begin(), bySize.end(), std::mem_fn(&GroupSearch::EndPass));
    }
    FlowFigures figures = m_counts;
    all.Describe(figures.all);
    for (size_t sizeClass = 0; sizeClass < bySize.size(); ++sizeClass)
    {
        bySize[sizeClass].Describe(figures.bySize[sizeClass]);
    }
    return figures;
}

} // namespace ns3::rdma
