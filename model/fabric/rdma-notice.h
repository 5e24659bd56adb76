// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NOTICE_H
#define RDMA_NOTICE_H

#include "ns3/rdma-verbs.h"

#include <variant>

namespace ns3::rdma
{

/// What a station has to tell code outside the fabric. It is plain data, so every rank can hear it.
struct Notice
{
    /// A work request has ended.
    struct Completed
    {
        Completion completion;
        uint32_t number; ///< Of the queue pair.
        uint32_t serial; ///< Tells it from later owners of that number.
        bool forTrace;   ///< For the NIC's trace source, and not for the queue pair's handler.
    };

    /// Something of a connection was lost. The fields are as on a frame to one of its ends.
    struct Lost
    {
        NodeId host;
        uint32_t number;
        uint32_t entropy;
    };

    /// A pause that the node asks for has lasted long enough to need a refresh.
    struct LongPause
    {
    };

    /// The peer has paused a priority, or it runs again.
    struct PauseChanged
    {
        PortId port;
        uint8_t priority;
        bool paused;
    };

    /// A device holds another protocol's packet for its node.
    struct PacketCame
    {
        PortId port;
        bool marked;
    };

    using Body = std::variant<Completed, Lost, LongPause, PauseChanged, PacketCame>;

    Picoseconds time;
    NodeId node;
    bool urgent; ///< Whether it needs an ns-3 event at its own time.
    Body body;
};

} // namespace ns3::rdma

#endif // RDMA_NOTICE_H
