// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDED_RUN_H
#define RDMA_GUIDED_RUN_H

#include "ns3/rdma-guide-agent.h"
#include "ns3/rdma-scenario.h"

namespace ns3::rdma
{

/// Give @p scenario Guidance, steered by @p policy. @see GuideAgent::Install
Ptr<GuideAgent> InstallRdi(Scenario& scenario,
                           std::shared_ptr<GuidePolicy> policy,
                           GuideAgent::Mode mode = GuideAgent::FROZEN,
                           const LearningTask& task = {});

} // namespace ns3::rdma

#endif // RDMA_GUIDED_RUN_H
