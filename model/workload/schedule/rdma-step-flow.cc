// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-step-flow.h"

#include <algorithm>

namespace ns3::rdma
{

StepFlow::StepFlow(const ScheduleNetwork& network, std::vector<uint64_t> supply)
    : m_network(network),
      m_supply(std::move(supply)),
      m_sent(network.GetNRouters()),
      m_inflow(size_t{network.GetNRouters()} * network.GetDegree()),
      m_searched(network.GetNRouters()),
      m_onward(network.GetNRouters())
{
}

int32_t&
StepFlow::Inflow(uint32_t router, uint32_t edge)
{
    return m_inflow[router * m_network.GetDegree() + edge];
}

bool
StepFlow::Deliver(uint32_t router)
{
    if (m_searched[router])
    {
        return false;
    }
    // Breadth first and backwards, to the nearest router that can still send.
    const int64_t capacity = m_network.GetLinksPerEdge();
    std::vector<uint32_t> queue{router};
    m_searched[router] = true;
    for (size_t next = 0; next < queue.size(); ++next)
    {
        const uint32_t here = queue[next];
        if (m_sent[here] < m_supply[here])
        {
            Augment(here, router);
            for (uint32_t searched : queue)
            {
                m_searched[searched] = false;
            }
            return true;
        }
        for (uint32_t edge = 0; edge < m_network.GetDegree(); ++edge)
        {
            const uint32_t peer = m_network.GetNeighbour(here, edge);
            if (!m_searched[peer] && Inflow(here, edge) < capacity)
            {
                m_searched[peer] = true;
                m_onward[peer] = m_network.GetReverseEdge(edge);
                queue.push_back(peer);
            }
        }
    }
    return false;
}

void
StepFlow::Augment(uint32_t source, uint32_t router)
{
    ++m_sent[source];
    for (uint32_t here = source; here != router;)
    {
        const uint32_t edge = m_onward[here];
        --Inflow(here, edge);
        here = m_network.GetNeighbour(here, edge);
        ++Inflow(here, m_network.GetReverseEdge(edge));
    }
}

std::vector<uint32_t>
StepFlow::TakePath(uint32_t router)
{
    std::vector<uint32_t> path{router};
    while (m_sent[router] == 0)
    {
        uint32_t edge = 0;
        while (Inflow(router, edge) <= 0)
        {
            ++edge;
        }
        --Inflow(router, edge);
        router = m_network.GetNeighbour(router, edge);
        path.erase(std::find(path.begin(), path.end(), router), path.end()); // Drop a loop.
        path.push_back(router);
    }
    --m_sent[router];
    std::reverse(path.begin(), path.end());
    return path;
}

} // namespace ns3::rdma
