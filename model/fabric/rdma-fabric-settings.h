// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FABRIC_SETTINGS_H
#define RDMA_FABRIC_SETTINGS_H

#include "rdma-class-scheduler.h"
#include "rdma-lane-map.h"

#include "ns3/rdma-routing.h"
#include "ns3/rdma-wire-format.h"

namespace ns3::rdma
{

/// What all nodes of a fabric share. It changes only while all stand at the same time.
struct FabricSettings
{
    const Routing* routing{nullptr};
    WireFormat format;
    ClassPolicy classes;
    uint16_t pauseQuanta{0};
    uint32_t largestFrame{0}; ///< Bytes on the wire.
    LaneMap lanes;
    bool reorders{false};       ///< Whether the frames of a connection may take different paths.
    Picoseconds longestWait{0}; ///< More than queues and pauses can hold a frame up.
    uint32_t salt{0};           ///< Makes hashes depend on the seed.
    uint32_t seed{0};
    uint64_t run{0};
    uint64_t firstStream{0}; ///< Node n draws from this random stream plus n.
};

} // namespace ns3::rdma

#endif // RDMA_FABRIC_SETTINGS_H
