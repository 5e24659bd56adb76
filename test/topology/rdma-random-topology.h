// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RANDOM_TOPOLOGY_H
#define RDMA_RANDOM_TOPOLOGY_H

#include "ns3/rdma-topology.h"

#include <random>
#include <utility>

namespace ns3::rdma
{

/// What kind of graph to draw.
struct RandomTopologyKind
{
    bool switches;     ///< Or else the hosts forward.
    bool directed;     ///< Some links run one way.
    bool unequalLinks; ///< In rate and delay.
};

/// @return a small graph with parallel links, and with switches some hosts with several ports
inline Topology
MakeRandomTopology(std::mt19937& random, RandomTopologyKind kind, uint32_t maxRouters = 12)
{
    Topology topology;
    const auto link = [&](NodeId a, NodeId b, bool mayBeDirected) {
        LinkProperties properties;
        if (kind.unequalLinks)
        {
            constexpr BitsPerSecond RATES[] = {7 * GBPS, 25 * GBPS, 100 * GBPS, 400 * GBPS};
            properties = {RATES[random() % 4], Picoseconds(random() % 4) * 300 * NANOSECOND};
        }
        if (a != b)
        {
            topology.AddLink(a, b, properties, mayBeDirected && kind.directed && random() % 2);
        }
    };
    const uint32_t routers = 3 + random() % (maxRouters - 2);
    for (uint32_t router = 0; router < routers; ++router)
    {
        kind.switches ? topology.AddSwitch() : topology.AddHost();
    }
    for (NodeId router = 0; router < routers; ++router)
    {
        link(router, (router + 1) % routers, true);
    }
    for (uint32_t chords = random() % (2 * routers); chords > 0; --chords)
    {
        const NodeId a = random() % routers;
        link(a, random() % routers, true);
    }
    for (uint32_t hosts = kind.switches ? routers + 2 : 0; hosts > 0; --hosts)
    {
        const NodeId host = topology.AddHost();
        for (uint32_t ports = hosts % 4 == 0 ? 2 : 1; ports > 0; --ports)
        {
            link(host, random() % routers, false);
        }
    }
    return topology;
}

/// @return the kinds in turn
inline RandomTopologyKind
GetRandomTopologyKind(uint32_t round)
{
    return {(round & 1) != 0, (round & 2) != 0, (round & 4) != 0};
}

constexpr uint32_t NO_WAY = 1000000;

/// @return the fewest links from each node to @p to, or NO_WAY, by relaxation on the plain graph
inline std::vector<uint32_t>
CountLinksTo(const Topology& topology, NodeId to, const std::vector<bool>& linkUp = {})
{
    std::vector<uint32_t> links(topology.GetNNodes(), NO_WAY);
    links[to] = 0;
    for (bool changed = true; std::exchange(changed, false);)
    {
        for (NodeId node = 0; node < topology.GetNNodes(); ++node)
        {
            for (const Adjacency& port : topology.GetPorts(node))
            {
                if (port.outgoing && (linkUp.empty() || linkUp[port.link]) &&
                    (port.peer == to || topology.Forwards(port.peer)) &&
                    links[port.peer] + 1 < links[node])
                {
                    links[node] = links[port.peer] + 1;
                    changed = true;
                }
            }
        }
    }
    return links;
}

} // namespace ns3::rdma

#endif // RDMA_RANDOM_TOPOLOGY_H
