// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-collective-algorithm.h"

namespace ns3::rdma
{

namespace
{

class BlockRing : public CollectiveAlgorithm
{
  public:
    /// @param laps each of n - 1 steps, of which the first reduces if @p scatters
    BlockRing(uint32_t n, uint32_t laps, bool scatters)
        : CollectiveAlgorithm(
              {n, n, laps * (n - 1), 1, uint64_t{n} * laps * (n - 1), laps * (n - 1.0)}),
          m_scatters(scatters)
    {
    }

    Exchange GetExchange(uint32_t rank, uint32_t /* chunk */, uint32_t step) const override
    {
        // A block that is being reduced sets out from the rank after its owner.
        const uint32_t n = GetExtent().ranks;
        const uint32_t block = (rank + 2 * n - step - m_scatters) % n;
        return {(rank + 1) % n, (rank + n - 1) % n, block, block + 1, m_scatters && step < n - 1};
    }

  private:
    bool m_scatters;
};

class BroadcastChain : public CollectiveAlgorithm
{
  public:
    BroadcastChain(uint32_t n, uint32_t root)
        : CollectiveAlgorithm({n, 1, 2, 1, n - 1, n - 1.0}),
          m_root(root)
    {
    }

    Exchange GetExchange(uint32_t rank, uint32_t /* chunk */, uint32_t step) const override
    {
        const uint32_t n = GetExtent().ranks;
        Exchange exchange;
        if (step == 0 && rank != m_root)
        {
            exchange.from = (rank + n - 1) % n;
        }
        if (step == 1 && (rank + 1) % n != m_root)
        {
            exchange.to = (rank + 1) % n;
        }
        return exchange;
    }

  private:
    uint32_t m_root;
};

} // namespace

std::unique_ptr<CollectiveAlgorithm>
MakeRingAlgorithm(CollectiveOperation operation, uint32_t ranks, uint32_t root)
{
    if (operation == CollectiveOperation::BROADCAST)
    {
        return std::make_unique<BroadcastChain>(ranks, root);
    }
    return std::make_unique<BlockRing>(ranks,
                                       operation == CollectiveOperation::ALL_REDUCE ? 2 : 1,
                                       operation != CollectiveOperation::ALL_GATHER);
}

} // namespace ns3::rdma
