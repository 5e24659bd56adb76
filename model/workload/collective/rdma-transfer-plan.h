// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSFER_PLAN_H
#define RDMA_TRANSFER_PLAN_H

#include "ns3/rdma-units.h"

#include <vector>

namespace ns3::rdma
{

/// One message of a job.
struct Transfer
{
    static constexpr uint32_t NO_PATH = UINT32_MAX;

    uint32_t from; ///< A rank, which is a place in TransferJob::hosts.
    uint32_t to;   ///< Another rank.
    uint64_t bytes;
    uint64_t tag{0};      ///< The plan's own note.
    Picoseconds delay{0}; ///< From its release to its start.
    /// Its place in TransferJob::paths. Transfers with the same ranks and path share a queue pair.
    uint32_t path{NO_PATH};
    /// How many transfers of a repetition share its queue pair, so that it can be closed after the
    /// last. With 0 it is never closed.
    uint32_t uses{0};
};

/**
 * Decides which transfers may start. It needs no simulation: it is told what has happened, and
 * appends the transfers which that releases. Transfers that share a queue pair arrive in the order
 * of their starts. A repetition is over when all that was released has arrived and been
 * acknowledged.
 */
class TransferPlan
{
  public:
    using Released = std::vector<Transfer>;

    virtual ~TransferPlan() = default;

    /// Start a repetition.
    virtual void Begin(Released& released) = 0;
    /// The receiver has the completion of @p transfer, and so all its data.
    virtual void OnArrival(const Transfer& transfer, Released& released) = 0;
    /// The sender has the completion of @p transfer. This may come before OnArrival or after it.
    virtual void OnAcknowledgement(const Transfer& transfer, Released& released) = 0;
};

} // namespace ns3::rdma

#endif // RDMA_TRANSFER_PLAN_H
