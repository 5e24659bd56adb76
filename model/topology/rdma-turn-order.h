// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TURN_ORDER_H
#define RDMA_TURN_ORDER_H

#include "rdma-backbone.h"

#include <array>

namespace ns3::rdma
{

/**
 * An order of the channels of any graph, which routes can climb without ever closing a cycle.
 *
 * The vertices of each strongly connected component are ranked by their distance from a root. On
 * one lane a frame goes up (towards the root) and then down. To go up again it takes the next
 * lane. Even lanes rank by the distance to the root and odd lanes by the distance from it, so that
 * two lanes join all of a directed graph, and one all of an undirected one.
 */
class TurnOrder
{
  public:
    /// Twice a frame's lane, plus 1 if its last hop went down. A lower one can do all a higher can.
    using Phase = uint32_t;

    /// Bit 0 is set if an arc goes down on even lanes, and bit 1 if it does on odd lanes.
    using Slope = uint8_t;
    /// The slope of an arc between components. No cycle holds it, so frames begin afresh.
    static constexpr Slope CROSSING = 4;

    explicit TurnOrder(const Backbone& backbone);

    /// @return how many lanes join whatever is connected, after any failures
    static uint8_t GetLeastLanes(const Topology& topology);

    /// @return the phase after an arc of @p slope is taken in @p phase
    static Phase Advance(Phase phase, Slope slope)
    {
        if (slope == CROSSING)
        {
            return 0;
        }
        const auto goesDown = [slope](uint32_t lane) { return slope >> (lane & 1) & 1U; };
        const uint32_t lane = (phase >> 1) + (phase & 1 & ~goesDown(phase >> 1));
        return 2 * lane + goesDown(lane);
    }

    Slope GetSlope(Backbone::Vertex from, Backbone::Vertex to) const
    {
        if (m_components[from] != m_components[to])
        {
            return CROSSING;
        }
        return (m_ranks[0][to] > m_ranks[0][from]) | (m_ranks[1][to] > m_ranks[1][from]) << 1;
    }

    /// Follow a change of links. The order stays if it still serves, as frames in flight obey it.
    void Update(const Backbone& backbone);

    /// @return how many lanes allow every shortest path between anchors
    uint32_t CountLanesForAllPaths(const Backbone& backbone) const;

  private:
    /// Find the distances to @p root for even lanes, or from it for odd ones, within its component.
    void SearchComponent(const Backbone& backbone,
                         Backbone::Vertex root,
                         size_t parity,
                         BreadthFirstSearch& search) const;
    /// Rank the vertices that @p search reached.
    void Rank(const BreadthFirstSearch& search, size_t parity);
    bool ReachesRoots(const Backbone& backbone) const;

    std::vector<uint32_t> m_components;
    std::array<std::vector<uint32_t>, 2> m_ranks; ///< For even and odd lanes. A root's is 0.
};

} // namespace ns3::rdma

#endif // RDMA_TURN_ORDER_H
