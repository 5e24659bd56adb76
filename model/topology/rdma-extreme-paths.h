// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_EXTREME_PATHS_H
#define RDMA_EXTREME_PATHS_H

#include "rdma-backbone.h"
#include "rdma-path-sets.h"

namespace ns3::rdma
{

/// @return what PathTable::GetExtremeSummaries describes, for a @p backbone with every link up
std::vector<PathSummary> FindExtremePaths(const Topology& topology, const Backbone& backbone);

} // namespace ns3::rdma

#endif // RDMA_EXTREME_PATHS_H
