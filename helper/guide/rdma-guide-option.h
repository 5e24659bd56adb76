// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDE_OPTION_H
#define RDMA_GUIDE_OPTION_H

#include "ns3/rdma-guidance.h"
#include "ns3/rdma-spec-registry.h"

namespace ns3::rdma
{

class Scenario;

/// @return the kinds of --guide. A program that links the learning library adds `rdi`.
SpecRegistry<void, Scenario&>& GuideKinds();

/// Give @p scenario guidance by the fixed rule, and list its attributes in the summary.
Ptr<Guidance> InstallGuidance(Scenario& scenario);

} // namespace ns3::rdma

#endif // RDMA_GUIDE_OPTION_H
