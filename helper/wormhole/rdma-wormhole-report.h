// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_REPORT_H
#define RDMA_WORMHOLE_REPORT_H

#include "rdma-wormhole-options.h"

namespace ns3::rdma
{

/**
 * Do the job of rdma-wormhole: print its table row by row, and write the files of `--out`.
 * @throw InputError for a job that cannot be run or a file that cannot be written
 */
void ReportWormhole(const WormholeOptions& options);

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_REPORT_H
