// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dependency-graph.h"

#include <algorithm>

namespace ns3::rdma
{

DependencyGraph::DependencyGraph(const Topology& topology, uint8_t lanes)
{
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        m_firstOfNode.push_back(m_channels.size());
        m_firstPort.push_back(m_firstOfPort.size());
        const auto& ports = topology.GetPorts(node);
        for (PortId port = 0; port < ports.size(); ++port)
        {
            const bool kept = topology.Forwards(node) && topology.Forwards(ports[port].peer);
            m_firstOfPort.push_back(kept ? m_channels.size() : NO_CHANNEL);
            for (uint8_t lane = 0; kept && lane < lanes; ++lane)
            {
                m_channels.push_back({node, port, ports[port].peer, ports[port].peerPort, lane});
            }
        }
    }
    m_firstOfNode.push_back(m_channels.size());
    m_rows.push_back(0);
    for (const LaneChannel& channel : m_channels)
    {
        m_rows.push_back(m_rows.back() + GetNWords(channel.to));
    }
    m_words.resize(m_rows.back());
}

template <typename Visit>
void
DependencyGraph::ForEachAwaited(Channel channel, Visit visit) const
{
    Channel first = m_firstOfNode[m_channels[channel].to];
    for (size_t word = m_rows[channel]; word < m_rows[channel + 1]; ++word, first += WORD_BITS)
    {
        for (uint64_t bits = m_words[word]; bits != 0; bits &= bits - 1)
        {
            visit(first + __builtin_ctzll(bits));
        }
    }
}

std::optional<DependencyCycle>
DependencyGraph::FindCycle() const
{
    // Depth first on the rows of bits, which are far smaller than a Boost graph of the same waits.
    enum Progress : uint8_t
    {
        NEW,
        ON_PATH,
        DONE,
    };

    std::vector<Progress> progress(m_channels.size(), NEW);
    std::vector<Channel> stack;
    Channel onCycle = NO_CHANNEL;
    for (Channel start = 0; start < m_channels.size(); ++start)
    {
        for (stack.push_back(start); !stack.empty();)
        {
            const Channel channel = stack.back();
            if (progress[channel] != NEW)
            {
                progress[channel] = DONE;
                stack.pop_back();
                continue;
            }
            progress[channel] = ON_PATH;
            ForEachAwaited(channel, [&](Channel next) {
                if (progress[next] == NEW)
                {
                    stack.push_back(next);
                }
                onCycle = progress[next] == ON_PATH ? next : onCycle;
            });
            if (onCycle != NO_CHANNEL)
            {
                return GetShortestCycle(onCycle);
            }
        }
    }
    return std::nullopt;
}

DependencyCycle
DependencyGraph::GetShortestCycle(Channel through) const
{
    std::vector<Channel> previous(m_channels.size(), NO_CHANNEL);
    std::vector<Channel> queue{through};
    for (size_t head = 0; previous[through] == NO_CHANNEL; ++head)
    {
        ForEachAwaited(queue[head], [&](Channel next) {
            if (previous[next] == NO_CHANNEL)
            {
                previous[next] = queue[head];
                queue.push_back(next);
            }
        });
    }
    DependencyCycle cycle;
    Channel channel = through;
    do
    {
        channel = previous[channel];
        cycle.channels.push_back(m_channels[channel]);
    } while (channel != through);
    std::reverse(cycle.channels.begin(), cycle.channels.end());
    return cycle;
}

} // namespace ns3::rdma
