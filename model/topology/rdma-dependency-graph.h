// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DEPENDENCY_GRAPH_H
#define RDMA_DEPENDENCY_GRAPH_H

#include "rdma-backbone.h"
#include "rdma-dependency-check.h"

namespace ns3::rdma
{

/**
 * Which channels wait for which. Only those between two nodes that forward are kept, since no
 * other can be on a cycle. The channels that leave a node are consecutive, so those that one
 * channel waits for are a short row of bits.
 */
class DependencyGraph
{
  public:
    using Channel = uint32_t;
    static constexpr Channel NO_CHANNEL = std::numeric_limits<Channel>::max();

    DependencyGraph(const Topology& topology, uint8_t lanes);

    /// @return the channel that @p hop takes from @p node, or NO_CHANNEL if it is not kept
    Channel GetChannel(NodeId node, const Hop& hop) const
    {
        const Channel first = m_firstOfPort[m_firstPort[node] + hop.port];
        return first == NO_CHANNEL ? first : first + hop.lane;
    }

    /// @return the length of a row of channels that leave @p node
    size_t GetNWords(NodeId node) const
    {
        return (m_firstOfNode[node + 1] - m_firstOfNode[node] + WORD_BITS - 1) / WORD_BITS;
    }

    /// Set in @p row the bit of @p channel, which leaves @p node.
    void Mark(NodeId node, Channel channel, uint64_t* row) const
    {
        const uint32_t bit = channel - m_firstOfNode[node];
        row[bit / WORD_BITS] |= uint64_t{1} << bit % WORD_BITS;
    }

    /// Note that @p channel waits for those in @p row, which leave its far end.
    void AddWaits(Channel channel, const uint64_t* row)
    {
        for (size_t word = m_rows[channel]; word < m_rows[channel + 1]; ++word)
        {
            m_words[word] |= *row++;
        }
    }

    std::optional<DependencyCycle> FindCycle() const;

  private:
    static constexpr uint32_t WORD_BITS = 64;

    template <typename Visit>
    void ForEachAwaited(Channel channel, Visit visit) const;
    DependencyCycle GetShortestCycle(Channel through) const;

    std::vector<LaneChannel> m_channels;
    std::vector<Channel> m_firstOfNode;
    std::vector<uint32_t> m_firstPort; ///< By node, an index into m_firstOfPort.
    std::vector<Channel> m_firstOfPort;
    std::vector<size_t> m_rows; ///< By channel, an index into m_words.
    std::vector<uint64_t> m_words;
};

} // namespace ns3::rdma

#endif // RDMA_DEPENDENCY_GRAPH_H
