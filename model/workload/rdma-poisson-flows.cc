// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-poisson-flows.h"

#include "rdma-uniform-stream.h"

#include <algorithm>
#include <cmath>

namespace ns3::rdma
{

PoissonFlows::PoissonFlows(const Topology& topology,
                           SizeDistribution sizes,
                           const Settings& settings,
                           int64_t stream)
    : m_sizes(std::move(sizes)),
      m_settings(settings),
      m_random(CreateUniformOnStream(stream)),
      m_hosts(topology.GetHosts())
{
    double rate = 0;
    for (const NodeId host : m_hosts)
    {
        for (const Adjacency& port : topology.GetPorts(host))
        {
            rate += port.outgoing ? topology.GetLinks()[port.link].rate : 0;
        }
        m_cumulativeRates.push_back(rate);
    }
    m_meanGap = m_sizes.GetMean() * ByteTime(rate * settings.load);
}

std::optional<Flow>
PoissonFlows::Next()
{
    // The hosts' processes add up to one, whose arrivals are dealt out by link rate.
    const double gap = m_fraction - m_meanGap * std::log(m_random->GetValue(0, 1));
    if (!(gap < m_settings.duration - m_elapsed))
    {
        m_elapsed = m_settings.duration;
        return std::nullopt;
    }
    m_elapsed += static_cast<Picoseconds>(gap);
    m_fraction = gap - std::floor(gap);

    const size_t source = std::upper_bound(m_cumulativeRates.begin(),
                                           m_cumulativeRates.end() - 1,
                                           m_random->GetValue(0, m_cumulativeRates.back())) -
                          m_cumulativeRates.begin();
    const size_t ahead = m_random->GetInteger(1, m_hosts.size() - 1);
    return Flow{m_hosts[source],
                m_hosts[(source + ahead) % m_hosts.size()],
                m_sizes.GetQuantile(m_random->GetValue(0, 1)),
                m_settings.start + m_elapsed,
                m_settings.priority};
}

uint8_t
PoissonFlows::GetPriorities() const
{
    return 1 << m_settings.priority;
}

double
PoissonFlows::GetTotalBytes() const
{
    return GetExpectedFlows() * m_sizes.GetMean();
}

double
PoissonFlows::GetExpectedFlows() const
{
    return m_settings.duration / m_meanGap;
}

} // namespace ns3::rdma
