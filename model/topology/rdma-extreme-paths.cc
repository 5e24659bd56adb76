// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-extreme-paths.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

using Vertex = Backbone::Vertex;

bool
Covers(const PathSummary& a, const PathSummary& b)
{
    return a.links >= b.links && a.delay >= b.delay && a.byteTime >= b.byteTime &&
           a.bottleneck >= b.bottleneck;
}

/// The summaries that no other covers.
struct Front
{
    std::vector<PathSummary> paths;

    void Add(const PathSummary& path)
    {
        const auto coversIt = [&](const PathSummary& known) { return Covers(known, path); };
        const auto isCovered = [&](const PathSummary& known) { return Covers(path, known); };
        if (std::none_of(paths.begin(), paths.end(), coversIt))
        {
            paths.erase(std::remove_if(paths.begin(), paths.end(), isCovered), paths.end());
            paths.push_back(path);
        }
    }
};

/// @return for each anchor, the extremes of its hosts' links, having added their pairs to @p all
std::vector<Front>
FindAccessFronts(const Topology& topology, const Backbone& backbone, Front& all)
{
    std::vector<Front> fronts(backbone.GetNAnchors());
    for (NodeId host : topology.GetHosts())
    {
        PathSummary access;
        if (backbone.IsStub(host))
        {
            for (const Adjacency& port : topology.GetPorts(host))
            {
                const auto link = PathSummary::Of(topology.GetLinks()[port.link]);
                access = access.links == 0 || link.IsBetterThan(access) ? link : access;
            }
        }
        Front& front = fronts[backbone.GetVertex(host)];
        for (const PathSummary& earlier : front.paths)
        {
            all.Add(earlier.Then(access));
        }
        front.Add(access);
    }
    return fronts;
}

/// Fill @p best with each reached vertex's best path to the target of @p search.
void
FindBestPaths(const Backbone& backbone,
              const BreadthFirstSearch& search,
              const std::vector<PathSummary>& links,
              std::vector<PathSummary>& best)
{
    best.assign(backbone.GetNVertices(), {});
    for (size_t i = 1; i < search.order.size(); ++i)
    {
        PathSummary& known = best[search.order[i]];
        if (backbone.IsUniform() &&
            search.distance[search.order[i]] == search.distance[search.order[i - 1]])
        {
            known = best[search.order[i - 1]];
            continue;
        }
        backbone.ForEachNearer(search.order[i], search.distance, [&](const Backbone::Arc& arc) {
            const PathSummary path = links[arc.link].Then(best[arc.peer]);
            if (known.links == 0 || path.IsBetterThan(known))
            {
                known = path;
            }
        });
    }
}

} // namespace

std::vector<PathSummary>
FindExtremePaths(const Topology& topology, const Backbone& backbone)
{
    Front all;
    const std::vector<Front> access = FindAccessFronts(topology, backbone, all);
    std::vector<PathSummary> links;
    for (const Link& link : topology.GetLinks())
    {
        links.push_back(PathSummary::Of(link));
    }
    BreadthFirstSearch search;
    std::vector<PathSummary> best;
    for (Vertex to = 0; to < backbone.GetNAnchors(); ++to)
    {
        backbone.SearchTo(to, search);
        FindBestPaths(backbone, search, links, best);
        Front toAnchor;
        for (Vertex from = 0; from < backbone.GetNAnchors(); ++from)
        {
            for (const PathSummary& first : access[from].paths)
            {
                if (best[from].links != 0)
                {
                    toAnchor.Add(first.Then(best[from]));
                }
            }
        }
        for (const PathSummary& path : toAnchor.paths)
        {
            for (const PathSummary& last : access[to].paths)
            {
                all.Add(path.Then(last));
            }
        }
    }
    return all.paths;
}

} // namespace ns3::rdma
