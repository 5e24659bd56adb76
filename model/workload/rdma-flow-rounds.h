// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_ROUNDS_H
#define RDMA_FLOW_ROUNDS_H

#include "rdma-flow.h"

#include <functional>
#include <utility>

namespace ns3::rdma
{

/// Flows of one size that start together, once or at regular intervals.
class FlowRounds : public FlowSource
{
  public:
    /// Gives the source and destination of each flow of a round. Equal ones mean no flow.
    using Pairing = std::function<std::pair<NodeId, NodeId>(uint64_t index)>;

    /**
     * @param first the size, start, priority and label of the first round's flows
     * @param pairing called with 0 to @p pairs - 1, in order, in each round
     * @param interval from the start of one round to the start of the next
     */
    FlowRounds(const Flow& first,
               uint64_t pairs,
               Pairing pairing,
               uint64_t rounds = 1,
               Picoseconds interval = 0);

    std::optional<Flow> Next() override;
    uint8_t GetPriorities() const override;
    double GetTotalBytes() const override;

  private:
    Flow m_first;
    uint64_t m_pairs;
    Pairing m_pairing;
    uint64_t m_rounds;
    Picoseconds m_interval;
    uint64_t m_next{0}; ///< Counts through all rounds.
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_ROUNDS_H
