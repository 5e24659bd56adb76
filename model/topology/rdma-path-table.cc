// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-path-table.h"

#include "rdma-extreme-paths.h"

#include <algorithm>
#include <utility>

namespace ns3::rdma
{

namespace
{

/// Links that all differ leave nothing to share, so the caches start afresh at this size.
constexpr size_t MAX_CACHE_BYTES = 400000000;
constexpr size_t MAX_NARROWS = 1000000;

} // namespace

PathTable::PathTable(const Topology& topology, bool detours)
    : m_topology(topology),
      m_backbone(topology)
{
    if (detours)
    {
        m_detours.emplace(topology, m_backbone);
    }
    Forget();
}

void
PathTable::Forget()
{
    m_sets = {};
    m_links.assign(m_topology.GetLinks().size(), PathSets::NO_PATH);
    m_accesses.assign(m_topology.GetNNodes(), PathSets::NO_PATH);
    m_columns = std::vector<Column>(m_backbone.GetNAnchors());
    m_distances = std::vector<std::vector<uint8_t>>(m_backbone.GetNAnchors());
    m_chains.assign(1, PathSets::NO_LINKS);
    m_latestParts = {};
    m_latestPaths = PathSets::NO_PATH;
    m_columnBytes = 0;
}

PathTable::Column&
PathTable::GetColumn(Vertex to)
{
    Column& column = m_columns[to];
    if (column.paths.empty())
    {
        BreadthFirstSearch search;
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
    PathSets::Id& paths = m_accesses[host];
    if (paths != PathSets::NO_PATH)
    {
        return paths;
    }
    if (!m_backbone.IsStub(host))
    {
        return paths = PathSets::NO_LINKS;
    }
    for (const Adjacency& port : m_topology.GetPorts(host))
    {
        paths = m_sets.Unite(paths, GetLink(port.link));
    }
    return paths;
}

uint8_t
PathTable::GetDistance(Vertex from, Vertex to)
{
    std::vector<uint8_t>& column = m_distances[to];
    if (column.empty())
    {
        BreadthFirstSearch search;
        m_backbone.SearchTo(to, search);
        column.resize(m_backbone.GetNAnchors());
        std::transform(search.distance.begin(),
                       search.distance.begin() + column.size(),
                       column.begin(),
                       [](uint32_t distance) { return std::min<uint32_t>(distance, FAR); });
        m_columnBytes += column.size();
    }
    return column[from];
}

PathSets::Id
PathTable::GetChain(uint8_t links, Vertex to)
{
    while (m_chains.size() <= links)
    {
        m_chains.push_back(
            m_sets.Join(GetLink(m_backbone.GetIn(to).front().link), m_chains.back()));
    }
    return m_chains[links];
}

PathSets::Id
PathTable::GetCrossing(Vertex from, Vertex to)
{
    if (const uint8_t links = m_backbone.IsUniform() ? GetDistance(from, to) : FAR; links < FAR)
    {
        return GetChain(links, to);
    }
    Column& column = GetColumn(to);
    if (column.paths[from] != PathSets::NO_PATH ||
        column.distance[from] == BreadthFirstSearch::UNREACHED)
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
    const std::array parts{GetAccess(source), crossing, GetAccess(destination)};
    if (std::exchange(m_latestParts, parts) != parts)
    {
        m_latestPaths = m_sets.Join(parts[0], m_sets.Join(parts[1], parts[2]));
    }
    return m_sets.Get(m_latestPaths);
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
PathTable::GetOneWayTime(NodeId source, NodeId destination, const FrameTrain& train, bool multipath)
{
    const PathSets::Set& paths = GetPaths(source, destination);
    if (paths.profiles.empty())
    {
        return NEVER;
    }
    const Vertex from = m_backbone.GetVertex(source);
    const Vertex to = m_backbone.GetVertex(destination);
    const size_t firstStep = m_backbone.IsStub(source) ? 1 : 0;
    const bool sharesLastLink = m_topology.GetPorts(destination).size() == 1;
    if (m_detours && !m_backbone.IsUniform() && from != to)
    {
        // No path has fewer links than this, or a faster one at any step.
        PathProfile path = paths.envelope;
        std::fill_n(path.byteTimes.begin() + firstStep,
                    GetColumn(to).distance[from],
                    m_detours->GetLeastByteTime());
        const DetourBound::Limits limits = m_detours->GetLimits(from, to);
        path.delay = limits.delay;
        for (NodeId host : {source, destination})
        {
            path.delay = SaturatingSum(path.delay, m_sets.Get(GetAccess(host)).envelope.delay);
        }
        return multipath ? GetSprayedTrainTime(train, path, sharesLastLink)
                         : std::max(GetTrainTime(train, path),
                                    GetNarrowedTrainTime(train, path, firstStep, limits.widest));
    }
    if (!multipath)
    {
        Picoseconds time = NEVER;
        for (const PathProfile& path : paths.profiles)
        {
            time = std::min(time, GetTrainTime(train, path));
        }
        return time;
    }
    const Picoseconds time = GetSprayedTrainTime(train, paths.envelope, sharesLastLink);
    if (from == to || m_detours)
    {
        return time;
    }
    const auto [step, rate] = GetNarrows(from, to);
    return std::max(time, GetNarrowedTrainTime(train, paths.envelope, firstStep + step, rate));
}

Picoseconds
PathTable::GetIdealTime(NodeId source, NodeId destination, const FrameTrain& train, bool multipath)
{
    const Picoseconds data =
        GetOneWayTime(source, destination, train, multipath && train.count > 1);
    const FrameTrain ack{1, train.ackSize, 0, 0, 0};
    return SaturatingSum(data, GetOneWayTime(destination, source, ack, false));
}

} // namespace ns3::rdma
