// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OUTBOX_H
#define RDMA_OUTBOX_H

#include "ns3/rdma-frame.h"
#include "ns3/rdma-parcel.h"
#include "ns3/rdma-topology.h"

#include <utility>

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

    /// Take the memory back from the core that read it, all at once and not line by line.
    void Reclaim()
    {
        if (parcel.IsEmpty())
        {
            parcel.Reset(std::exchange(lastSize, 0));
            parcel.Reset();
        }
    }

    void Clear()
    {
        lastSize = parcel.GetBytes().size();
        parcel.Reset();
        earliest = NEVER;
    }

    Parcel parcel;
    Picoseconds earliest{NEVER}; ///< Of the arrivals.
    size_t lastSize{0};
};

} // namespace ns3::rdma

#endif // RDMA_OUTBOX_H
