// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-edge-colouring.h"

#include <algorithm>
#include <array>
#include <boost/dynamic_bitset.hpp>

namespace ns3::rdma
{

namespace
{

/// One side of a graph, regrouped into vertices that each take a colour at most once.
class Side
{
  public:
    static constexpr uint32_t NO_EDGE = UINT32_MAX;

    Side(const std::vector<uint32_t>& ends, uint32_t colours)
        : m_colours(colours)
    {
        std::vector<uint32_t> degrees(*std::max_element(ends.begin(), ends.end()) + 1);
        for (uint32_t vertex : ends)
        {
            ++degrees[vertex];
        }
        // Cut a large vertex into groups. Let small ones share a group, which keeps tables dense.
        std::vector<uint32_t> places;
        uint32_t end = 0;
        for (uint32_t degree : degrees)
        {
            if (end % colours != 0 && end % colours + degree > colours)
            {
                end += colours - end % colours;
            }
            places.push_back(end);
            end += degree;
        }
        m_groups.reserve(ends.size());
        for (uint32_t vertex : ends)
        {
            m_groups.push_back(places[vertex]++ / colours);
        }
        m_free.assign(end / colours + 1, ~boost::dynamic_bitset<>(colours));
        m_edges.assign(m_free.size() * colours, NO_EDGE);
    }

    /// @return the colours not yet used at this end of @p edge
    const boost::dynamic_bitset<>& GetFree(uint32_t edge) const
    {
        return m_free[m_groups[edge]];
    }

    /// @return the edge of @p colour at this end of @p edge, or NO_EDGE
    uint32_t Find(uint32_t edge, uint32_t colour) const
    {
        return m_edges[m_groups[edge] * m_colours + colour];
    }

    void Mark(uint32_t edge, uint32_t colour, bool used)
    {
        m_edges[m_groups[edge] * m_colours + colour] = used ? edge : NO_EDGE;
        m_free[m_groups[edge]][colour] = !used;
    }

  private:
    uint32_t m_colours;
    std::vector<uint32_t> m_groups; ///< By edge.
    std::vector<uint32_t> m_edges;  ///< By group and colour.
    std::vector<boost::dynamic_bitset<>> m_free;
};

/// Konig's method: where an edge's ends have no free colour in common, swap two along a path.
class Colouring
{
  public:
    Colouring(Side left, Side right)
        : m_sides{std::move(left), std::move(right)}
    {
    }

    void ColourNextEdge()
    {
        const uint32_t edge = m_colours.size();
        m_common = m_sides[0].GetFree(edge);
        m_common &= m_sides[1].GetFree(edge);
        size_t colour = m_common.find_first();
        if (colour == boost::dynamic_bitset<>::npos)
        {
            colour = m_sides[0].GetFree(edge).find_first();
            SwapAlongPath(edge,
                          {uint32_t(colour), uint32_t(m_sides[1].GetFree(edge).find_first())});
        }
        m_colours.push_back(colour);
        Mark(edge, true);
    }

    std::vector<uint32_t> TakeColours()
    {
        return std::move(m_colours);
    }

  private:
    void Mark(uint32_t edge, bool used)
    {
        for (Side& side : m_sides)
        {
            side.Mark(edge, m_colours[edge], used);
        }
    }

    /// Free the first colour of @p pair at the right end of @p start, where the second is free.
    void SwapAlongPath(uint32_t start, std::array<uint32_t, 2> pair)
    {
        std::vector<uint32_t> path;
        for (uint32_t edge = m_sides[1].Find(start, pair[0]); edge != Side::NO_EDGE;)
        {
            path.push_back(edge);
            Mark(edge, false);
            m_colours[edge] = pair[path.size() % 2];
            edge = m_sides[1 - path.size() % 2].Find(edge, m_colours[edge]);
        }
        for (uint32_t edge : path)
        {
            Mark(edge, true);
        }
    }

    std::array<Side, 2> m_sides;
    std::vector<uint32_t> m_colours;
    boost::dynamic_bitset<> m_common;
};

} // namespace

std::vector<uint32_t>
ColourEdgesEvenly(const std::vector<uint32_t>& left,
                  const std::vector<uint32_t>& right,
                  uint32_t colours)
{
    if (left.empty())
    {
        return {};
    }
    Colouring colouring({left, colours}, {right, colours});
    for (size_t edge = 0; edge < left.size(); ++edge)
    {
        colouring.ColourNextEdge();
    }
    return colouring.TakeColours();
}

} // namespace ns3::rdma
