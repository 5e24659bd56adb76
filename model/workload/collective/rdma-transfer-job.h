// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSFER_JOB_H
#define RDMA_TRANSFER_JOB_H

#include "rdma-pinned-paths.h"
#include "rdma-transfer-plan.h"

#include <memory>
#include <optional>
#include <string>

namespace ns3::rdma
{

/// What a job does, in the terms of nccl-tests.
struct JobDescription
{
    std::string operation;
    std::string algorithm;
    uint64_t bytes{0};                 ///< The size that the algorithm bandwidth counts.
    std::optional<double> busFactor{}; ///< Bus over algorithm bandwidth, where that is defined.
};

/// Transfers that depend on each other, such as those of a collective, among a group of hosts.
struct TransferJob
{
    JobDescription description;
    std::unique_ptr<TransferPlan> plan;
    std::vector<NodeId> hosts; ///< By rank.
    double totalBytes{0};      ///< Of the transfers of one repetition. It serves to show progress.
    Picoseconds start{0};
    uint64_t repetitions{1};
    Picoseconds gap{0}; ///< From the end of one repetition to the start of the next.
    uint8_t priority{DEFAULT_PRIORITY};
    bool lasting{true}; ///< Whether queue pairs stay open from one repetition to the next.
    std::shared_ptr<const PinnedPaths> paths; ///< If transfers name any. One job a fabric may.
};

} // namespace ns3::rdma

#endif // RDMA_TRANSFER_JOB_H
