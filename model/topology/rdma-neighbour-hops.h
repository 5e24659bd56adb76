// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NEIGHBOUR_HOPS_H
#define RDMA_NEIGHBOUR_HOPS_H

#include "rdma-stub-hops.h"

#include <functional>
#include <optional>

namespace ns3::rdma
{

/// For a routing that works from a geometry: the hops of each router in each direction and lane.
class NeighbourHops
{
  public:
    /// @return the router that lies in a direction from a router, if any
    using Neighbour = std::function<std::optional<uint32_t>(uint32_t router, uint32_t direction)>;

    /// @throw InputError if the routers of @p topology are not joined just as @p neighbour says
    NeighbourHops(const Topology& topology,
                  uint32_t routers,
                  uint32_t directions,
                  uint8_t lanes,
                  const Neighbour& neighbour);

    /// @param step gives the direction and lane from one router towards another
    template <typename Step>
    Hops Route(const RouteQuery& query, Step step) const
    {
        return m_stubs.Route(query, [&](uint32_t at, uint32_t to) {
            const auto [direction, lane] = step(at, to);
            return m_pool.Get(m_table[(at * m_directions + direction) * m_lanes + lane]);
        });
    }

  private:
    StubHops m_stubs;
    size_t m_directions;
    size_t m_lanes;
    std::vector<HopPool::Id> m_table;
    HopPool m_pool;
};

} // namespace ns3::rdma

#endif // RDMA_NEIGHBOUR_HOPS_H
