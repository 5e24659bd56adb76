// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DEPENDENCY_CHECK_H
#define RDMA_DEPENDENCY_CHECK_H

#include "rdma-routing.h"

#include <optional>
#include <string>

namespace ns3::rdma
{

/// One lane of one direction of a link. It fills the buffer of (toPort, lane) at its far end.
struct LaneChannel
{
    NodeId from;
    PortId fromPort;
    NodeId to;
    PortId toPort;
    uint8_t lane;
};

/// Channels each of whose frames may wait for the next, and the last's for the first.
struct DependencyCycle
{
    std::vector<LaneChannel> channels;

    /// @return such as "node 4 port 1 lane 0 -> node 5 port 2 lane 0 -> ... -> node 4"
    std::string Describe() const;
};

/**
 * Check that PFC cannot deadlock @p routing as it stands, taking its word if its traits promise so.
 * @return a cycle of waits, if there is one
 */
std::optional<DependencyCycle> FindDependencyCycle(const Topology& topology,
                                                   const Routing& routing);

/**
 * Follow every route between hosts, whatever the routing promises, and look for a cycle of waits.
 *
 * A frame that has an escape hop is not counted as waiting for its adaptive ones. That is Duato's
 * condition for switches in which a frame holds one buffer at a time.
 *
 * @param topology the routing's own
 * @param routing followed once for each pair of hosts and entropy, unless its traits say byAnchor
 * @param entropies how many values of RouteQuery::entropy to try for each pair
 * @return a cycle, if there is one
 */
std::optional<DependencyCycle> WalkDependencies(const Topology& topology,
                                                const Routing& routing,
                                                uint32_t entropies = 4);

} // namespace ns3::rdma

#endif // RDMA_DEPENDENCY_CHECK_H
