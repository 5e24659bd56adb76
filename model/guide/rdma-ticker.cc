// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-ticker.h"

#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

Ticker::Ticker(Timekeeper& timekeeper, Picoseconds period, std::function<bool(Picoseconds)> action)
    : m_timekeeper(timekeeper),
      m_period(ToPicoseconds(ToTime(period))),
      m_action(std::move(action)),
      m_last(timekeeper.GetNow())
{
    timekeeper.AddListener([this, alive = m_alive](Picoseconds earliest) {
        if (*alive)
        {
            Cover(earliest);
        }
    });
    Cover(timekeeper.GetEarliest());
}

Ticker::~Ticker()
{
    *m_alive = false;
    m_event.Cancel();
}

void
Ticker::Cover(Picoseconds time)
{
    if (time == NEVER)
    {
        return;
    }
    const Picoseconds due = (std::max(time, m_last + 1) + m_period - 1) / m_period * m_period;
    if (due < m_next)
    {
        Simulator::Remove(m_event);
        m_next = due;
        m_event = Simulator::Schedule(ToTime(due) - Simulator::Now(), &Ticker::Tick, this);
    }
}

void
Ticker::Tick()
{
    m_timekeeper.CatchUpAll();
    const bool again = m_action(m_next);
    m_last = std::exchange(m_next, NEVER);
    Cover(again ? m_last : m_timekeeper.GetEarliest());
}

} // namespace ns3::rdma
