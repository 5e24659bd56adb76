// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORKLOAD_TEST_SUPPORT_H
#define RDMA_WORKLOAD_TEST_SUPPORT_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-topology.h"

#include <tuple>
#include <vector>

namespace ns3::rdma
{

/// @return @p hosts hosts round a switch, which is the last node unless @p switchFirst
inline Topology
MakeWorkloadStar(uint32_t hosts, bool switchFirst = false)
{
    Topology topology;
    const NodeId hub = switchFirst ? 0 : hosts;
    for (NodeId node = 0; node <= hosts; ++node)
    {
        node == hub ? topology.AddSwitch() : topology.AddHost();
    }
    for (const NodeId host : topology.GetHosts())
    {
        topology.AddLink(host, hub);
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
