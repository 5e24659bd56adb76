// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-rounds.h"

#include <tuple>

namespace ns3::rdma
{

FlowRounds::FlowRounds(const Flow& first,
                       uint64_t pairs,
                       Pairing pairing,
                       uint64_t rounds,
                       Picoseconds interval)
    : m_first(first),
      m_pairs(pairs),
      m_pairing(std::move(pairing)),
      m_rounds(rounds),
      m_interval(interval)
{
}

std::optional<Flow>
FlowRounds::Next()
{
    while (m_next < m_pairs * m_rounds)
    {
        Flow flow = m_first;
        flow.start += static_cast<Picoseconds>(m_next / m_pairs) * m_interval;
        std::tie(flow.source, flow.destination) = m_pairing(m_next++ % m_pairs);
        if (flow.source != flow.destination)
        {
            return flow;
        }
    }
    return std::nullopt;
}

uint8_t
FlowRounds::GetPriorities() const
{
    return 1 << m_first.priority;
}

double
FlowRounds::GetTotalBytes() const
{
    return static_cast<double>(m_first.bytes) * m_pairs * m_rounds;
}

} // namespace ns3::rdma
