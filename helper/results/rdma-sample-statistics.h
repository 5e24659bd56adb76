// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SAMPLE_STATISTICS_H
#define RDMA_SAMPLE_STATISTICS_H

#include <vector>

namespace ns3::rdma
{

// Each needs at least one value.

double GetSampleMean(const std::vector<double>& values);

/// @return half the width of the 95% confidence interval of the mean of two or more @p values
double GetHalfWidth(const std::vector<double>& values);

/// @return Jain's index of fairness, from 1/n if one has all to 1 if all are equal
double GetJainIndex(const std::vector<double>& values);

} // namespace ns3::rdma

#endif // RDMA_SAMPLE_STATISTICS_H
