// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-partition.h"

#include "ns3/rdma-time.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

namespace ns3::rdma
{

namespace
{

constexpr uint32_t NONE = ~uint32_t{0};

/// A window shorter than this holds too little of one station's work to pay for itself.
constexpr Picoseconds SHORT_DELAY = 200 * NANOSECOND;

/**
 * Hosts are cut into runs, since neighbours have neighbouring numbers. Each further layer of
 * switches goes to the least loaded of the parts that its neighbours below are in.
 * @param unplaced which nodes to assign
 */
std::vector<uint32_t>
AssignNodes(const Topology& topology, std::vector<bool> unplaced, uint32_t parts)
{
    std::vector<uint32_t> partOf(topology.GetNNodes(), NONE);
    std::vector<uint64_t> load(parts);
    std::vector<NodeId> layer;
    std::copy_if(topology.GetHosts().begin(),
                 topology.GetHosts().end(),
                 std::back_inserter(layer),
                 [&](NodeId host) { return unplaced[host]; });
    for (size_t i = 0; i < layer.size(); ++i)
    {
        partOf[layer[i]] = i * parts / layer.size();
        unplaced[layer[i]] = false;
    }
    while (!layer.empty())
    {
        std::vector<NodeId> next;
        for (const NodeId node : layer)
        {
            for (const Adjacency& port : topology.GetPorts(node))
            {
                if (unplaced[port.peer])
                {
                    unplaced[port.peer] = false;
                    next.push_back(port.peer);
                }
            }
        }
        for (const NodeId node : next)
        {
            uint32_t best = NONE;
            for (const Adjacency& port : topology.GetPorts(node))
            {
                const uint32_t part = partOf[port.peer];
                if (part != NONE && (best == NONE || load[part] < load[best]))
                {
                    best = part;
                }
            }
            partOf[node] = best;
            load[best] += topology.GetPorts(node).size();
        }
        layer = std::move(next);
    }
    std::replace(partOf.begin(), partOf.end(), NONE, 0U);
    return partOf;
}

} // namespace

std::vector<std::vector<NodeId>>
FindGroups(const Topology& topology)
{
    const Picoseconds shortDelay = std::max(SHORT_DELAY, GetTick());
    boost::disjoint_sets_with_storage<> sets(topology.GetNNodes());
    for (const Link& link : topology.GetLinks())
    {
        if (link.delay < shortDelay)
        {
            sets.union_set(link.a, link.b);
        }
    }
    std::vector<std::vector<NodeId>> groups;
    std::vector<uint32_t> groupOfSet(topology.GetNNodes(), NONE);
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        uint32_t& group = groupOfSet[sets.find_set(node)];
        if (group == NONE)
        {
            group = groups.size();
            groups.emplace_back();
        }
        groups[group].push_back(node);
    }
    return groups;
}

std::vector<uint32_t>
DivideGroups(const Topology& topology,
             const std::vector<std::vector<NodeId>>& groups,
             uint32_t parts)
{
    if (parts == 1)
    {
        return std::vector<uint32_t>(groups.size());
    }
    std::vector<bool> included(topology.GetNNodes());
    for (const std::vector<NodeId>& group : groups)
    {
        for (const NodeId node : group)
        {
            included[node] = true;
        }
    }
    const std::vector<uint32_t> partOfNode = AssignNodes(topology, std::move(included), parts);
    std::vector<uint32_t> partOfGroup(groups.size());
    std::transform(groups.begin(), groups.end(), partOfGroup.begin(), [&](const auto& group) {
        return partOfNode[group.front()];
    });
    return partOfGroup;
}

} // namespace ns3::rdma
