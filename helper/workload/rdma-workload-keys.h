// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORKLOAD_KEYS_H
#define RDMA_WORKLOAD_KEYS_H

#include "ns3/rdma-flow-rounds.h"
#include "ns3/rdma-spec-registry.h"
#include "ns3/rdma-topology.h"

#include <memory>
#include <string>
#include <vector>

namespace ns3::rdma
{

// What the built-in workloads share, for those of a script too. Each refusal quotes the SPEC.

/// @return @p keys followed by start and priority
std::vector<SpecKey> WithFlowKeys(std::vector<SpecKey> keys);

/// @return a flow with the start and priority of @p spec, and nothing else set
Flow ReadFlowKeys(const Spec& spec);

/// @return the size key, 1MB by default and never zero
uint64_t ReadSizeKey(const Spec& spec);

/**
 * @param rounds the key that gives the number of rounds
 * @return @p keys followed by size, @p rounds, interval, start and priority
 */
std::vector<SpecKey> WithRoundKeys(std::vector<SpecKey> keys, const SpecKey& rounds);

/// @return FlowRounds set up by the keys of WithRoundKeys
std::unique_ptr<FlowSource> MakeFlowRounds(const Spec& spec,
                                           const std::string& roundsKey,
                                           uint64_t pairs,
                                           FlowRounds::Pairing pairing);

/// @return the topology's hosts, of which there must be two or more
const std::vector<NodeId>& GetWorkloadHosts(const Spec& spec, const Topology& topology);

/// Refuse more than MAX_WORKLOAD_FLOWS.
void CheckFlowCount(const Spec& spec, double flows);

/// Refuse a topology that cannot carry one of the flows of a round that has no randomness.
void CheckPairing(const Spec& spec,
                  const Topology& topology,
                  uint64_t pairs,
                  const FlowRounds::Pairing& pairing);

/// Refuse a topology in which some two hosts cannot exchange a flow.
void CheckAllHostPairs(const Spec& spec, const Topology& topology);

} // namespace ns3::rdma

#endif // RDMA_WORKLOAD_KEYS_H
