// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-neighbour-hops.h"

#include "ns3/rdma-error.h"

namespace ns3::rdma
{

namespace
{

void
CheckUnchanged(bool unchanged)
{
    if (!unchanged)
    {
        throw InputError("the topology's routers or links are no longer those of its shape: "
                         "use the routing 'general', or clear the shape");
    }
}

} // namespace

NeighbourHops::NeighbourHops(const Topology& topology,
                             uint32_t routers,
                             uint32_t directions,
                             uint8_t lanes,
                             const Neighbour& neighbour)
    : m_directions(directions),
      m_lanes(lanes)
{
    const Backbone backbone(topology);
    CheckUnchanged(backbone.GetNVertices() == routers && backbone.GetNAnchors() == routers);
    m_stubs = StubHops(topology, backbone);
    m_table.reserve(routers * m_directions * m_lanes);
    std::vector<Hop> hops;
    for (uint32_t router = 0; router < routers; ++router)
    {
        size_t arcs = 0;
        for (uint32_t direction = 0; direction < directions; ++direction)
        {
            const std::optional<uint32_t> peer = neighbour(router, direction);
            hops.clear();
            for (const Backbone::Arc& arc : backbone.GetOut(router))
            {
                if (arc.peer == peer)
                {
                    hops.push_back({arc.port, 0, 0});
                }
            }
            CheckUnchanged(!peer || !hops.empty());
            arcs += hops.size();
            for (uint8_t lane = 0; lane < lanes; ++lane)
            {
                m_table.push_back(m_pool.Intern(hops));
                RaiseLanes(Hops::Of(hops), 1, hops);
            }
        }
        CheckUnchanged(arcs == backbone.GetOut(router).size());
    }
}

} // namespace ns3::rdma
