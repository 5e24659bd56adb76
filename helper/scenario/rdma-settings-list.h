// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SETTINGS_LIST_H
#define RDMA_SETTINGS_LIST_H

#include <map>
#include <string>

namespace ns3::rdma
{

class Fabric;

/// Add to @p settings the attributes of each class of part in @p fabric, and its ECN thresholds.
void ListFabricSettings(Fabric& fabric, std::map<std::string, std::string>& settings);

} // namespace ns3::rdma

#endif // RDMA_SETTINGS_LIST_H
