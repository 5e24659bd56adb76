// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOPOLOGY_LAYOUT_H
#define RDMA_TOPOLOGY_LAYOUT_H

#include "ns3/rdma-cube.h"

#include <optional>

namespace ns3::rdma
{

/**
 * Where a topology's nodes lie, for scripts. Everything goes by NodeId, which Fabric::GetNode and
 * Fabric::GetNic also take. A method throws InputError for a node that does not exist.
 */
class TopologyLayout
{
  public:
    /// @param topology must outlive it
    explicit TopologyLayout(const Topology& topology);
    explicit TopologyLayout(Topology&&) = delete;

    const std::vector<NodeId>& GetHosts() const
    {
        return m_topology.GetHosts();
    }

    /// @return the switches, or the hosts if there is no switch, ascending
    const std::vector<NodeId>& GetRouters() const
    {
        return m_routers;
    }

    /// @return @p node if it is a router, and otherwise the first router that it is joined to
    NodeId GetRouterOf(NodeId node) const;

    /// @return the hosts that are joined to @p router, or itself if it is a host, ascending
    std::vector<NodeId> GetHostsOf(NodeId router) const;

    /// @return the routers that a link leads to from the router of @p node, ascending
    std::vector<NodeId> GetNeighbours(NodeId node) const;

    /**
     * @return where the router of @p node lies: a digit for each dimension of a cube or fat cube,
     *         dimension 0 first, and otherwise just its place among the routers
     */
    std::vector<uint32_t> GetCoordinates(NodeId node) const;

    /// @return the router whose GetCoordinates these are
    NodeId GetRouterAt(const std::vector<uint32_t>& coordinates) const;

  private:
    const std::vector<Adjacency>& GetPorts(NodeId node) const;
    /// @return the hosts, or else the routers, that links lead to from @p node, once each
    std::vector<NodeId> GetPeers(NodeId node, bool routers) const;

    const Topology& m_topology;
    std::vector<NodeId> m_routers;
    std::optional<Cube> m_cube;
};

} // namespace ns3::rdma

#endif // RDMA_TOPOLOGY_LAYOUT_H
