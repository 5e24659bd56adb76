// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DIMENSION_ORDER_ROUTING_H
#define RDMA_DIMENSION_ORDER_ROUTING_H

#include "rdma-cube.h"
#include "rdma-detour-routing.h"
#include "rdma-neighbour-hops.h"

namespace ns3::rdma
{

/// Cube::GetDimensionOrderStep on a torus, mesh, hypercube or fat cube, over all parallel links.
class DimensionOrderRouting final : public FixedRouting
{
  public:
    /// @return the cube that the routers of @p topology form, if they do
    static std::optional<Cube> FindCube(const Topology& topology);

    /// @param cube what FindCube gave for @p topology
    DimensionOrderRouting(const Topology& topology, Cube cube);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    Cube m_cube;
    NeighbourHops m_hops;
};

} // namespace ns3::rdma

#endif // RDMA_DIMENSION_ORDER_ROUTING_H
