// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SEND_QUEUE_H
#define RDMA_SEND_QUEUE_H

#include "rdma-connection.h"

namespace ns3::rdma
{

/**
 * The connections that have something to send on one port, by priority and by the time from which
 * they may. Serving the one that has been able to for longest is round robin among the unpaced.
 */
class SendQueue
{
  public:
    /// Have @p connection send from @p time on. One that is already due keeps its turn.
    void Set(Connection& connection, Picoseconds time, Picoseconds now)
    {
        TimeHeap<Connection>& heap = m_heaps[connection.priority];
        time = std::max(time, now);
        if (!connection.IsQueued() || std::max(heap.GetTime(&connection), now) != time)
        {
            heap.Set(&connection, time);
            m_used |= 1 << connection.priority;
        }
    }

    void Remove(Connection& connection)
    {
        m_heaps[connection.priority].Erase(&connection);
    }

    /// @return the priorities, one bit each, that are not @p paused and have a connection due
    uint32_t GetReady(Picoseconds now, uint32_t paused) const
    {
        uint32_t ready = 0;
        for (uint32_t rest = m_used & ~paused; rest; rest &= rest - 1)
        {
            const int priority = __builtin_ctz(rest);
            ready |= static_cast<uint32_t>(m_heaps[priority].GetEarliest() <= now) << priority;
        }
        return ready;
    }

    /// @return when the first connection of a priority that is not @p paused is due
    Picoseconds GetEarliest(uint32_t paused) const
    {
        Picoseconds earliest = NEVER;
        for (uint32_t rest = m_used & ~paused; rest; rest &= rest - 1)
        {
            earliest = std::min(earliest, m_heaps[__builtin_ctz(rest)].GetEarliest());
        }
        return earliest;
    }

    /// @see TimeHeap::PeekDue
    void PeekDue(Picoseconds limit,
                 uint32_t paused,
                 size_t count,
                 std::vector<const Connection*>& due) const
    {
        for (uint32_t rest = m_used & ~paused; rest; rest &= rest - 1)
        {
            m_heaps[__builtin_ctz(rest)].PeekDue(limit, count, due);
        }
    }

    /// Bring into the cache what sending on @p priorities, one bit each, needs.
    void Prefetch(uint32_t priorities) const
    {
        PrefetchBytes(this, 1);
        for (; priorities; priorities &= priorities - 1)
        {
            PrefetchBytes(&m_heaps[__builtin_ctz(priorities)], 2 * CACHE_LINE);
        }
    }

    Connection& GetFirst(uint8_t priority) const
    {
        return *m_heaps[priority].GetFirst();
    }

  private:
    uint32_t m_used{0}; ///< The priorities that have ever had a connection.
    std::array<TimeHeap<Connection>, PRIORITIES> m_heaps;
};

} // namespace ns3::rdma

#endif // RDMA_SEND_QUEUE_H
