// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SAMPLE_STATISTICS_H
#define RDMA_SAMPLE_STATISTICS_H

#include <vector>

namespace ns3::rdma
{

// Each needs at least one value.

double GetSampleMean(const std::vector<double>& values);

/// @return the standard deviation of the mean of @p values, of which there must be two or more
double GetStandardError(const std::vector<double>& values);

/// @return Jain's index of fairness, from 1/n if one has all to 1 if all are equal
double GetJainIndex(const std::vector<double>& values);

} // namespace ns3::rdma

#endif // RDMA_SAMPLE_STATISTICS_H
