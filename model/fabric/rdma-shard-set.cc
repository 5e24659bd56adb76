// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-shard-set.h"

#include "rdma-fabric.h"
#include "rdma-partition.h"
#include "rdma-worker-pool.h"

namespace ns3::rdma
{

ShardSet::ShardSet(Fabric& fabric)
    : m_fabric(fabric),
      m_ranks(Ranks::GetCount())
{
}

ShardSet::~ShardSet() = default;

Picoseconds
ShardSet::Arrange(uint32_t threads)
{
    FillShards(FindOwnGroups(), threads);
    m_workers = threads > 1 ? std::make_unique<WorkerPool>(m_shards.size()) : nullptr;
    const std::vector<Picoseconds> delays = Ranks::Gather(std::vector{ConnectPorts()});
    return *std::min_element(delays.begin(), delays.end());
}

std::vector<std::vector<NodeId>>
ShardSet::FindOwnGroups()
{
    std::vector<std::vector<NodeId>> own;
    for (std::vector<NodeId>& nodes : FindGroups(m_fabric.GetTopology()))
    {
        const Station& first = m_fabric.GetStation(nodes.front());
        for (const NodeId node : nodes)
        {
            Station& station = m_fabric.GetStation(node);
            station.m_group = &m_farGroup;
            if (station.GetRank() != first.GetRank())
            {
                Ranks::Refuse("the short links that join nodes " + std::to_string(first.GetId()) +
                              " and " + std::to_string(node));
            }
        }
        if (first.IsLocal())
        {
            own.push_back(std::move(nodes));
        }
    }
    return own;
}

void
ShardSet::FillShards(const std::vector<std::vector<NodeId>>& groups, uint32_t threads)
{
    const std::vector<uint32_t> shardOfGroup =
        DivideGroups(m_fabric.GetTopology(), groups, threads);
    // Shards are kept even if they fall out of use, since their pools own frames.
    while (m_shards.size() < threads)
    {
        m_shards.push_back(std::make_unique<Shard>());
        m_shards.back()->index = m_shards.size() - 1;
    }
    for (const auto& shard : m_shards)
    {
        const auto size = std::count(shardOfGroup.begin(), shardOfGroup.end(), shard->index);
        shard->groups.clear();
        shard->groups.reserve(size);
        shard->agenda.Reset(size);
        shard->outboxes.resize(m_ranks + m_shards.size());
    }
    m_groups.clear();
    for (const std::vector<NodeId>& nodes : groups)
    {
        Shard& shard = *m_shards[shardOfGroup[m_groups.size()]];
        Group& group = shard.groups.emplace_back();
        group.shard = &shard;
        group.slot = shard.groups.size() - 1;
        group.index = m_groups.size();
        m_groups.push_back(&group);
        if (nodes.size() == 1)
        {
            group.only = &m_fabric.GetStation(nodes[0]);
        }
        else
        {
            group.agenda.Reset(nodes.size());
        }
        for (const NodeId node : nodes)
        {
            Station& station = m_fabric.GetStation(node);
            station.m_group = &group;
            station.m_member = group.members.size();
            group.members.push_back(&station);
            group.Advertise(station.m_member, station.m_due);
        }
    }
}

Picoseconds
ShardSet::ConnectPorts()
{
    Picoseconds shortest = NEVER;
    for (const auto& station : m_fabric.GetStations())
    {
        Group& group = *station->m_group;
        for (Port& port : station->GetPorts())
        {
            const Station& peer = *port.peer->station;
            Picoseconds& bound = &group == peer.m_group ? group.lookahead : shortest;
            bound = std::min(bound, port.delay);
            port.remote = group.shard != peer.m_group->shard;
            port.outbox = peer.IsLocal() ? m_ranks + peer.m_group->shard->index : peer.GetRank();
        }
    }
    return shortest;
}

Picoseconds
ShardSet::GetEarliest() const
{
    Picoseconds earliest = NEVER;
    for (const auto& shard : m_shards)
    {
        earliest = std::min(earliest, shard->agenda.GetEarliest());
    }
    return earliest;
}

void
ShardSet::EmptyOutbox(Shard& shard, uint32_t target) const
{
    if (Outbox& outbox = shard.outboxes[m_ranks + target]; !outbox.parcel.IsEmpty())
    {
        Outbox::Unpack(outbox.parcel, m_fabric);
        outbox.Clear();
    }
}

void
ShardSet::EmptyOutboxes(Shard& shard) const
{
    for (uint32_t target = 0; target < m_shards.size(); ++target)
    {
        EmptyOutbox(shard, target);
    }
}

void
ShardSet::Advance(Picoseconds limit)
{
    const auto busy = std::count_if(m_shards.begin(), m_shards.end(), [&](const auto& shard) {
        return shard->agenda.GetEarliest() <= limit;
    });
    if (busy > 1 && !m_serial)
    {
        const auto began = std::chrono::steady_clock::now();
        m_workers->Run([&](uint32_t shard) { m_shards[shard]->Advance(limit); });
        m_workers->Run([&](uint32_t target) {
            for (const auto& shard : m_shards)
            {
                EmptyOutbox(*shard, target);
            }
        });
        m_threadedTime += std::chrono::steady_clock::now() - began;
        return;
    }
    for (const auto& shard : m_shards)
    {
        shard->Advance(limit);
    }
    for (const auto& shard : m_shards)
    {
        EmptyOutboxes(*shard);
    }
}

} // namespace ns3::rdma
