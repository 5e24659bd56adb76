// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-sample-statistics.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>
#include <numeric>

namespace ns3::rdma
{

double
GetSampleMean(const std::vector<double>& values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

double
GetHalfWidth(const std::vector<double>& values)
{
    const double t = quantile(boost::math::students_t(values.size() - 1), 0.975);
    return t * std::sqrt(boost::math::statistics::sample_variance(values) / values.size());
}

double
GetJainIndex(const std::vector<double>& values)
{
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    return sum * sum / (values.size() * squares);
}

} // namespace ns3::rdma
