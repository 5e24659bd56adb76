// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_STUB_HOPS_H
#define RDMA_STUB_HOPS_H

#include "rdma-backbone.h"
#include "rdma-hop-pool.h"

namespace ns3::rdma
{

/**
 * The first and last hops of a route, which leave a routing only the Backbone to cross.
 * They are on lane 0: a stub's links cannot be part of a cycle.
 */
class StubHops
{
  public:
    StubHops() = default;
    /// @param linkUp for each link, whether it can be used; empty if all can
    StubHops(const Topology& topology,
             const Backbone& backbone,
             const std::vector<bool>& linkUp = {});

    /// @return the vertex that Route would cross from at @p node
    Backbone::Vertex GetVertex(NodeId node) const
    {
        return m_sources[node].vertex;
    }

    /// Keep the table of destinations in the cache, reading about @p mostBytes for node @p at.
    void Prefetch(NodeId at, size_t mostBytes) const;

    /// @param cross gives the Hops from a vertex towards an anchor other than itself
    template <typename Cross>
    Hops Route(const RouteQuery& query, Cross cross) const
    {
        const End at = m_sources[query.at];
        const End to = m_destinations[query.destination];
        if (to.hops == HopPool::NONE)
        {
            return {};
        }
        if (at.vertex == to.vertex)
        {
            return m_pool.Get(at.hops == NOT_A_STUB ? to.hops : at.hops);
        }
        const Hops onward = cross(at.vertex, to.vertex);
        return at.hops == NOT_A_STUB || onward.count == 0 ? onward : m_pool.Get(at.hops);
    }

  private:
    static constexpr HopPool::Id NOT_A_STUB = std::numeric_limits<HopPool::Id>::max();

    struct End
    {
        Backbone::Vertex vertex;
        HopPool::Id hops; ///< Between a stub and its anchor.
    };

    std::vector<End> m_sources;
    std::vector<End> m_destinations;
    HopPool m_pool;
};

} // namespace ns3::rdma

#endif // RDMA_STUB_HOPS_H
