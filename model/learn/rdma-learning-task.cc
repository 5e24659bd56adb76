// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-learning-task.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr double MOST_LOG_GAIN = 0.4;
constexpr double MOST_LEAD = 4;
/// What a period costs in which the full link is promised twice over.
constexpr double OVERBOOKING_COST = 1;
/// What a period costs in which the link is idle while many flows wait.
constexpr double IDLE_COST = 5;
/// Idleness beyond this share is due to bottlenecks elsewhere, and would only add noise.
constexpr double MOST_IDLE = 0.2;
/// What unequal shares cost in an exchange, as a multiple of what they would gain outside one.
constexpr double EXCHANGE_COST = 2;
/// What a period costs in which the link is full of marked frames.
constexpr double MARK_COST = 0.5;

/// @return from 0 to 1, how much a host's own sending looks like its part in an exchange among many
double
GetExchangeShare(const ReceiverReport& report)
{
    return std::clamp((report.outboundFlows - 2.0) / 3, 0.0, 1.0);
}

} // namespace

std::vector<std::string>
GuideObservation::GetNames() const
{
    return {"flows",
            "contended",
            "joins",
            "outbound",
            "limited",
            "first_limited",
            "arrivals",
            "unguided",
            "marked",
            "full",
            "least_left",
            "mean_left",
            "gain",
            "lead"};
}

std::vector<double>
GuideObservation::Observe(const ReceiverReport& report, Picoseconds period) const
{
    const double linkBytes = period / ByteTime(report.capacity);
    const double flows = std::max<uint32_t>(report.flows, 1);
    const auto compress = [](double value) { return std::log1p(value) / 2; };
    return {compress(report.flows),
            report.flows > 1 ? 1.0 : 0.0,
            compress(report.joins),
            compress(report.outboundFlows),
            report.limitedFlows / flows,
            report.firstIsLimited ? 1.0 : 0.0,
            report.bytes / linkBytes,
            report.otherBytes / linkBytes,
            report.markedBytes / linkBytes,
            std::min(1.0, report.fullTime / period),
            compress(report.leastRemaining / linkBytes),
            compress(report.totalRemaining / flows / linkBytes),
            std::log(report.steering.gain) / MOST_LOG_GAIN,
            report.steering.lead / MOST_LEAD};
}

std::vector<std::string>
GuideAction::GetNames() const
{
    return {"gain", "lead"};
}

Steering
GuideAction::Decode(const std::vector<double>& action) const
{
    return {std::exp(MOST_LOG_GAIN * action[0]), MOST_LEAD * action[1]};
}

double
GuideReward::Score(const ReceiverReport& report, Picoseconds period) const
{
    // Equal shares of a full link score 0, and all of it for the shortest of many flows nearly 1.
    const double byteTime = ByteTime(report.capacity);
    const double guided = (report.bytes - report.otherBytes) * byteTime;
    const double ordering = report.progress * byteTime - guided;
    // An exchange ends with its last flow, and any order but the equal one leaves links idle then.
    const double exchange = GetExchangeShare(report);
    const double gained = guided - std::min<double>(report.activeTime, period) +
                          (1 - exchange) * ordering - EXCHANGE_COST * exchange * std::abs(ordering);
    // A receiver cannot see its queue, but knows that promising more than a full link builds one.
    const double overbooked =
        std::min<double>(report.fullTime, period) * std::max(0.0, report.steering.gain - 1);
    const double idle = std::clamp(period - report.bytes * byteTime, 0.0, MOST_IDLE * period) *
                        (1 - 1.0 / std::max<uint32_t>(report.flows, 1));
    const double marked = report.markedBytes * byteTime;
    return (gained - IDLE_COST * idle - OVERBOOKING_COST * overbooked - MARK_COST * marked) /
           period;
}

} // namespace ns3::rdma
