// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-direct-networks.h"

#include "rdma-hosted-switches.h"

namespace ns3::rdma
{

Topology
MakeCubeTopology(const Cube& cube, const LinkProperties& link)
{
    // The limits on a Cube keep its links within those of a Topology.
    const uint32_t routers = cube.GetNRouters();
    Topology topology = MakeHostedSwitches({double(routers), 1}, link);
    for (uint32_t dimension = 0; dimension < cube.GetNDimensions(); ++dimension)
    {
        const Cube::Direction up = Cube::Up(dimension);
        for (uint32_t router = 0; router < routers; ++router)
        {
            if (cube.GetDirections(router) >> up & 1)
            {
                topology.AddLink(routers + router,
                                 routers + cube.GetNeighbour(router, up),
                                 link,
                                 cube.GetWiring() == Cube::Wiring::DIRECTED_TORUS);
            }
        }
    }
    topology.SetShape(std::make_shared<Cube>(cube));
    return topology;
}

Topology
MakeFatCubeTopology(const FatCube& cube, const LinkProperties& link)
{
    Topology topology = MakeHostedSwitches({double(cube.GetNRouters()),
                                            double(cube.GetProcessorsPerRouter()),
                                            double(cube.GetNCubeLinks()),
                                            0,
                                            double(cube.GetPorts())},
                                           link);
    const NodeId first = cube.GetNProcessors();
    for (uint32_t dimension = 0; dimension < cube.GetDimensions(); ++dimension)
    {
        for (uint32_t router = 0; router < cube.GetNRouters(); ++router)
        {
            const uint32_t peer = FatCube::GetNeighbour(router, dimension);
            for (uint32_t copy = 0; router < peer && copy < cube.GetLinksPerEdge(); ++copy)
            {
                topology.AddLink(first + router, first + peer, link);
            }
        }
    }
    topology.SetShape(std::make_shared<FatCube>(cube));
    return topology;
}

Topology
MakeBinomialTopology(const BinomialGraph& graph, const LinkProperties& link)
{
    const uint32_t n = graph.GetNNodes();
    Topology topology = MakeHostedSwitches({double(n), 1, 0.5 * n * graph.GetDegree()}, link);
    for (uint32_t offset : graph.GetOffsets())
    {
        // The offsets past half way name the same links from their other ends.
        const uint32_t count = 2 * offset < n ? n : 2 * offset == n ? offset : 0;
        for (uint32_t router = 0; router < count; ++router)
        {
            topology.AddLink(n + router, n + graph.GetNeighbour(router, offset), link);
        }
    }
    topology.SetShape(std::make_shared<BinomialGraph>(graph));
    return topology;
}

} // namespace ns3::rdma
