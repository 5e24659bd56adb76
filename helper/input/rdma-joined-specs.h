// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOINED_SPECS_H
#define RDMA_JOINED_SPECS_H

#include "rdma-spec-registry.h"

#include <string>
#include <vector>

namespace ns3::rdma
{

/// @return the SPECs of @p kinds that + joins in @p spec. A + in a number or a path joins nothing.
std::vector<std::string> SplitJoinedSpecs(const std::string& spec, const SpecCatalogue& kinds);

/// @return the existing files that those SPECs name as inputs
std::vector<std::string> GetJoinedInputFiles(const std::string& spec, const SpecCatalogue& kinds);

} // namespace ns3::rdma

#endif // RDMA_JOINED_SPECS_H
