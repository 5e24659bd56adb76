// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ADAPTIVE_FORWARDER_H
#define RDMA_ADAPTIVE_FORWARDER_H

#include "ns3/rdma-station.h"

namespace ns3::rdma
{

/**
 * A switch's part in a routing with adaptive lanes.
 *
 * No frame in transit ever waits behind a paused adaptive lane: an arrival avoids one, and a pause
 * sends those that were already queued to their escape hops. So only the escape lanes can hold
 * buffer for good, and the search for deadlocks needs no knowledge of lanes.
 */
class AdaptiveForwarder
{
  public:
    explicit AdaptiveForwarder(Station& station);

    /// @return the lanes of @p routing that are adaptive, one bit each
    static uint8_t FindAdaptiveLanes(const Routing& routing);

    /**
     * Choose the least loaded of @p hops that can send, or else an escape hop.
     * @param hops the routing's answer for @p frame, which has just arrived; not empty
     * @return null if there is no way on, and otherwise a hop that is valid until the next call
     */
    const Hop* Select(Hops hops, Frame& frame);

    /// Move all that waits for @p priority, which has been paused, if it is an adaptive lane.
    void Evacuate(Port& port, uint8_t priority);

  private:
    bool IsAdaptive(uint8_t lane) const
    {
        return m_adaptiveLanes >> lane & 1;
    }

    /// @return whether the link is up and the hop's lane is open
    bool CanSend(const Hop& hop, const Frame& frame) const;
    /// @return the best of @p hops, which is one that can send if any can, or null if it is empty
    const Hop* FindBest(Hops hops, const Frame& frame);
    const Hop* FindEscape(const Frame& frame);
    uint32_t Hash(uint64_t value) const;

    Station& m_station;
    uint8_t m_adaptiveLanes;
    uint32_t m_draws{0};
    std::vector<Hop> m_scratch;
};

} // namespace ns3::rdma

#endif // RDMA_ADAPTIVE_FORWARDER_H
