// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SERIES_RUN_H
#define RDMA_SERIES_RUN_H

#include "rdma-interruption.h"
#include "rdma-scenario.h"

namespace ns3::rdma
{

/**
 * Run one scenario of a series. Without `out` it leaves no files, not even an HPCC config's.
 * @param drive adds to the scenario, runs it and reads what it needs before the scenario ends
 * @param warn hears of the scenario's warnings
 * @throw RunInterrupted so that a part of a run is never taken for the whole
 */
RunSummary RunOneOfSeries(ScenarioOptions options,
                          const std::function<RunSummary(Scenario&)>& drive,
                          const std::function<void(const std::string&)>& warn = nullptr);

} // namespace ns3::rdma

#endif // RDMA_SERIES_RUN_H
