// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRAINING_SCENARIOS_H
#define RDMA_TRAINING_SCENARIOS_H

#include "ns3/rdma-scenario-options.h"

namespace ns3::rdma
{

/**
 * Draw a small scenario to train on: its topology, link rate, traffic and congestion control.
 * @param given the user's options. Those that name a topology, workload or config are kept whole.
 * @param key decides every choice, and the seed, which is never below 2^32
 */
ScenarioOptions DrawTrainingScenario(ScenarioOptions given, uint64_t key);

} // namespace ns3::rdma

#endif // RDMA_TRAINING_SCENARIOS_H
