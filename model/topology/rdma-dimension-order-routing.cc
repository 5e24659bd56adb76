// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dimension-order-routing.h"

#include "rdma-fat-cube.h"

namespace ns3::rdma
{

std::optional<Cube>
DimensionOrderRouting::FindCube(const Topology& topology)
{
    if (const auto* cube = topology.GetShape<Cube>())
    {
        return *cube;
    }
    if (const auto* fat = topology.GetShape<FatCube>(); fat && fat->GetDimensions() > 0)
    {
        return Cube(Cube::EqualRadices(2, fat->GetDimensions()), Cube::Wiring::MESH);
    }
    return std::nullopt;
}

DimensionOrderRouting::DimensionOrderRouting(const Topology& topology, Cube cube)
    : m_cube(std::move(cube)),
      m_hops(topology,
             m_cube.GetNRouters(),
             2 * m_cube.GetNDimensions(),
             m_cube.GetNDatelineLanes(),
             [this](uint32_t router, uint32_t direction) -> std::optional<uint32_t> {
                 if (m_cube.GetDirections(router) >> direction & 1)
                 {
                     return m_cube.GetNeighbour(router, direction);
                 }
                 return std::nullopt;
             })
{
}

Hops
DimensionOrderRouting::GetHops(const RouteQuery& query, std::vector<Hop>& /* scratch */) const
{
    return m_hops.Route(query, [this](uint32_t at, uint32_t to) {
        return m_cube.GetDimensionOrderStep(at, to);
    });
}

uint8_t
DimensionOrderRouting::GetNLanes() const
{
    return m_cube.GetNDatelineLanes();
}

RoutingTraits
DimensionOrderRouting::GetTraits() const
{
    return {/* minimal */ true, /* deadlockFree */ true, /* byAnchor */ true};
}

} // namespace ns3::rdma
