// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-workload-keys.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-uniform-stream.h"

#include <algorithm>
#include <functional>

namespace ns3::rdma
{

namespace
{

const SpecKey REPEAT{"repeat", "the number of rounds (1)"};

std::unique_ptr<FlowSource>
MakeIncast(const Spec& spec, const Topology& topology, int64_t)
{
    const std::vector<NodeId>& hosts = GetWorkloadHosts(spec, topology);
    const uint64_t others = hosts.size() - 1;
    const uint64_t target = spec.GetInteger("target", 0, others, 0);
    const uint64_t senders = spec.GetInteger("senders", 1, UINT32_MAX, others);
    if (senders > others)
    {
        spec.Refuse(std::to_string(senders) + " senders and a target need " +
                    std::to_string(senders + 1) + " hosts, but the topology has " +
                    std::to_string(hosts.size()));
    }
    const auto pairing = [hosts, target](uint64_t index) {
        return std::pair(hosts[(target + 1 + index) % hosts.size()], hosts[target]);
    };
    CheckPairing(spec, topology, senders, pairing);
    return MakeFlowRounds(spec, REPEAT.name, senders, pairing);
}

/// @return @p hosts in an order, evenly chosen, that leaves none in its place
std::vector<NodeId>
Derange(const std::vector<NodeId>& hosts, UniformRandomVariable& random)
{
    // std::shuffle differs between standard libraries. About one shuffle in e is a derangement.
    std::vector<NodeId> order = hosts;
    while (!std::equal(order.begin(), order.end(), hosts.begin(), std::not_equal_to<>()))
    {
        for (uint32_t last = order.size() - 1; last > 0; --last)
        {
            std::swap(order[last], order[random.GetInteger(0, last)]);
        }
    }
    return order;
}

std::unique_ptr<FlowSource>
MakePermutation(const Spec& spec, const Topology& topology, int64_t stream)
{
    const std::vector<NodeId>& hosts = GetWorkloadHosts(spec, topology);
    CheckAllHostPairs(spec, topology);
    const std::vector<NodeId> partners = Derange(hosts, *CreateUniformOnStream(stream));
    return MakeFlowRounds(spec, REPEAT.name, hosts.size(), [hosts, partners](uint64_t index) {
        return std::pair(hosts[index], partners[index]);
    });
}

const bool g_incast = WorkloadKinds().Add(
    "incast",
    "many hosts send to one",
    WithRoundKeys({{"senders", "how many of the hosts after the target send (all)"},
                   {"target", "the receiver's place among the hosts (0)"}},
                  REPEAT),
    MakeIncast);

const bool g_permutation =
    WorkloadKinds().Add("permutation",
                        "each host sends to one other and hears from one, at random",
                        WithRoundKeys({}, REPEAT),
                        MakePermutation);

} // namespace

} // namespace ns3::rdma
