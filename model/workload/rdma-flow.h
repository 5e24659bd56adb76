// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_H
#define RDMA_FLOW_H

#include "ns3/rdma-transfer-job.h"

#include <optional>

namespace ns3::rdma
{

/// One RDMA WRITE, on a connection of its own unless it is a transfer of a job.
struct Flow
{
    NodeId source;
    NodeId destination;
    uint64_t bytes;
    Picoseconds start{0}; ///< NEVER in the result of a transfer that did not start.
    uint8_t priority{DEFAULT_PRIORITY};
    uint16_t label{100}; ///< The destination port of HPCC's files, by which scripts select flows.
};

/// Flows in order of start time, made as they are asked for so that a long run needs no more
/// memory.
class FlowSource
{
  public:
    virtual ~FlowSource() = default;

    /// @return the next flow, which starts no earlier than the last, or nothing at the end
    virtual std::optional<Flow> Next() = 0;

    /// @return its jobs, whose transfers are not among the flows of Next. Only one call gets them.
    virtual std::vector<TransferJob> TakeJobs()
    {
        return {};
    }

    /// @return the priorities that its flows and jobs use, one bit each
    virtual uint8_t GetPriorities() const
    {
        return 1 << DEFAULT_PRIORITY;
    }

    /// @return the bytes of all its flows and jobs, or an estimate. It serves only to show
    /// progress.
    virtual double GetTotalBytes() const = 0;
};

/// How a flow ended.
enum class FlowStatus : uint8_t
{
    COMPLETED,
    STOPPED,     ///< Under way at the stop time.
    NOT_STARTED, ///< Due after the stop time.
    RETRIES_EXCEEDED,
    DEADLOCK,    ///< Unfinished in a fabric that has a PFC deadlock.
    UNREACHABLE, ///< Failures left no route.
    STALLED,     ///< Nothing more can happen, as when its target has stopped for good.
};

/// The outcome of a flow.
struct FlowResult
{
    Flow flow;
    uint64_t id;                ///< From 0, in order of start.
    Picoseconds completionTime; ///< From its start to the last ACK at the sender, if COMPLETED.
    Picoseconds idealTime;
    uint32_t retransmissions; ///< Packets.
    FlowStatus status;
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_H
