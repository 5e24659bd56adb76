// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-problem.h"

#include "ns3/rdma-error.h"

namespace ns3::rdma
{

std::string
GetPatternName(CollectivePattern pattern)
{
    return std::array{"oab", "oas", "aab", "aas"}[static_cast<size_t>(pattern)];
}

CollectivePattern
ParseCollectivePattern(const std::string& name)
{
    for (CollectivePattern pattern : COLLECTIVE_PATTERNS)
    {
        if (name == GetPatternName(pattern))
        {
            return pattern;
        }
    }
    throw InputError("unknown collective '" + name +
                     "': use oab (broadcast), oas (scatter), aab (all-gather) or aas (all-to-all)");
}

ScheduleProblem::ScheduleProblem(ScheduleNetwork network, CollectivePattern pattern, uint32_t root)
    : m_network(std::move(network)),
      m_pattern(pattern),
      m_root(root)
{
    const uint32_t processors = m_network.GetNProcessors();
    if (root >= processors)
    {
        throw InputError("root " + std::to_string(root) + " does not exist: processors are 0 to " +
                         std::to_string(processors - 1));
    }
    if (IsAllToAll() && !m_network.GetFatCube())
    {
        throw InputError(GetPatternName(pattern) +
                         " needs a fat cube or a hypercube: on a binomial graph use oab or oas");
    }
    const uint32_t limit = IsAllToAll() ? MAX_ALL_TO_ALL_PROCESSORS : MAX_ONE_TO_ALL_PROCESSORS;
    if (processors > limit)
    {
        throw InputError(GetPatternName(pattern) + " is scheduled for at most " +
                         std::to_string(limit) + " processors, not " + std::to_string(processors));
    }
}

} // namespace ns3::rdma
