// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FAT_CUBE_H
#define RDMA_FAT_CUBE_H

#include "rdma-topology.h"

namespace ns3::rdma
{

/**
 * The geometry of a fat cube: a d-cube of routers, each with m processors, with f full-duplex links
 * on each edge and k links (ports) between a processor and its router. The hypercube is m = f = 1.
 *
 * Processors and routers are each numbered from 0. In a Topology, processor p is node p and router
 * r is node GetNProcessors() + r.
 */
class FatCube : public Shape
{
  public:
    /// @throw InputError for a zero other than d, a lone processor, or too many nodes or links
    FatCube(uint32_t d, uint32_t m, uint32_t f, uint32_t ports = 1);

    uint32_t GetDimensions() const
    {
        return m_dimensions;
    }

    uint32_t GetProcessorsPerRouter() const
    {
        return m_processorsPerRouter;
    }

    uint32_t GetLinksPerEdge() const
    {
        return m_linksPerEdge;
    }

    /// @return k: in one step a processor sends at most k blocks and receives at most k
    uint32_t GetPorts() const
    {
        return m_ports;
    }

    uint32_t GetNRouters() const
    {
        return 1U << m_dimensions;
    }

    uint32_t GetNProcessors() const
    {
        return m_processorsPerRouter << m_dimensions;
    }

    /// @return the processor in place @p slot, from 0 to m - 1, of @p router
    uint32_t GetProcessor(uint32_t router, uint32_t slot) const
    {
        return router * m_processorsPerRouter + slot;
    }

    /// @return the router across @p dimension from @p router
    static uint32_t GetNeighbour(uint32_t router, uint32_t dimension)
    {
        return router ^ (1U << dimension);
    }

    /// @return the fewest edges between two routers
    static uint32_t GetDistance(uint32_t routerA, uint32_t routerB);

    /// @return k of the all-port model, df + m - 1: a port for each link and each local peer
    uint32_t GetAllPortCount() const;

    /// @return the same cube with another number of ports
    FatCube WithPorts(uint32_t ports) const;

    /// @return the ports of one router, mk + df
    uint64_t GetRadix() const;
    /// @return the links between routers, f d 2^(d-1)
    uint64_t GetNCubeLinks() const;
    /// @return the links that join two halves of the cube, f 2^(d-1)
    uint64_t GetBisection() const;
    /// @return the crosspoints of all routers, 2^d radix^2
    uint64_t GetCrossbarCost() const;

  private:
    uint32_t m_dimensions;
    uint32_t m_processorsPerRouter;
    uint32_t m_linksPerEdge;
    uint32_t m_ports;
};

} // namespace ns3::rdma

#endif // RDMA_FAT_CUBE_H
