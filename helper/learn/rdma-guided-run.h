// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDED_RUN_H
#define RDMA_GUIDED_RUN_H

#include "ns3/rdma-guide-agent.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-scenario.h"

namespace ns3::rdma
{

/// Give @p scenario Guidance, steered by @p policy. @see GuideAgent::Install
Ptr<GuideAgent> InstallRdi(Scenario& scenario,
                           std::shared_ptr<GuidePolicy> policy,
                           GuideAgent::Mode mode = GuideAgent::FROZEN,
                           const LearningTask& task = {});

/**
 * Run one scenario of a series. Without `out` it leaves no files, not even an HPCC config's.
 * @param drive adds to the scenario, runs it and reads what it needs before the scenario ends
 * @param warn hears of the scenario's warnings
 * @throw RunInterrupted so that a part of a run is never taken for the whole
 */
RunSummary RunOneOfSeries(ScenarioOptions options,
                          const std::function<RunSummary(Scenario&)>& drive,
                          const std::function<void(const std::string&)>& warn = nullptr);

/// Like RunRefusingBadInput, but @p body gives the status.
int RunSeriesProgram(const std::string& program, const std::function<int()>& body);

} // namespace ns3::rdma

#endif // RDMA_GUIDED_RUN_H
