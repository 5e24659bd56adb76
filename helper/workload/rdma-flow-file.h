// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_FILE_H
#define RDMA_FLOW_FILE_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-topology.h"

#include <memory>
#include <string>

namespace ns3::rdma
{

/**
 * Read a flow file of the HPCC simulator or its forks, an htsim connection matrix, or a table whose
 * header row names its columns, such as the flows.csv of rdma-sim.
 *
 * @param topology against which every flow is checked; it is not kept
 * @throw InputError with the file, line and cause
 */
std::unique_ptr<FlowSource> ReadFlowFile(const std::string& path, const Topology& topology);

} // namespace ns3::rdma

#endif // RDMA_FLOW_FILE_H
