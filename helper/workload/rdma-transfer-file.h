// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSFER_FILE_H
#define RDMA_TRANSFER_FILE_H

#include "ns3/rdma-transfer-graph.h"

#include <string>

namespace ns3::rdma
{

/**
 * Read a file of transfers with dependencies: rows of `id src dst bytes [delay [after...]]`.
 * @param ranks how many there are
 * @throw InputError with the line of the first offending transfer, also for a dependency cycle
 */
TransferGraph ReadTransferFile(const std::string& path, uint32_t ranks);

} // namespace ns3::rdma

#endif // RDMA_TRANSFER_FILE_H
