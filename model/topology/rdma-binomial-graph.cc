// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-binomial-graph.h"

#include "rdma-breadth-first-search.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <algorithm>
#include <set>
#include <string>

namespace ns3::rdma
{

BinomialGraph::BinomialGraph(uint32_t n)
{
    if (n < 2 || n > MAX_NODES)
    {
        throw InputError("a binomial graph has from 2 to " + std::to_string(MAX_NODES) +
                         " nodes, not " + std::to_string(n));
    }
    std::set<uint32_t> offsets;
    for (uint32_t power = 1; power < n; power *= 2)
    {
        offsets.insert({power, n - power});
    }
    m_offsets.assign(offsets.begin(), offsets.end());
    if (uint64_t{n} * GetDegree() / 2 > MAX_LINKS)
    {
        throw InputError("the binomial graph of " + std::to_string(n) + " nodes has more than " +
                         std::to_string(MAX_LINKS) + " links: lower n");
    }
    m_distances.resize(n);
    BreadthFirstSearch search;
    search.Run(n, 0, [this](uint32_t node, auto reach) {
        for (uint32_t offset : m_offsets)
        {
            reach(GetNeighbour(node, offset));
        }
    });
    std::copy(search.distance.begin(), search.distance.end(), m_distances.begin());
}

std::vector<uint32_t>
BinomialGraph::GetNeighbours(uint32_t node) const
{
    std::vector<uint32_t> neighbours = m_offsets;
    for (uint32_t& entry : neighbours)
    {
        entry = GetNeighbour(node, entry);
    }
    return neighbours;
}

} // namespace ns3::rdma
