// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORKLOAD_TEST_SUPPORT_H
#define RDMA_WORKLOAD_TEST_SUPPORT_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-topology.h"

#include <tuple>
#include <vector>

namespace ns3::rdma
{

/// @return a star whose switch is node 0, so that a host's index is not its node
inline Topology
MakeSwitchFirstStar(uint32_t hosts)
{
    Topology topology;
    const NodeId hub = topology.AddSwitch();
    for (uint32_t host = 0; host < hosts; ++host)
    {
        topology.AddLink(topology.AddHost(), hub);
    }
    return topology;
}

/// Source, destination, bytes, start and priority, in a form that tests can compare and print.
using FlowRow = std::tuple<NodeId, NodeId, uint64_t, Picoseconds, int>;
using FlowRows = std::vector<FlowRow>;

inline FlowRows
DrainFlows(FlowSource& source)
{
    FlowRows rows;
    while (const auto flow = source.Next())
    {
        rows.emplace_back(flow->source,
                          flow->destination,
                          flow->bytes,
                          flow->start,
                          flow->priority);
    }
    return rows;
}

} // namespace ns3::rdma

#endif // RDMA_WORKLOAD_TEST_SUPPORT_H
