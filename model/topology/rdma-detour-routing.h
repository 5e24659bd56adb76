// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DETOUR_ROUTING_H
#define RDMA_DETOUR_ROUTING_H

#include "rdma-layered-routing.h"

namespace ns3::rdma
{

/**
 * A routing for an intact topology, which knows nothing of failures.
 * A DetourRouting wraps it and takes over where it meets one.
 */
class FixedRouting : public Routing
{
  public:
    /// @throw std::logic_error always
    void Reroute(const std::vector<bool>& linkUp) final;
};

/**
 * Lets any deadlock-free routing survive failures. A frame keeps its usual route until that meets
 * a failed link, and from there takes an up-down path on a spare lane (two if links are directed).
 *
 * No frame returns from a spare lane, so old and new routes together have no cycle of waits.
 */
class DetourRouting final : public Routing
{
  public:
    /// @param usual is never told of failures. @throw InputError if it leaves too few lanes
    DetourRouting(const Topology& topology, std::unique_ptr<const Routing> usual);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    void Reroute(const std::vector<bool>& linkUp) override;
    void CheckReroutable() const override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    Hops GetHopsAfterFailure(const RouteQuery& query, std::vector<Hop>& scratch) const;

    std::unique_ptr<const Routing> m_usual;
    std::unique_ptr<LayeredRouting> m_detours; ///< Null until the first Reroute.
    const Topology& m_topology;
    uint8_t m_usualLanes;
    uint8_t m_lanes;
    std::vector<bool> m_linkUp;
    StubHops m_stubs;
};

} // namespace ns3::rdma

#endif // RDMA_DETOUR_ROUTING_H
