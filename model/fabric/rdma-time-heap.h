// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TIME_HEAP_H
#define RDMA_TIME_HEAP_H

#include "ns3/rdma-units.h"

#include <vector>

namespace ns3::rdma
{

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

    static constexpr uint32_t ABSENT = ~uint32_t{0};
    uint32_t m_position{ABSENT};
};

/**
 * Entries by time, first come first served among equals. An entry can be moved or taken out, which
 * Boost's heaps allow only at the price of an allocation each time that one is put in.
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
        return m_items.front().entry;
    }

    /// @return the time of an entry that is queued
    Picoseconds GetTime(const T* entry) const
    {
        return m_items[entry->m_position].time;
    }

    /// Put @p entry in, or move it.
    void Set(T* entry, Picoseconds time)
    {
        if (!entry->IsQueued())
        {
            entry->m_position = m_items.size();
            m_items.emplace_back();
        }
        Settle(entry->m_position, {time, m_order++, entry});
    }

    /// Take @p entry out, if it is in.
    void Erase(T* entry)
    {
        if (!entry->IsQueued())
        {
            return;
        }
        const uint32_t position = entry->m_position;
        const Item last = m_items.back();
        entry->m_position = TimeHeapEntry::ABSENT;
        m_items.pop_back();
        if (position < m_items.size())
        {
            Settle(position, last);
        }
        else if (m_items.empty())
        {
            m_earliest = NEVER;
        }
    }

  private:
    struct Item
    {
        Picoseconds time;
        uint64_t order;
        T* entry;

        bool operator<(const Item& other) const
        {
            return time != other.time ? time < other.time : order < other.order;
        }
    };

    void Place(size_t position, const Item& item)
    {
        m_items[position] = item;
        item.entry->m_position = position;
    }

    /// Put @p item where it belongs, starting from the vacant place @p hole.
    void Settle(size_t hole, const Item& item)
    {
        for (; hole > 0 && item < m_items[(hole - 1) / 2]; hole = (hole - 1) / 2)
        {
            Place(hole, m_items[(hole - 1) / 2]);
        }
        for (size_t child = 2 * hole + 1; child < m_items.size(); child = 2 * hole + 1)
        {
            child += child + 1 < m_items.size() && m_items[child + 1] < m_items[child];
            if (item < m_items[child])
            {
                break;
            }
            Place(hole, m_items[child]);
            hole = child;
        }
        Place(hole, item);
        m_earliest = m_items.front().time;
    }

    Picoseconds m_earliest{NEVER};
    uint64_t m_order{0};
    std::vector<Item> m_items;
};

/// A timer on a node's agenda. See Station::SetAlarm.
class Alarm : public TimeHeapEntry
{
  public:
    virtual ~Alarm() = default;
    virtual void Ring() = 0;
};

} // namespace ns3::rdma

#endif // RDMA_TIME_HEAP_H
