// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOPOLOGY_FILE_H
#define RDMA_TOPOLOGY_FILE_H

#include "ns3/rdma-topology.h"

#include <string>

namespace ns3::rdma
{

/**
 * Read a topology file of the HPCC simulator, ConWeave, ASTRA-sim, ns3-datacenter or SimAI. Nodes
 * keep their numbers, and links their order. Lines past the declared count are not read.
 *
 * @throw InputError with the file, line and cause
 */
Topology ReadTopologyFile(const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_TOPOLOGY_FILE_H
