// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DEADLOCK_SEARCH_H
#define RDMA_DEADLOCK_SEARCH_H

#include "ns3/rdma-station.h"

#include <string>

namespace ns3::rdma
{

/// A priority of a port.
struct PortPriority
{
    NodeId node;
    PortId port;
    uint8_t priority;

    /// @return the port, or null if another MPI rank has it
    Port* Find(const Fabric& fabric) const;
    /// @return the same priority at the link's other end
    PortPriority GetPeer(const Fabric& fabric) const;

    bool operator<(const PortPriority& other) const;
};

/// What FindDeadlocks found.
struct DeadlockSearch
{
    std::vector<PortPriority> stuck;    ///< Paused by their peers, and never to be resumed.
    std::vector<std::string> cycles;    ///< Those among them that wait for each other, in words.
    std::vector<PortPriority> inCycles; ///< The queues of those cycles.
    uint64_t framesRead{0};             ///< A measure of the search's cost.
};

/**
 * Find the largest set of paused queues whose frames alone keep all of them paused, whatever else
 * drains. Nothing that could still move is in it. The stations must all stand at the same time.
 * Under MPI, all ranks search together and get the same result.
 */
DeadlockSearch FindDeadlocks(const Fabric& fabric);

} // namespace ns3::rdma

#endif // RDMA_DEADLOCK_SEARCH_H
