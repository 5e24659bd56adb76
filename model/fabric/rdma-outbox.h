// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OUTBOX_H
#define RDMA_OUTBOX_H

#include "ns3/rdma-frame.h"
#include "ns3/rdma-parcel.h"
#include "ns3/rdma-topology.h"

namespace ns3::rdma
{

class Fabric;

/**
 * Frames on links to another thread or rank. They are copied, so that each pool's frames stay in
 * one core's cache and only a stream of bytes moves between cores.
 */
struct alignas(64) Outbox
{
    /// Copy @p frame, which arrives by @p link at @p arrival. The caller may then reuse it.
    void Put(const Adjacency& link, Frame& frame, Picoseconds arrival);

    /// Put the frames of @p frames on their links, in order, and leave it with none to take.
    static void Unpack(Parcel& frames, Fabric& fabric);

    void Clear()
    {
        parcel.Reset();
        earliest = NEVER;
    }

    Parcel parcel;
    Picoseconds earliest{NEVER}; ///< Of the arrivals.
};

} // namespace ns3::rdma

#endif // RDMA_OUTBOX_H
