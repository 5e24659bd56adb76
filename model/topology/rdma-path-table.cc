// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-path-table.h"

#include "rdma-extreme-paths.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

/// Links that all differ leave nothing to share, so the caches start afresh at this size.
constexpr size_t MAX_CACHE_BYTES = 400000000;
constexpr size_t MAX_NARROWS = 1000000;

} // namespace

PathTable::PathTable(const Topology& topology)
    : m_topology(topology),
      m_backbone(topology)
{
    Forget();
}

void
PathTable::Forget()
{
    m_sets = {};
    m_links.assign(m_topology.GetLinks().size(), PathSets::NO_PATH);
    m_columns.assign(m_backbone.GetNAnchors(), {});
    m_columnBytes = 0;
}

PathTable::Column&
PathTable::GetColumn(Vertex to)
{
    Column& column = m_columns[to];
    if (column.paths.empty())
    {
        Backbone::Search search;
        m_backbone.SearchTo(to, search);
        column.distance = std::move(search.distance);
        column.paths.assign(m_backbone.GetNVertices(), PathSets::NO_PATH);
        column.paths[to] = PathSets::NO_LINKS;
        m_columnBytes += column.paths.size() * (sizeof(uint32_t) + sizeof(PathSets::Id));
    }
    return column;
}

PathSets::Id
PathTable::GetLink(uint32_t link)
{
    if (m_links[link] == PathSets::NO_PATH)
    {
        m_links[link] = m_sets.OfLink(m_topology.GetLinks()[link]);
    }
    return m_links[link];
}

PathSets::Id
PathTable::GetAccess(NodeId host)
{
    if (!m_backbone.IsStub(host))
    {
        return PathSets::NO_LINKS;
    }
    PathSets::Id paths = PathSets::NO_PATH;
    for (const Adjacency& port : m_topology.GetPorts(host))
    {
        paths = m_sets.Unite(paths, GetLink(port.link));
    }
    return paths;
}

PathSets::Id
PathTable::GetCrossing(Vertex from, Vertex to)
{
    Column& column = GetColumn(to);
    if (column.paths[from] != PathSets::NO_PATH || column.distance[from] == Backbone::UNREACHED)
    {
        return column.paths[from];
    }
    std::vector<Vertex> pending{from};
    while (!pending.empty())
    {
        const Vertex at = pending.back();
        PathSets::Id paths = column.paths[at];
        if (paths == PathSets::NO_PATH)
        {
            m_backbone.ForEachNearer(at, column.distance, [&](const Backbone::Arc& arc) {
                const PathSets::Id onward = column.paths[arc.peer];
                if (onward == PathSets::NO_PATH)
                {
                    pending.push_back(arc.peer);
                }
                else if (pending.back() == at)
                {
                    paths = m_sets.Unite(paths, m_sets.Join(GetLink(arc.link), onward));
                }
            });
        }
        if (pending.back() == at)
        {
            column.paths[at] = paths;
            pending.pop_back();
        }
    }
    return column.paths[from];
}

const PathSets::Set&
PathTable::GetPaths(NodeId source, NodeId destination)
{
    if (m_sets.GetBytes() + m_columnBytes > MAX_CACHE_BYTES)
    {
        Forget();
    }
    if (source == destination)
    {
        return m_sets.Get(PathSets::NO_PATH);
    }
    const auto crossing =
        GetCrossing(m_backbone.GetVertex(source), m_backbone.GetVertex(destination));
    const auto tail = m_sets.Join(crossing, GetAccess(destination));
    return m_sets.Get(m_sets.Join(GetAccess(source), tail));
}

PathTable::Narrows
PathTable::GetNarrows(Vertex from, Vertex to)
{
    if (m_narrows.size() > MAX_NARROWS)
    {
        m_narrows.clear();
    }
    const auto [entry, isNew] = m_narrows.try_emplace(uint64_t{from} << 32 | to);
    Narrows& narrows = entry->second;
    if (!isNew)
    {
        return narrows;
    }
    const auto& distance = GetColumn(to).distance;
    std::vector<Vertex> level{from};
    for (uint32_t step = 0; step < distance[from]; ++step)
    {
        double rate = 0;
        std::vector<Vertex> next;
        for (Vertex at : level)
        {
            m_backbone.ForEachNearer(at, distance, [&](const Backbone::Arc& arc) {
                rate += m_topology.GetLinks()[arc.link].rate;
                next.push_back(arc.peer);
            });
        }
        if (step == 0 || rate < narrows.rate)
        {
            narrows = {step, rate};
        }
        std::sort(next.begin(), next.end());
        level.assign(next.begin(), std::unique(next.begin(), next.end()));
    }
    return narrows;
}

PathSummary
PathTable::GetSummary(NodeId source, NodeId destination)
{
    return GetPaths(source, destination).best;
}

std::vector<PathSummary>
PathTable::GetExtremeSummaries() const
{
    return FindExtremePaths(m_topology, m_backbone);
}

Picoseconds
PathTable::GetSinglePathTime(NodeId source, NodeId destination, const FrameTrain& train)
{
    Picoseconds time = NEVER;
    for (const PathProfile& path : GetPaths(source, destination).profiles)
    {
        time = std::min(time, GetTrainTime(train, path));
    }
    return time;
}

Picoseconds
PathTable::GetMultipathTime(NodeId source, NodeId destination, const FrameTrain& train)
{
    const PathProfile& path = GetPaths(source, destination).envelope;
    if (path.byteTimes.empty())
    {
        return NEVER;
    }
    const Picoseconds time =
        GetSprayedTrainTime(train, path, m_topology.GetPorts(destination).size() == 1);
    const Vertex from = m_backbone.GetVertex(source);
    const Vertex to = m_backbone.GetVertex(destination);
    if (from == to)
    {
        return time;
    }
    const Narrows narrows = GetNarrows(from, to);
    const size_t step = narrows.step + (m_backbone.IsStub(source) ? 1 : 0);
    return std::max(time, GetNarrowedTrainTime(train, path, step, narrows.rate));
}

Picoseconds
PathTable::GetIdealTime(NodeId source, NodeId destination, const FrameTrain& train, bool multipath)
{
    const Picoseconds there = multipath && train.count > 1
                                  ? GetMultipathTime(source, destination, train)
                                  : GetSinglePathTime(source, destination, train);
    return SaturatingSum(there,
                         GetSinglePathTime(destination, source, {1, train.ackSize, 0, 0, 0}));
}

} // namespace ns3::rdma
