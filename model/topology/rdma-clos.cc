// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-clos.h"

#include "rdma-hosted-switches.h"

#include "ns3/rdma-error.h"

#include <string>

namespace ns3::rdma
{

Topology
MakeStar(uint32_t hosts, const LinkProperties& link)
{
    if (hosts == 0)
    {
        throw InputError("a star needs at least one host");
    }
    return MakeHostedSwitches({1, double(hosts)}, link);
}

Topology
MakeLeafSpine(uint32_t leaves,
              uint32_t hostsPerLeaf,
              uint32_t spines,
              const LinkProperties& link,
              const LinkProperties& uplink)
{
    if (leaves == 0 || hostsPerLeaf == 0 || spines == 0)
    {
        throw InputError("a leaf-spine needs at least one leaf, one host a leaf and one spine");
    }
    Topology topology = MakeHostedSwitches(
        {double(leaves), double(hostsPerLeaf), double(leaves) * spines, double(spines)},
        link);
    const NodeId firstLeaf = leaves * hostsPerLeaf;
    for (uint32_t leaf = 0; leaf < leaves; ++leaf)
    {
        for (uint32_t spine = 0; spine < spines; ++spine)
        {
            topology.AddLink(firstLeaf + leaf, firstLeaf + leaves + spine, uplink);
        }
    }
    return topology;
}

Topology
MakeFatTree(uint32_t k, const LinkProperties& link)
{
    if (k == 0 || k % 2 != 0)
    {
        throw InputError("a fat tree's k must be even and at least 2, not " + std::to_string(k) +
                         ": half of a switch's ports face up and half down");
    }
    const uint32_t half = k / 2;
    const double tier = double(k) * half;
    Topology topology = MakeHostedSwitches({tier, double(half), tier * k, tier * 1.5}, link);
    const NodeId firstEdge = topology.GetHosts().size();
    const NodeId firstAggregation = firstEdge + k * half;
    const NodeId firstCore = firstAggregation + k * half;
    for (uint32_t edge = 0; edge < k * half; ++edge)
    {
        for (uint32_t up = 0; up < half; ++up)
        {
            topology.AddLink(firstEdge + edge, firstAggregation + edge / half * half + up, link);
        }
    }
    for (uint32_t aggregation = 0; aggregation < k * half; ++aggregation)
    {
        for (uint32_t up = 0; up < half; ++up)
        {
            topology.AddLink(firstAggregation + aggregation,
                             firstCore + aggregation % half * half + up,
                             link);
        }
    }
    return topology;
}

} // namespace ns3::rdma
