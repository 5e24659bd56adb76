// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_COLLECTIVE_ALGORITHM_H
#define RDMA_COLLECTIVE_ALGORITHM_H

#include <cstdint>
#include <memory>
#include <optional>

namespace ns3::rdma
{

/// The collectives that are made of Exchanges. Rank r owns block r of a scattered buffer.
enum class CollectiveOperation
{
    ALL_REDUCE,
    REDUCE_SCATTER,
    ALL_GATHER,
    BROADCAST,
};

/// One step of one rank: it sends, and then waits to receive. Either may be absent.
struct Exchange
{
    std::optional<uint32_t> to{};
    std::optional<uint32_t> from{};
    uint32_t firstBlock{0}; ///< Of what is sent.
    uint32_t endBlock{1};
    bool reduces{false}; ///< Whether the receiver adds the blocks to its own, or replaces those.
};

/// What each rank does with one chunk of the buffer, which is divided into equal blocks.
class CollectiveAlgorithm
{
  public:
    /// How many there are of each thing.
    struct Extent
    {
        uint32_t ranks;
        uint32_t blocks;
        uint32_t steps;          ///< Of each rank, counting those in which it does nothing.
        uint32_t largestMessage; ///< In blocks.
        uint64_t messages;       ///< Of all ranks.
        double buffersSent;      ///< By all ranks, in units of the chunk.
        uint32_t leastChunks{1}; ///< That it takes to load all ranks alike.
    };

    explicit CollectiveAlgorithm(const Extent& extent)
        : m_extent(extent)
    {
    }

    virtual ~CollectiveAlgorithm() = default;

    const Extent& GetExtent() const
    {
        return m_extent;
    }

    virtual Exchange GetExchange(uint32_t rank, uint32_t chunk, uint32_t step) const = 0;

  private:
    Extent m_extent;
};

// Each takes two ranks or more, and throws InputError for an operation that it cannot do.

/// Each rank sends to the next. A broadcast goes along the ring from @p root.
std::unique_ptr<CollectiveAlgorithm> MakeRingAlgorithm(CollectiveOperation operation,
                                                       uint32_t ranks,
                                                       uint32_t root = 0);

/**
 * Recursive halving scatters and recursive doubling gathers. Ranks beyond a power of two hand their
 * part to a neighbour first, and get the result from it last. It has no broadcast.
 */
std::unique_ptr<CollectiveAlgorithm> MakeHalvingDoublingAlgorithm(CollectiveOperation operation,
                                                                  uint32_t ranks);

/**
 * A broadcast goes down a binary tree from @p root. An all-reduce goes up and down two, which take
 * the chunks in turn. No rank has children in both.
 */
std::unique_ptr<CollectiveAlgorithm> MakeTreeAlgorithm(CollectiveOperation operation,
                                                       uint32_t ranks,
                                                       uint32_t root = 0);

} // namespace ns3::rdma

#endif // RDMA_COLLECTIVE_ALGORITHM_H
