// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SUGGEST_H
#define RDMA_SUGGEST_H

#include <optional>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// @return the one of @p known that @p name is most likely a misspelling of, if any is near
std::optional<std::string> FindNearestName(const std::string& name,
                                           const std::vector<std::string>& known);

/**
 * @return the end of a message about an unknown @p name: "; did you mean 'x'?", or, if nothing is
 *         near, "; choose from a, b, c" (nothing when there are too many to list)
 */
std::string SuggestName(const std::string& name, const std::vector<std::string>& known);

} // namespace ns3::rdma

#endif // RDMA_SUGGEST_H
