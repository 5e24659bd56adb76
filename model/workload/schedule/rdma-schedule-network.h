// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_NETWORK_H
#define RDMA_SCHEDULE_NETWORK_H

#include "ns3/rdma-binomial-graph.h"
#include "ns3/rdma-fat-cube.h"

#include <optional>

namespace ns3::rdma
{

/**
 * What a schedule may use: routers that all look alike, each with the same processors and edges.
 * A node of a binomial graph counts as a router with one processor.
 */
class ScheduleNetwork
{
  public:
    explicit ScheduleNetwork(const FatCube& cube);
    /// A network with one port a node.
    explicit ScheduleNetwork(const BinomialGraph& graph);

    /// @return the same network with other ports @throw InputError for none, or too many
    ScheduleNetwork WithPorts(uint32_t ports) const;

    /// @return the ports of the all-port model
    uint32_t GetAllPortCount() const
    {
        return m_cube ? m_cube->GetAllPortCount() : GetDegree();
    }

    /// @return the fat cube, or none for a binomial graph
    const std::optional<FatCube>& GetFatCube() const
    {
        return m_cube;
    }

    uint32_t GetNRouters() const
    {
        return m_routers;
    }

    uint32_t GetProcessorsPerRouter() const
    {
        return m_cube ? m_cube->GetProcessorsPerRouter() : 1;
    }

    uint32_t GetNProcessors() const
    {
        return GetNRouters() * GetProcessorsPerRouter();
    }

    /// @return the most blocks that a processor sends in a step, and the most that it receives
    uint32_t GetPorts() const
    {
        return m_ports;
    }

    /// @return the edges of a router, which are numbered from 0
    uint32_t GetDegree() const
    {
        return m_offsets.size();
    }

    uint32_t GetLinksPerEdge() const
    {
        return m_cube ? m_cube->GetLinksPerEdge() : 1;
    }

    /// @return the most blocks that leave a router in a step, and the most that enter it
    uint32_t GetLinksPerRouter() const
    {
        return GetDegree() * GetLinksPerEdge();
    }

    /// @return where @p router goes under the symmetry that takes router 0 to @p shift
    uint32_t Translate(uint32_t router, uint32_t shift) const
    {
        return m_cube ? router ^ shift : (router + shift) % m_routers;
    }

    uint32_t GetNeighbour(uint32_t router, uint32_t edge) const
    {
        return Translate(router, m_offsets[edge]);
    }

    /// @return the number that the same edge has at its far end
    uint32_t GetReverseEdge(uint32_t edge) const
    {
        return m_cube ? edge : GetDegree() - 1 - edge;
    }

    /// @return the edge of router @p from that leads to router @p to, if they are neighbours
    std::optional<uint32_t> FindEdge(uint32_t from, uint32_t to) const;

  private:
    std::optional<FatCube> m_cube;
    uint32_t m_routers;
    uint32_t m_ports;
    std::vector<uint32_t> m_offsets; ///< The neighbours of router 0, ascending.
};

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_NETWORK_H
