// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_PROBLEM_H
#define RDMA_SCHEDULE_PROBLEM_H

#include "rdma-schedule-network.h"

#include <array>
#include <string>

namespace ns3::rdma
{

/// Who has blocks at the start, and who must have them at the end.
enum class CollectivePattern
{
    OAB, ///< One-to-all broadcast: the root has one block, for everyone.
    OAS, ///< One-to-all scatter: the root has a block for each other processor.
    AAB, ///< All-to-all broadcast, or all-gather: each has one block, for everyone.
    AAS, ///< All-to-all scatter: each has a block for each other processor.
};

constexpr std::array<CollectivePattern, 4> COLLECTIVE_PATTERNS{CollectivePattern::OAB,
                                                               CollectivePattern::OAS,
                                                               CollectivePattern::AAB,
                                                               CollectivePattern::AAS};

/// @return oab, oas, aab or aas
std::string GetPatternName(CollectivePattern pattern);
/// @throw InputError for a name that GetPatternName does not give
CollectivePattern ParseCollectivePattern(const std::string& name);

constexpr uint32_t MAX_ONE_TO_ALL_PROCESSORS = 16384;
constexpr uint32_t MAX_ALL_TO_ALL_PROCESSORS = 4096; ///< 16 million transfers.

/// A collective on a network: all that a schedule is made for and checked against.
class ScheduleProblem
{
  public:
    /**
     * @param root the processor that starts with the blocks of a one-to-all pattern
     * @throw InputError for a root that does not exist, too many processors, or an all-to-all
     *        pattern on a binomial graph
     */
    ScheduleProblem(ScheduleNetwork network, CollectivePattern pattern, uint32_t root = 0);

    const ScheduleNetwork& GetNetwork() const
    {
        return m_network;
    }

    CollectivePattern GetPattern() const
    {
        return m_pattern;
    }

    uint32_t GetRoot() const
    {
        return m_root;
    }

    bool IsAllToAll() const
    {
        return m_pattern == CollectivePattern::AAB || m_pattern == CollectivePattern::AAS;
    }

    bool IsScatter() const
    {
        return m_pattern == CollectivePattern::OAS || m_pattern == CollectivePattern::AAS;
    }

  private:
    ScheduleNetwork m_network;
    CollectivePattern m_pattern;
    uint32_t m_root;
};

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_PROBLEM_H
