// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-workload-keys.h"

#include "ns3/rdma-flow-checker.h"
#include "ns3/rdma-limits.h"
#include "ns3/rdma-quantity.h"

namespace ns3::rdma
{

namespace
{

constexpr uint64_t DEFAULT_SIZE = 1000000;

} // namespace

std::vector<SpecKey>
WithFlowKeys(std::vector<SpecKey> keys)
{
    keys.push_back({"start", "when it begins (0s)"});
    keys.push_back(
        {"priority", "traffic class, 0 to 7 (" + std::to_string(DEFAULT_PRIORITY) + ")"});
    return keys;
}

Flow
ReadFlowKeys(const Spec& spec)
{
    Flow flow{};
    flow.start = spec.GetTime("start", 0);
    flow.priority = spec.GetInteger("priority", 0, PRIORITIES - 1, DEFAULT_PRIORITY);
    return flow;
}

uint64_t
ReadSizeKey(const Spec& spec)
{
    const uint64_t bytes = spec.GetBytes("size", DEFAULT_SIZE);
    if (bytes == 0 || bytes > INT64_MAX)
    {
        spec.Refuse("size must be at least one byte, and less than 2^63");
    }
    return bytes;
}

std::vector<SpecKey>
WithRoundKeys(std::vector<SpecKey> keys, const SpecKey& rounds)
{
    keys.push_back({"size", "of each flow (" + FormatBytes(DEFAULT_SIZE) + ")"});
    keys.push_back(rounds);
    keys.push_back({"interval", "from the start of one round to the next (0s)"});
    return WithFlowKeys(std::move(keys));
}

std::unique_ptr<FlowSource>
MakeFlowRounds(const Spec& spec,
               const std::string& roundsKey,
               uint64_t pairs,
               FlowRounds::Pairing pairing)
{
    Flow first = ReadFlowKeys(spec);
    first.bytes = ReadSizeKey(spec);
    const Picoseconds interval = spec.GetTime("interval", 0);
    if (interval > 0 && !spec.Has(roundsKey))
    {
        spec.Refuse("interval has no effect without " + roundsKey + "=");
    }
    const uint64_t rounds = spec.GetInteger(roundsKey, 1, MAX_WORKLOAD_FLOWS, 1);
    CheckFlowCount(spec, static_cast<double>(pairs) * rounds);
    if (first.start + (rounds - 1.0) * interval > LATEST)
    {
        spec.Refuse("the last round would start after " + FormatTime(LATEST));
    }
    return std::make_unique<FlowRounds>(first, pairs, std::move(pairing), rounds, interval);
}

const std::vector<NodeId>&
GetWorkloadHosts(const Spec& spec, const Topology& topology)
{
    if (topology.GetHosts().size() < 2)
    {
        spec.Refuse("a workload needs two hosts or more, but the topology has " +
                    std::to_string(topology.GetHosts().size()));
    }
    return topology.GetHosts();
}

void
CheckFlowCount(const Spec& spec, double flows)
{
    if (flows > MAX_WORKLOAD_FLOWS)
    {
        spec.Refuse("this makes " + FormatNumber(flows) + " flows, and the limit is " +
                    std::to_string(MAX_WORKLOAD_FLOWS));
    }
}

void
CheckPairing(const Spec& spec,
             const Topology& topology,
             uint64_t pairs,
             const FlowRounds::Pairing& pairing)
{
    FlowChecker checker(topology);
    for (uint64_t index = 0; index < pairs; ++index)
    {
        const auto pair = pairing(index);
        if (pair.first != pair.second)
        {
            spec.WithPlace([&] { checker.Check(pair.first, pair.second); });
        }
    }
}

void
CheckAllHostPairs(const Spec& spec, const Topology& topology)
{
    spec.WithPlace([&] { FlowChecker(topology).CheckAllPairs(); });
}

} // namespace ns3::rdma
