// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-collective-algorithm.h"

#include "ns3/rdma-error.h"

namespace ns3::rdma
{

namespace
{

/// Place p has the children 2p + 1 and 2p + 2, so the upper half of the places are leaves.
class BinaryTrees : public CollectiveAlgorithm
{
  public:
    BinaryTrees(uint32_t n, uint32_t root, uint32_t passes)
        : CollectiveAlgorithm(
              {n, 1, STEPS, 1, passes * (n - uint64_t{1}), passes * (n - 1.0), passes}),
          m_root(root),
          m_reduces(passes == 2)
    {
    }

    Exchange GetExchange(uint32_t rank, uint32_t chunk, uint32_t step) const override
    {
        const uint32_t n = GetExtent().ranks;
        const bool mirrored = m_reduces && chunk % 2 == 1;
        const auto rankAt = [&](uint32_t place) -> std::optional<uint32_t> {
            if (place >= n)
            {
                return std::nullopt;
            }
            return mirrored ? n - 1 - place : (place + m_root) % n;
        };
        const uint32_t place = mirrored ? n - 1 - rank : (rank + n - m_root) % n;
        if (step > WITH_PARENT)
        {
            return {rankAt(2 * place + step - WITH_PARENT)};
        }
        if (step < WITH_PARENT)
        {
            return {std::nullopt, m_reduces ? rankAt(2 * place + 1 + step) : std::nullopt};
        }
        const auto parent = place > 0 ? rankAt((place - 1) / 2) : std::nullopt;
        return {m_reduces ? parent : std::nullopt, parent, 0, 1, true};
    }

  private:
    /// Before it come the two steps that hear from the children, and after it two that tell them.
    static constexpr uint32_t WITH_PARENT = 2;
    static constexpr uint32_t STEPS = 5;

    uint32_t m_root;
    bool m_reduces;
};

} // namespace

std::unique_ptr<CollectiveAlgorithm>
MakeTreeAlgorithm(CollectiveOperation operation, uint32_t ranks, uint32_t root)
{
    if (operation == CollectiveOperation::BROADCAST)
    {
        return std::make_unique<BinaryTrees>(ranks, root, 1);
    }
    if (operation != CollectiveOperation::ALL_REDUCE)
    {
        throw InputError("a tree does only all-reduce and broadcast: use ring or halving-doubling");
    }
    return std::make_unique<BinaryTrees>(ranks, 0, 2);
}

} // namespace ns3::rdma
