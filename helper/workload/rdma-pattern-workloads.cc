// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-workload-keys.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-cube.h"
#include "ns3/rdma-traffic-pattern.h"
#include "ns3/rdma-uniform-stream.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

const SpecKey FLOWS{"flows", "from each host, one a round (1)"};

/// @return the radices by which the pattern of @p spec numbers the hosts
std::vector<uint32_t>
ChooseRadices(const Spec& spec, const Topology& topology, uint32_t hosts)
{
    const Cube* cube = topology.GetShape<Cube>();
    if (cube && cube->GetNRouters() == hosts)
    {
        return cube->GetRadices();
    }
    if (spec.GetKind() != "transpose")
    {
        return {hosts};
    }
    const uint32_t side = std::lround(std::sqrt(hosts));
    if (side * side == hosts)
    {
        return {side, side};
    }
    if ((hosts & (hosts - 1)) != 0)
    {
        spec.Refuse("transpose needs a cube, or a square or a power of two of hosts, not " +
                    std::to_string(hosts));
    }
    return std::vector<uint32_t>(std::lround(std::log2(hosts)), 2);
}

std::unique_ptr<FlowSource>
MakePattern(const Spec& spec, const Topology& topology, int64_t stream)
{
    const std::vector<NodeId>& hosts = GetWorkloadHosts(spec, topology);
    const std::vector<uint32_t> radices = ChooseRadices(spec, topology, hosts.size());
    const double share = spec.GetNumber("share", 0, 1, 1);
    const uint32_t target = spec.GetInteger("target", 0, hosts.size() - 1, 0);
    const TrafficPattern pattern =
        spec.WithPlace([&] { return TrafficPattern(spec.GetKind(), radices, share, target); });
    const auto pairing = [hosts, pattern, random = CreateUniformOnStream(stream)](uint64_t index) {
        return std::pair(hosts[index], hosts[pattern.Draw(index, *random).value_or(index)]);
    };
    if (pattern.GetShare() == 1)
    {
        CheckPairing(spec, topology, hosts.size(), pairing);
    }
    else
    {
        CheckAllHostPairs(spec, topology);
    }
    return MakeFlowRounds(spec, FLOWS.name, hosts.size(), pairing);
}

bool
AddPatterns()
{
    const SpecKey share{"share", "of flows that follow the pattern; the rest are uniform (1)"};
    const SpecKey target{"target", "the hotspot's place among the hosts (0)"};
    const auto add = [](const char* name, const char* help, std::vector<SpecKey> keys) {
        return WorkloadKinds().Add(name, help, WithRoundKeys(std::move(keys), FLOWS), MakePattern);
    };
    return add("uniform", "each flow goes to another host at random", {}) &&
           add("transpose", "host (x, y) sends to (y, x)", {share}) &&
           add("bit-reverse", "to the host whose number has the bits in reverse", {share}) &&
           add("bit-complement", "host i of n sends to n - 1 - i", {share}) &&
           add("shuffle", "to the host whose number has the bits rotated left", {share}) &&
           add("tornado", "just under half way round, in every dimension", {share}) &&
           add("neighbour", "one step up, in every dimension", {share}) &&
           add("hotspot", "all hosts send to one", {share, target});
}

const bool g_registered = AddPatterns();

} // namespace

} // namespace ns3::rdma
