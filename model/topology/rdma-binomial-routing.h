// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_BINOMIAL_ROUTING_H
#define RDMA_BINOMIAL_ROUTING_H

#include "rdma-binomial-graph.h"
#include "rdma-detour-routing.h"
#include "rdma-neighbour-hops.h"

namespace ns3::rdma
{

/**
 * Minimal routing on a binomial graph, which takes its jumps in ascending order of their powers.
 *
 * Two equal jumps could be one of the next power, so a shortest path repeats only the highest.
 * That jump alone can close a cycle of waits, and where it repeats, a dateline breaks the cycle.
 */
class BinomialRouting final : public FixedRouting
{
  public:
    /// @param graph the shape of @p topology
    BinomialRouting(const Topology& topology, const BinomialGraph& graph);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    struct Step
    {
        uint32_t direction; ///< Index into BinomialGraph::GetOffsets.
        int32_t repeats;    ///< How far the later copies of this jump go, the short way round.
    };

    static std::vector<Step> PlanSteps(const BinomialGraph& graph);
    uint8_t CountLanes() const;

    const BinomialGraph& m_graph;
    std::vector<Step> m_steps; ///< By the offset of the destination.
    uint8_t m_lanes;
    NeighbourHops m_hops;
};

} // namespace ns3::rdma

#endif // RDMA_BINOMIAL_ROUTING_H
