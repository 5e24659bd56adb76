// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_BREADTH_FIRST_SEARCH_H
#define RDMA_BREADTH_FIRST_SEARCH_H

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace ns3::rdma
{

/**
 * The fewest hops from one vertex, in a graph that is given only by a function. Boost's search
 * needs a graph type, and cannot stop at the last vertex: it takes five times as long on a fat
 * tree.
 */
struct BreadthFirstSearch
{
    static constexpr uint32_t UNREACHED = std::numeric_limits<uint32_t>::max();

    std::vector<uint32_t> distance; ///< By vertex, or UNREACHED.
    std::vector<uint32_t> order;    ///< The vertices reached, nearest first.

    /**
     * Replace the last result. Only the first run takes time for vertices that it does not reach.
     * @param expand is given a vertex, and a function to call with each one that is a hop further
     */
    template <typename Expand>
    void Run(uint32_t vertices, uint32_t origin, Expand expand)
    {
        for (uint32_t vertex : order)
        {
            distance[vertex] = UNREACHED;
        }
        distance.resize(vertices, UNREACHED);
        distance[origin] = 0;
        order.reserve(vertices);
        order.assign(1, origin);
        for (size_t next = 0; next < order.size() && order.size() < vertices; ++next)
        {
            const uint32_t further = distance[order[next]] + 1;
            expand(order[next], [this, further, known = distance.data()](uint32_t peer) {
                if (known[peer] == UNREACHED)
                {
                    known[peer] = further;
                    order.push_back(peer);
                }
            });
        }
    }
};

} // namespace ns3::rdma

#endif // RDMA_BREADTH_FIRST_SEARCH_H
