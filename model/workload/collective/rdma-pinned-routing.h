// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PINNED_ROUTING_H
#define RDMA_PINNED_ROUTING_H

#include "rdma-pinned-paths.h"

#include "ns3/rdma-routing.h"

namespace ns3::rdma
{

/**
 * Sends the connections of PinnedPaths along them, and all else by another routing.
 *
 * Pinned data and its ACKs, which retrace the path, each have a lane of their own. While no two
 * pinned transfers cross a link in the same direction at once, neither lane has a cycle of waits.
 * Frames whose path has lost a link move to the other routing's lanes, and never return.
 */
class PinnedRouting final : public Routing
{
  public:
    /// @throw InputError if @p usual is itself pinned, or leaves too few lanes
    PinnedRouting(const Topology& topology,
                  std::unique_ptr<Routing> usual,
                  std::shared_ptr<const PinnedPaths> paths);

    /// @throw InputError unless the constructor would take @p usual
    static void CheckUsual(const Routing& usual);

    Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    Hops GetEscapeHops(const RouteQuery& query, std::vector<Hop>& scratch) const override;
    bool IsAdaptiveLane(uint8_t lane) const override;
    void Reroute(const std::vector<bool>& linkUp) override;
    void CheckReroutable() const override;
    uint8_t GetNLanes() const override;
    RoutingTraits GetTraits() const override;

  private:
    static constexpr uint8_t OWN_LANES = 2;

    /// @return @p query as the usual routing sees it, to which a pinned frame is a new one
    RouteQuery ForUsual(const RouteQuery& query) const;

    const Topology& m_topology;
    std::unique_ptr<Routing> m_usual;
    std::shared_ptr<const PinnedPaths> m_paths;
    std::vector<bool> m_broken; ///< By path.
    uint8_t m_usualLanes;
};

} // namespace ns3::rdma

#endif // RDMA_PINNED_ROUTING_H
