// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-network.h"

#include "ns3/rdma-error.h"

#include <algorithm>

namespace ns3::rdma
{

ScheduleNetwork::ScheduleNetwork(const FatCube& cube)
    : m_cube(cube),
      m_routers(cube.GetNRouters()),
      m_ports(cube.GetPorts())
{
    for (uint32_t dimension = 0; dimension < cube.GetDimensions(); ++dimension)
    {
        m_offsets.push_back(FatCube::GetNeighbour(0, dimension));
    }
}

ScheduleNetwork::ScheduleNetwork(const BinomialGraph& graph)
    : m_routers(graph.GetNNodes()),
      m_ports(1),
      m_offsets(graph.GetOffsets())
{
}

ScheduleNetwork
ScheduleNetwork::WithPorts(uint32_t ports) const
{
    if (m_cube)
    {
        return ScheduleNetwork(m_cube->WithPorts(ports));
    }
    if (ports == 0)
    {
        throw InputError("a node needs at least 1 port");
    }
    ScheduleNetwork network = *this;
    network.m_ports = ports;
    return network;
}

std::optional<uint32_t>
ScheduleNetwork::FindEdge(uint32_t from, uint32_t to) const
{
    const uint32_t offset = m_cube ? from ^ to : (to + m_routers - from) % m_routers;
    const auto found = std::find(m_offsets.begin(), m_offsets.end(), offset);
    if (found == m_offsets.end())
    {
        return std::nullopt;
    }
    return found - m_offsets.begin();
}

} // namespace ns3::rdma
