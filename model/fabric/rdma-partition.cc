// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-partition.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

namespace ns3::rdma
{

namespace
{

constexpr uint32_t NONE = ~uint32_t{0};

/**
 * Hosts are cut into runs, since neighbours have neighbouring numbers. Each further layer of
 * switches goes to the least loaded of the shards that its neighbours below are in.
 */
std::vector<uint32_t>
AssignNodes(const Topology& topology, uint32_t shards)
{
    std::vector<uint32_t> shardOf(topology.GetNNodes(), NONE);
    std::vector<uint64_t> load(shards);
    std::vector<NodeId> layer = topology.GetHosts();
    std::vector<bool> seen(topology.GetNNodes());
    for (size_t i = 0; i < layer.size(); ++i)
    {
        shardOf[layer[i]] = i * shards / layer.size();
        seen[layer[i]] = true;
    }
    while (!layer.empty())
    {
        std::vector<NodeId> next;
        for (const NodeId node : layer)
        {
            for (const Adjacency& port : topology.GetPorts(node))
            {
                if (!seen[port.peer])
                {
                    seen[port.peer] = true;
                    next.push_back(port.peer);
                }
            }
        }
        for (const NodeId node : next)
        {
            uint32_t best = NONE;
            for (const Adjacency& port : topology.GetPorts(node))
            {
                const uint32_t shard = shardOf[port.peer];
                if (shard != NONE && (best == NONE || load[shard] < load[best]))
                {
                    best = shard;
                }
            }
            shardOf[node] = best;
            load[best] += topology.GetPorts(node).size();
        }
        layer = std::move(next);
    }
    std::replace(shardOf.begin(), shardOf.end(), NONE, 0U);
    return shardOf;
}

} // namespace

Partition
MakePartition(const Topology& topology, Picoseconds shortDelay, uint32_t shards)
{
    boost::disjoint_sets_with_storage<> sets(topology.GetNNodes());
    for (const Link& link : topology.GetLinks())
    {
        if (link.delay < shortDelay)
        {
            sets.union_set(link.a, link.b);
        }
    }
    const std::vector<uint32_t> shardOfNode = AssignNodes(topology, shards);
    Partition partition;
    std::vector<uint32_t> groupOfSet(topology.GetNNodes(), NONE);
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        uint32_t& group = groupOfSet[sets.find_set(node)];
        if (group == NONE)
        {
            group = partition.groups.size();
            partition.groups.emplace_back();
            partition.shardOfGroup.push_back(shardOfNode[node]);
        }
        partition.groups[group].push_back(node);
    }
    return partition;
}

} // namespace ns3::rdma
