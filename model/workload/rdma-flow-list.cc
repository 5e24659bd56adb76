// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-list.h"

#include <algorithm>

namespace ns3::rdma
{

FlowList::FlowList(std::deque<Flow> flows)
    : m_flows(std::move(flows))
{
    const auto startsBefore = [](const Flow& a, const Flow& b) { return a.start < b.start; };
    if (!std::is_sorted(m_flows.begin(), m_flows.end(), startsBefore))
    {
        std::stable_sort(m_flows.begin(), m_flows.end(), startsBefore);
    }
    for (const Flow& flow : m_flows)
    {
        m_priorities |= 1 << flow.priority;
        m_totalBytes += flow.bytes;
    }
}

std::optional<Flow>
FlowList::Next()
{
    if (m_flows.empty())
    {
        return std::nullopt;
    }
    const Flow flow = m_flows.front();
    m_flows.pop_front();
    return flow;
}

uint8_t
FlowList::GetPriorities() const
{
    return m_priorities;
}

double
FlowList::GetTotalBytes() const
{
    return m_totalBytes;
}

} // namespace ns3::rdma
