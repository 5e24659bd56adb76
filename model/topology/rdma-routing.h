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

    const Hop* begin() const
    {
        return first;
    }

    const Hop* end() const
    {
        return first + count;
    }
};

/// What a routing may know of a frame.
struct RouteQuery
{
    NodeId at; ///< Never the destination.
    NodeId source;
    NodeId destination; ///< A host.
    uint32_t entropy; ///< A hash that is the same for all frames of one direction of a connection.
    uint8_t lane;     ///< The lane that the frame came on, and 0 at the source.
    uint8_t state;    ///< Hop::state of the hop that it came by, and 0 at the source.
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

    /// Route around failures from now on. @param linkUp for each link, whether it can be used
    virtual void Reroute(const std::vector<bool>& linkUp) = 0;

    /// @return how many lanes it uses, at most 6. Each takes a PFC priority.
    virtual uint8_t GetNLanes() const
    {
        return 1;
    }
};

} // namespace ns3::rdma

#endif // RDMA_ROUTING_H
