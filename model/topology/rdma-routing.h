// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ROUTING_H
#define RDMA_ROUTING_H

#include "rdma-topology.h"

namespace ns3::rdma
{

/// One way out of a node.
struct Hop
{
    PortId port;
    uint8_t lane;  ///< The virtual lane to use on that link, below Routing::GetNLanes.
    uint8_t state; ///< The routing's own note, handed back to it at the next node.
};

/// A view of equally good hops. It stays valid until the next call with the same scratch space.
struct Hops
{
    const Hop* first{nullptr};
    uint32_t count{0};

    static Hops Of(const std::vector<Hop>& hops)
    {
        return {hops.data(), static_cast<uint32_t>(hops.size())};
    }

    const Hop* begin() const
    {
        return first;
    }

    const Hop* end() const
    {
        return first + count;
    }
};

/// @return a copy of @p hops, @p lanes lanes higher. It fills @p scratch, where they may lie.
Hops RaiseLanes(Hops hops, uint8_t lanes, std::vector<Hop>& scratch);

/// What a routing may know of a frame.
struct RouteQuery
{
    NodeId at; ///< Never the destination.
    NodeId source;
    NodeId destination; ///< A host.
    uint32_t entropy; ///< A hash that is the same for all frames of one direction of a connection.
    uint8_t lane;     ///< The lane that the frame came on, and 0 at the source.
    uint8_t state;    ///< Hop::state of the hop that it came by, and 0 at the source.

    /// @return the same query with another lane and state, to pass to an inner routing
    RouteQuery On(uint8_t otherLane, uint8_t otherState) const
    {
        return {at, source, destination, entropy, otherLane, otherState};
    }
};

/// Lanes are PFC priorities, of which one is left for control and one for lossy traffic.
constexpr uint8_t MAX_LANES = PRIORITIES - 2;

/// What a routing promises. The defaults promise nothing.
struct RoutingTraits
{
    bool minimal{false};      ///< While every link is up, each route has the fewest links.
    bool deadlockFree{false}; ///< By construction, so FindDependencyCycle need not search.
    /// It ignores source and entropy, and treats alike all the hosts that hang on one switch.
    bool byAnchor{false};
};

/**
 * A routing function: which hops a frame may take. The switch picks one of them.
 *
 * Const methods run for every frame at every node, and may run on several threads at once.
 * The topology outlives the routing.
 */
class Routing
{
  public:
    virtual ~Routing() = default;

    /**
     * @param query the frame
     * @param scratch the caller's space, for a routing that computes its answer
     * @return the hops allowed, or none if the destination cannot be reached
     */
    virtual Hops GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const = 0;

    /**
     * The way out for a frame that was given hops on an adaptive lane. The switch must move a
     * frame that waits behind a paused adaptive lane to one of these, or it can deadlock.
     *
     * @return the escape hops for the query that GetHops had, never on an adaptive lane
     */
    virtual Hops GetEscapeHops(const RouteQuery& /* query */, std::vector<Hop>& /* scratch */) const
    {
        return {};
    }

    /// Bring into the cache the table that GetHops reads at @p at, if it has at most @p mostBytes.
    virtual void Prefetch(NodeId /* at */, size_t /* mostBytes */) const
    {
    }

    /// @return whether a frame that waits for @p lane must be able to take its escape hop
    virtual bool IsAdaptiveLane(uint8_t /* lane */) const
    {
        return false;
    }

    /// Route around failures from now on. @param linkUp for each link, whether it can be used
    virtual void Reroute(const std::vector<bool>& linkUp) = 0;

    /// @throw InputError if Reroute would be refused, so that a run need not get that far
    virtual void CheckReroutable() const
    {
    }

    /// @return how many lanes it uses, at most MAX_LANES. Reroute does not change it.
    virtual uint8_t GetNLanes() const
    {
        return 1;
    }

    virtual RoutingTraits GetTraits() const
    {
        return {};
    }
};

} // namespace ns3::rdma

#endif // RDMA_ROUTING_H
