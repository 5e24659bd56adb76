// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SIZE_DISTRIBUTION_H
#define RDMA_SIZE_DISTRIBUTION_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// Flow sizes, by a cumulative distribution that is linear between its points.
class SizeDistribution
{
  public:
    struct Point
    {
        uint64_t bytes;
        double cumulative; ///< On any scale: the last point's stands for certainty.
    };

    /**
     * @param points in order; sizes and probabilities may repeat. What probability the first has
     *        belongs to exactly its size.
     * @throw InputError if either column falls, or no flow would have a byte
     */
    explicit SizeDistribution(std::vector<Point> points);

    /// @throw InputError if @p next cannot follow @p previous
    static void CheckOrder(const Point& previous, const Point& next);

    static std::vector<std::string> GetBuiltInNames();
    static std::optional<SizeDistribution> FindBuiltIn(const std::string& name);

    /// @return the size at @p probability (0 to 1), to the nearest byte and at least 1
    uint64_t GetQuantile(double probability) const;

    /// @return the integral of the distribution, in bytes
    double GetMean() const;

  private:
    std::vector<Point> m_points;
    double m_mean{0};
};

} // namespace ns3::rdma

#endif // RDMA_SIZE_DISTRIBUTION_H
