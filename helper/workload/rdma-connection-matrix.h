// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CONNECTION_MATRIX_H
#define RDMA_CONNECTION_MATRIX_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-text-reader.h"
#include "ns3/rdma-topology.h"

#include <deque>

namespace ns3::rdma
{

/**
 * Read an htsim connection matrix, whose node i is the topology's i-th host.
 * @param reader at its `Nodes` or `Connections` line
 * @throw InputError with the file, line and cause, also for triggers and failures
 */
std::deque<Flow> ReadConnectionMatrix(TextReader& reader, const Topology& topology);

} // namespace ns3::rdma

#endif // RDMA_CONNECTION_MATRIX_H
