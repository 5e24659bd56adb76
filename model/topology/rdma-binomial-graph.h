// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_BINOMIAL_GRAPH_H
#define RDMA_BINOMIAL_GRAPH_H

#include "rdma-topology.h"

namespace ns3::rdma
{

/**
 * The geometry of the binomial graph of Angskun, Bosilca and Dongarra: node i is joined to
 * i + 2^j and i - 2^j modulo n for every 2^j <= n, without loops or double links.
 *
 * It is a circulant: all that holds of nodes 0 and x holds of i and i + x.
 */
class BinomialGraph : public Shape
{
  public:
    /// @throw InputError for fewer than 2 nodes, or too many nodes or links
    explicit BinomialGraph(uint32_t n);

    uint32_t GetNNodes() const
    {
        return m_distances.size();
    }

    /// @return the neighbours of node 0, ascending
    const std::vector<uint32_t>& GetOffsets() const
    {
        return m_offsets;
    }

    uint32_t GetDegree() const
    {
        return m_offsets.size();
    }

    /// @return the node that lies @p offset, which is below n, after @p node
    uint32_t GetNeighbour(uint32_t node, uint32_t offset) const
    {
        const uint32_t sum = node + offset;
        return sum < GetNNodes() ? sum : sum - GetNNodes();
    }

    /// @return the neighbours of @p node, in the order of GetOffsets
    std::vector<uint32_t> GetNeighbours(uint32_t node) const;

    /// @return how far @p to lies after @p from, from 0 to n - 1
    uint32_t GetOffset(uint32_t from, uint32_t to) const
    {
        return to >= from ? to - from : to + GetNNodes() - from;
    }

    /// @return the fewest links between two nodes
    uint32_t GetDistance(uint32_t from, uint32_t to) const
    {
        return m_distances[GetOffset(from, to)];
    }

  private:
    std::vector<uint32_t> m_offsets;
    std::vector<uint8_t> m_distances; ///< From node 0.
};

} // namespace ns3::rdma

#endif // RDMA_BINOMIAL_GRAPH_H
