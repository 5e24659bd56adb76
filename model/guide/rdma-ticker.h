// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TICKER_H
#define RDMA_TICKER_H

#include "ns3/event-id.h"
#include "ns3/rdma-timekeeper.h"

namespace ns3::rdma
{

/**
 * Calls an action at the end of each period in which a fabric had work, with all its nodes standing
 * at that time. It does not keep an idle simulation going.
 */
class Ticker
{
  public:
    /// @param action takes the time, and returns whether it needs the next tick even if idle
    Ticker(Timekeeper& timekeeper, Picoseconds period, std::function<bool(Picoseconds)> action);
    ~Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

  private:
    /// Have a tick end the period that holds @p time.
    void Cover(Picoseconds time);
    void Tick();

    Timekeeper& m_timekeeper;
    Picoseconds m_period;
    std::function<bool(Picoseconds)> m_action;
    Picoseconds m_last;
    Picoseconds m_next{NEVER};
    EventId m_event;
    std::shared_ptr<bool> m_alive{std::make_shared<bool>(true)}; ///< A listener cannot be removed.
};

} // namespace ns3::rdma

#endif // RDMA_TICKER_H
