// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FOLLOW_UP_H
#define RDMA_FOLLOW_UP_H

#include "ns3/rdma-units.h"

#include <functional>

namespace ns3::rdma
{

class Station;

/// An action on the whole fabric that stations may ask for while they lag.
class FollowUp
{
  public:
    explicit FollowUp(std::function<void()> action)
        : m_action(std::move(action))
    {
    }

    /// Run the action shortly after the station's time, by the same amount however far it lags.
    void Request(Station& station);

    /// Pass over the requests of the next @p duration.
    void Rest(Picoseconds duration)
    {
        m_busyUntil += duration;
    }

  private:
    std::function<void()> m_action;
    Picoseconds m_busyUntil{-1};
};

} // namespace ns3::rdma

#endif // RDMA_FOLLOW_UP_H
