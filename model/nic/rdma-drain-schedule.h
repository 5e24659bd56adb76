// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DRAIN_SCHEDULE_H
#define RDMA_DRAIN_SCHEDULE_H

#include "ns3/rdma-units.h"

#include <vector>

namespace ns3::rdma
{

/// The rate at which a host takes data from its NIC, as steps in time.
class DrainSchedule
{
  public:
    /// From @p time on, until the next step, drain at @p rate. Before the first there is no limit.
    void Set(Picoseconds time, BitsPerSecond rate);

    /// @return when @p bytes have drained that begin to at @p start, or NEVER
    Picoseconds GetEnd(Picoseconds start, uint32_t bytes) const;

  private:
    struct Step
    {
        Picoseconds time;
        double byteTime; ///< Infinite while stopped.
    };

    /// @return the first step after @p time
    std::vector<Step>::const_iterator FindAfter(Picoseconds time) const;

    std::vector<Step> m_steps{{-1, 0}};
};

} // namespace ns3::rdma

#endif // RDMA_DRAIN_SCHEDULE_H
