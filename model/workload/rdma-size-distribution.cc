// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-size-distribution.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ns3::rdma
{

namespace
{

/// In percent. doc/workloads.rst gives the source of each one's figures.
const std::map<std::string, std::vector<SizeDistribution::Point>>&
GetBuiltIns()
{
    // clang-format off
    static const std::map<std::string, std::vector<SizeDistribution::Point>> builtIns{
        {"websearch",
         {{0, 0}, {10000, 15}, {20000, 20}, {30000, 30}, {50000, 40}, {80000, 53}, {200000, 60},
          {1000000, 70}, {2000000, 80}, {5000000, 90}, {10000000, 97}, {30000000, 100}}},
        {"hadoop",
         {{0, 0}, {100, 1}, {200, 2}, {300, 5}, {350, 15}, {400, 20}, {500, 30}, {600, 40},
          {700, 50}, {1000, 60}, {2000, 67}, {7000, 70}, {30000, 72}, {50000, 82}, {80000, 87},
          {120000, 90}, {300000, 95}, {1000000, 97.5}, {2000000, 99}, {10000000, 100}}},
        {"storage",
         {{0, 0}, {4000, 22.93}, {8000, 69.21}, {16000, 80.61}, {32000, 90.47}, {64000, 93.53},
          {128000, 96.77}, {256000, 97.53}, {2000000, 100}}},
        {"datamining",
         {{100, 0}, {10000, 80}, {152522, 83.46}, {390541, 90}, {3223542, 95.3846},
          {100000000, 99}, {1000000000, 100}}},
    };
    // clang-format on
    return builtIns;
}

} // namespace

SizeDistribution::SizeDistribution(std::vector<Point> points)
    : m_points(std::move(points))
{
    Point previous{m_points.empty() ? 0 : m_points.front().bytes, 0};
    for (const Point& point : m_points)
    {
        CheckOrder(previous, point);
        m_mean +=
            (0.5 * previous.bytes + 0.5 * point.bytes) * (point.cumulative - previous.cumulative);
        previous = point;
    }
    m_mean /= previous.cumulative > 0 ? previous.cumulative : 1;
    if (m_mean < 1)
    {
        throw InputError("the mean size is under one byte");
    }
}

void
SizeDistribution::CheckOrder(const Point& previous, const Point& next)
{
    if (next.bytes > INT64_MAX)
    {
        throw InputError("a flow has fewer than 2^63 bytes");
    }
    if (next.bytes < previous.bytes)
    {
        throw InputError("sizes must not fall, but " + std::to_string(next.bytes) + " follows " +
                         std::to_string(previous.bytes));
    }
    if (!(next.cumulative >= previous.cumulative))
    {
        throw InputError("the probability falls; each must be cumulative");
    }
}

std::vector<std::string>
SizeDistribution::GetBuiltInNames()
{
    std::vector<std::string> names;
    for (const auto& [name, points] : GetBuiltIns())
    {
        names.push_back(name);
    }
    return names;
}

std::optional<SizeDistribution>
SizeDistribution::FindBuiltIn(const std::string& name)
{
    const auto found = GetBuiltIns().find(name);
    return found == GetBuiltIns().end() ? std::nullopt
                                        : std::optional(SizeDistribution(found->second));
}

uint64_t
SizeDistribution::GetQuantile(double probability) const
{
    // ns-3's EmpiricalRandomVariable keeps one point for each probability, which loses the gaps.
    const double target = probability * m_points.back().cumulative;
    const auto high = std::partition_point(m_points.begin(), m_points.end() - 1, [=](auto& point) {
        return point.cumulative < target;
    });
    uint64_t bytes = high->bytes;
    if (high != m_points.begin())
    {
        const Point& low = *(high - 1);
        const double span = high->bytes - low.bytes;
        const double above =
            std::round(span * (target - low.cumulative) / (high->cumulative - low.cumulative));
        bytes = above < span ? low.bytes + static_cast<uint64_t>(above) : bytes;
    }
    return std::max<uint64_t>(bytes, 1);
}

double
SizeDistribution::GetMean() const
{
    return m_mean;
}

} // namespace ns3::rdma
