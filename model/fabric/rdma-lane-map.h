// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LANE_MAP_H
#define RDMA_LANE_MAP_H

#include "ns3/rdma-frame.h"
#include "ns3/rdma-routing.h"

#include <array>

namespace ns3::rdma
{

/// Which PFC priority carries each lane of each priority that queue pairs use.
class LaneMap
{
  public:
    LaneMap();

    /// @return whether all of @p priorities, one bit each, have been added
    bool Covers(uint8_t priorities) const
    {
        return !(priorities & ~m_added);
    }

    /**
     * Give each new one of @p priorities free priorities for its further lanes.
     * @param foreign the priority of other protocols, which is not free
     * @throw InputError if there are too few
     */
    void Add(uint8_t priorities, uint8_t lanes, uint8_t foreign);

    /// @return @p priorities, one bit each, and those that serve as their further lanes
    uint8_t WithLanes(uint8_t priorities) const;

    /// @return the priorities that serve as any lane, one bit each
    uint8_t GetUsed() const
    {
        return m_used;
    }

    /// @return the priority in which a frame that now has @p priority travels on @p lane
    uint8_t GetPriority(uint8_t priority, uint8_t lane) const
    {
        return m_priorities[priority][lane];
    }

    /// Put @p frame on the lane of @p hop.
    void Assign(Frame& frame, const Hop& hop) const
    {
        frame.priority = GetPriority(frame.priority, hop.lane);
        frame.lane = hop.lane;
        frame.routeState = hop.state;
    }

  private:
    uint8_t m_added{0};
    uint8_t m_used{0};
    std::array<std::array<uint8_t, PRIORITIES>, PRIORITIES + 1>
        m_priorities; ///< The last is of control frames.
};

} // namespace ns3::rdma

#endif // RDMA_LANE_MAP_H
