// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fat-cube.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <bitset>
#include <cmath>
#include <string>

namespace ns3::rdma
{

FatCube::FatCube(uint32_t d, uint32_t m, uint32_t f, uint32_t ports)
    : m_dimensions(d),
      m_processorsPerRouter(m),
      m_linksPerEdge(f),
      m_ports(ports)
{
    auto refuse = [&](const std::string& cause) {
        throw InputError("the fat cube with d=" + std::to_string(d) + ", m=" + std::to_string(m) +
                         ", f=" + std::to_string(f) + " and ports=" + std::to_string(ports) + " " +
                         cause);
    };
    if (m == 0 || f == 0 || ports == 0)
    {
        refuse("cannot be built: m, f and ports must be at least 1");
    }
    if (d == 0 && m == 1)
    {
        refuse("has only one processor: raise d or m");
    }
    // In floating point, since the products may not fit any integer.
    const double routers = std::exp2(d);
    if (routers * (m + 1.0) > MAX_NODES)
    {
        refuse("has more than " + std::to_string(MAX_NODES) + " nodes: lower d or m");
    }
    if (routers * (1.0 * m * ports + 0.5 * d * f) > MAX_LINKS)
    {
        refuse("has more than " + std::to_string(MAX_LINKS) + " links: lower f or ports");
    }
}

uint32_t
FatCube::GetDistance(uint32_t routerA, uint32_t routerB)
{
    return std::bitset<32>(routerA ^ routerB).count();
}

uint32_t
FatCube::GetAllPortCount() const
{
    return m_dimensions * m_linksPerEdge + m_processorsPerRouter - 1;
}

FatCube
FatCube::WithPorts(uint32_t ports) const
{
    return {m_dimensions, m_processorsPerRouter, m_linksPerEdge, ports};
}

uint64_t
FatCube::GetRadix() const
{
    return uint64_t{m_processorsPerRouter} * m_ports + uint64_t{m_dimensions} * m_linksPerEdge;
}

uint64_t
FatCube::GetNCubeLinks() const
{
    return GetBisection() * m_dimensions;
}

uint64_t
FatCube::GetBisection() const
{
    return uint64_t{m_linksPerEdge} * (GetNRouters() / 2);
}

uint64_t
FatCube::GetCrossbarCost() const
{
    return GetNRouters() * GetRadix() * GetRadix();
}

} // namespace ns3::rdma
