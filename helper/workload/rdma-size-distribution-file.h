// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SIZE_DISTRIBUTION_FILE_H
#define RDMA_SIZE_DISTRIBUTION_FILE_H

#include "ns3/rdma-size-distribution.h"

#include <string>

namespace ns3::rdma
{

/**
 * Read rows of `bytes cumulative` or `bytes 1 cumulative`, which end at 1 or at 100.
 * @throw InputError with the file, line and cause
 */
SizeDistribution ReadSizeDistributionFile(const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_SIZE_DISTRIBUTION_FILE_H
