// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_EXCHANGE_PLAN_H
#define RDMA_EXCHANGE_PLAN_H

#include "rdma-collective-algorithm.h"
#include "rdma-transfer-plan.h"

#include <unordered_map>

namespace ns3::rdma
{

/**
 * Runs an algorithm on each chunk of a buffer. Chunks do not wait for each other, which pipelines
 * them. Its memory follows the chunks that ranks have begun and not finished.
 */
class ExchangePlan : public TransferPlan
{
  public:
    /**
     * @param bytes the whole buffer, with at least one byte for each block of each chunk
     * @param window how many chunks a rank may have begun whose first message is unacknowledged
     */
    ExchangePlan(std::shared_ptr<const CollectiveAlgorithm> algorithm,
                 uint64_t bytes,
                 uint32_t chunks,
                 uint32_t window);

    void Begin(Released& released) override;
    void OnArrival(const Transfer& transfer, Released& released) override;
    void OnAcknowledgement(const Transfer& transfer, Released& released) override;

    /// These say what one of its transfers carries.
    /// @{
    static uint32_t GetChunk(const Transfer& transfer);
    Exchange GetExchange(const Transfer& transfer) const;
    /// @}

  private:
    /// How far one rank is with one chunk.
    struct Progress
    {
        uint32_t nextStep{0};
        std::optional<uint32_t> awaited; ///< By the step before it.
        std::vector<uint32_t> heardFrom; ///< The senders of messages that no step has taken yet.
    };

    using ProgressMap = std::unordered_map<uint64_t, Progress>;

    /// @return whether @p rank sends some of @p chunk before it has received any
    bool Opens(uint32_t rank, uint32_t chunk) const;
    /// Begin the next chunk that @p rank opens, if there is one.
    void OpenNextChunk(uint32_t rank, Released& released);
    /// Take steps until one must wait.
    void Advance(ProgressMap::iterator entry, Released& released);
    uint64_t GetBytes(uint32_t chunk, const Exchange& exchange) const;

    std::shared_ptr<const CollectiveAlgorithm> m_algorithm;
    uint64_t m_bytes;
    uint32_t m_chunks;
    uint32_t m_window;
    std::vector<uint32_t> m_nextChunks; ///< By rank, the first that it has not thought of opening.
    ProgressMap m_progress;             ///< By chunk, in the upper half, and rank.
};

} // namespace ns3::rdma

#endif // RDMA_EXCHANGE_PLAN_H
