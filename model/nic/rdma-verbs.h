// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_VERBS_H
#define RDMA_VERBS_H

#include "ns3/rdma-units.h"

#include <functional>

namespace ns3::rdma
{

/// What a work request does.
enum class Verb : uint8_t
{
    WRITE,
    WRITE_WITH_IMMEDIATE, ///< It consumes a RECV at the peer, whatever that RECV's size.
    SEND,
    SEND_WITH_IMMEDIATE,
    READ,
    RECV,
};

/// How a work request ended. Any but SUCCESS puts its queue pair in the error state.
enum class CompletionStatus : uint8_t
{
    SUCCESS,
    RETRY_EXCEEDED,         ///< The peer did not answer.
    RNR_RETRY_EXCEEDED,     ///< The peer posted no RECV.
    REMOTE_INVALID_REQUEST, ///< The peer's RECV was too small for this SEND.
    LOCAL_LENGTH_ERROR,     ///< This RECV was too small for the peer's SEND.
    FLUSHED,                ///< The queue pair was in the error state.
};

/// The end of a work request. Each has exactly one, and each queue's come in order.
struct Completion
{
    uint64_t id; ///< As it was posted.
    Verb verb;
    CompletionStatus status;
    uint64_t bytes;           ///< For a RECV, the size of the message that came.
    Picoseconds time;         ///< Exact, where Simulator::Now() is rounded up to a tick.
    bool hasImmediate{false}; ///< On a RECV.
    uint32_t immediate{0};
    uint64_t retransmissions{0}; ///< Packets, by the queue pair so far.
};

using CompletionHandler = std::function<void(const Completion&)>;

} // namespace ns3::rdma

#endif // RDMA_VERBS_H
