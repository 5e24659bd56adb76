// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-collective-algorithm.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <boost/integer/integer_log2.hpp>

namespace ns3::rdma
{

namespace
{

/**
 * A power of two of leaders do the work. Each of the first few stands for the rank after it too,
 * which takes part only in the first step and the last.
 */
class HalvingDoubling : public CollectiveAlgorithm
{
  public:
    HalvingDoubling(uint32_t n, uint32_t levels, bool scatters, bool gathers)
        : CollectiveAlgorithm(Measure(n, levels, scatters + gathers)),
          m_levels(levels),
          m_pairs(n - (1U << levels)),
          m_scatters(scatters),
          m_gathers(gathers)
    {
    }

    Exchange GetExchange(uint32_t rank, uint32_t /* chunk */, uint32_t step) const override
    {
        const bool paired = rank < 2 * m_pairs;
        if (step == 0 || step + 1 == GetExtent().steps)
        {
            return paired ? GetHandOver(rank, step == 0) : Exchange();
        }
        if (paired && rank % 2 == 1)
        {
            return {};
        }
        const bool halves = m_scatters && step <= m_levels;
        const uint32_t level = (step - 1) % m_levels;
        const uint32_t distance = 1U << (halves ? m_levels - 1 - level : level);
        const uint32_t leader = paired ? rank / 2 : rank - m_pairs;
        const uint32_t partner = leader ^ distance;
        const uint32_t first = (halves ? partner : leader) & ~(distance - 1);
        return {GetRank(partner),
                GetRank(partner),
                GetRank(first),
                GetRank(first + distance),
                halves};
    }

  private:
    static Extent Measure(uint32_t n, uint32_t levels, uint32_t phases)
    {
        const uint32_t leaders = 1U << levels;
        const uint32_t pairs = n - leaders;
        return {n,
                n,
                phases * levels + 2,
                pairs > 0 ? n : n / 2,
                uint64_t{leaders} * phases * levels + uint64_t{2} * pairs,
                phases * (leaders - 1.0) + pairs * (phases == 2 ? 2 : 1 + 1.0 / n)};
    }

    /// @return the rank of @p leader, which is also the first of its blocks
    uint32_t GetRank(uint32_t leader) const
    {
        return leader + std::min(leader, m_pairs);
    }

    Exchange GetHandOver(uint32_t rank, bool toLeader) const
    {
        if ((rank % 2 == 1) != toLeader)
        {
            return {std::nullopt, rank ^ 1};
        }
        const bool whole = toLeader ? m_scatters : m_gathers;
        const uint32_t follower = rank | 1;
        return {rank ^ 1,
                std::nullopt,
                whole ? 0 : follower,
                whole ? GetExtent().blocks : follower + 1,
                toLeader && m_scatters};
    }

    uint32_t m_levels;
    uint32_t m_pairs;
    bool m_scatters;
    bool m_gathers;
};

} // namespace

std::unique_ptr<CollectiveAlgorithm>
MakeHalvingDoublingAlgorithm(CollectiveOperation operation, uint32_t ranks)
{
    if (operation == CollectiveOperation::BROADCAST)
    {
        throw InputError("halving-doubling has no broadcast: use ring or tree");
    }
    return std::make_unique<HalvingDoubling>(ranks,
                                             boost::integer_log2(ranks),
                                             operation != CollectiveOperation::ALL_GATHER,
                                             operation != CollectiveOperation::REDUCE_SCATTER);
}

} // namespace ns3::rdma
