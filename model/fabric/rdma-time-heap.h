// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TIME_HEAP_H
#define RDMA_TIME_HEAP_H

#include "rdma-pooled.h"

#include "ns3/rdma-fifo.h"
#include "ns3/rdma-prefetch.h"
#include "ns3/rdma-units.h"

#include <vector>

namespace ns3::rdma
{

struct Port;

/// The base of what a TimeHeap holds. It can be in one heap at a time.
class TimeHeapEntry
{
  public:
    bool IsQueued() const
    {
        return m_position != ABSENT;
    }

  private:
    template <typename T>
    friend class TimeHeap;

    static constexpr uint32_t ABSENT = ~uint32_t{0} >> 1;
    static constexpr uint32_t IN_LINE = ABSENT + 1; ///< Set above a ticket.

    uint32_t m_position{ABSENT};
};

/**
 * Entries by time, first come first served among equals. An entry can be moved or taken out, which
 * Boost's heaps allow only at the price of an allocation each time that one is put in.
 *
 * Where there are many, most come in order of time, as in a round robin. Those wait in a line
 * beside the heap, where they cost a constant time and touch no other entry.
 */
template <typename T>
class TimeHeap
{
  public:
    Picoseconds GetEarliest() const
    {
        return m_earliest;
    }

    T* GetFirst() const
    {
        return m_first;
    }

    /// @return the time of an entry that is queued
    Picoseconds GetTime(const T* entry) const
    {
        return IsInLine(entry) ? m_line[FindInLine(entry)].time : m_heap[entry->m_position].time;
    }

    /// @return whether it holds more than a few entries
    bool IsCrowded() const
    {
        return m_heap.size() >= FEW || !m_line.empty();
    }

    /// Put @p entry in, or move it.
    void Set(T* entry, Picoseconds time)
    {
        const Item item{time, m_order++, entry};
        if (IsCrowded() && JoinLine(item))
        {
            return;
        }
        if (!entry->IsQueued())
        {
            entry->m_position = m_heap.size();
            m_heap.emplace_back();
        }
        Settle(entry->m_position, item);
        FindFirst();
    }

    /// Take @p entry out, if it is in.
    void Erase(T* entry)
    {
        if (entry->IsQueued())
        {
            IsInLine(entry) ? LeaveLine(entry) : LeaveHeap(entry);
            FindFirst();
        }
    }

    /// Bring the top of the heap into the cache.
    void Prefetch() const
    {
        PrefetchBytes(m_heap.data(), 1);
    }

    /// Append to @p due entries with times up to @p limit, among them about the first @p count.
    void PeekDue(Picoseconds limit, size_t count, std::vector<const T*>& due) const
    {
        for (size_t i = 0; i < std::min(count, m_line.size()) && m_line[i].time <= limit; ++i)
        {
            if (m_line[i].entry)
            {
                due.push_back(m_line[i].entry);
            }
        }
        for (size_t i = 0; m_earliest <= limit && i < std::min(count, m_heap.size()); ++i)
        {
            if (m_heap[i].time <= limit)
            {
                due.push_back(m_heap[i].entry);
            }
        }
    }

  private:
    static constexpr size_t FEW = 16;
    static constexpr uint32_t IN_LINE = TimeHeapEntry::IN_LINE;

    struct Item
    {
        Picoseconds time;
        uint64_t order;
        T* entry; ///< Null for a gap in the line.

        bool operator<(const Item& other) const
        {
            return time != other.time ? time < other.time : order < other.order;
        }
    };

    static bool IsInLine(const T* entry)
    {
        return entry->m_position & IN_LINE;
    }

    size_t FindInLine(const T* entry) const
    {
        return (entry->m_position - m_firstTicket) % IN_LINE;
    }

    /// @return false, with the entry out of the line, if @p item belongs in the heap
    bool JoinLine(const Item& item)
    {
        if (IsInLine(item.entry))
        {
            LeaveLine(item.entry);
        }
        if (!m_line.empty() && (item.time < m_line.back().time || 2 * m_gaps > m_line.size()))
        {
            return false;
        }
        if (item.entry->IsQueued())
        {
            LeaveHeap(item.entry);
        }
        item.entry->m_position = IN_LINE | (m_firstTicket + m_line.size());
        m_line.Push(item);
        FindFirst();
        return true;
    }

    void LeaveLine(T* entry)
    {
        m_line[FindInLine(entry)].entry = nullptr;
        entry->m_position = TimeHeapEntry::ABSENT;
        for (++m_gaps; !m_line.empty() && !m_line.front().entry; --m_gaps)
        {
            m_line.Pop();
            ++m_firstTicket;
        }
        for (; !m_line.empty() && !m_line.back().entry; --m_gaps)
        {
            m_line.PopBack();
        }
    }

    void LeaveHeap(T* entry)
    {
        const uint32_t position = std::exchange(entry->m_position, TimeHeapEntry::ABSENT);
        const Item last = m_heap.back();
        m_heap.pop_back();
        if (position < m_heap.size())
        {
            Settle(position, last);
        }
    }

    void Place(size_t position, const Item& item)
    {
        m_heap[position] = item;
        item.entry->m_position = position;
    }

    /// Put @p item where it belongs, starting from the vacant place @p hole.
    void Settle(size_t hole, const Item& item)
    {
        for (; hole > 0 && item < m_heap[(hole - 1) / 2]; hole = (hole - 1) / 2)
        {
            Place(hole, m_heap[(hole - 1) / 2]);
        }
        for (size_t child = 2 * hole + 1; child < m_heap.size(); child = 2 * hole + 1)
        {
            child += child + 1 < m_heap.size() && m_heap[child + 1] < m_heap[child];
            if (item < m_heap[child])
            {
                break;
            }
            Place(hole, m_heap[child]);
            hole = child;
        }
        Place(hole, item);
    }

    void FindFirst()
    {
        static constexpr Item NONE{NEVER, ~uint64_t{0}, nullptr};
        const Item& inHeap = m_heap.empty() ? NONE : m_heap.front();
        const Item& first = m_line.empty() || inHeap < m_line.front() ? inHeap : m_line.front();
        m_earliest = first.time;
        m_first = first.entry;
    }

    Picoseconds m_earliest{NEVER};
    T* m_first{nullptr};
    uint64_t m_order{0};
    std::pmr::vector<Item> m_heap{GetObjectPool()};
    Fifo<Item> m_line; ///< In order, with no gap at either end.
    uint32_t m_firstTicket{0};
    uint32_t m_gaps{0};
};

/// A timer on a node's agenda. See Station::SetAlarm.
class Alarm : public TimeHeapEntry
{
  public:
    virtual ~Alarm() = default;
    virtual void Ring() = 0;

    /// @return the port that Ring will work on, if any, so that it can be prefetched
    virtual const Port* GetPort() const
    {
        return nullptr;
    }
};

} // namespace ns3::rdma

#endif // RDMA_TIME_HEAP_H
