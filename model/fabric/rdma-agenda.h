// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_AGENDA_H
#define RDMA_AGENDA_H

#include "ns3/rdma-prefetch.h"
#include "ns3/rdma-units.h"

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace ns3::rdma
{

/**
 * One time for each of a fixed set of slots, and which of them is earliest. Of equal times, the
 * lowest slot's comes first.
 *
 * It is a tournament tree of words that hold a time above a slot number, so that an update is a
 * few comparisons with no branch to mispredict. The words count time from an epoch, which moves
 * when it must.
 */
class Agenda
{
  public:
    explicit Agenda(std::pmr::memory_resource* memory = std::pmr::new_delete_resource())
        : m_keys(memory)
    {
    }

    /// Have @p slots slots, all at NEVER.
    void Reset(uint32_t slots);

    /// Move a slot to @p time, or clear it with NEVER.
    void Set(uint32_t slot, Picoseconds time)
    {
        const uint64_t offset = std::min<uint64_t>(time - m_epoch, UNSET);
        if ((offset >= FAR) & (time != NEVER))
        {
            SetOutOfRange(slot, time);
            return;
        }
        Update(slot, offset);
    }

    Picoseconds GetEarliest() const
    {
        return m_earliest;
    }

    uint32_t GetEarliestSlot() const
    {
        return m_keys[1] & SLOT_MASK;
    }

    Picoseconds GetTime(uint32_t slot) const
    {
        return Decode(m_keys[m_leaves + slot]);
    }

    /// Bring the whole tree into the cache.
    void Prefetch() const
    {
        PrefetchBytes(m_keys.data(), m_keys.size() * sizeof(uint64_t));
    }

    /// Bring into the cache what a Set of @p slot needs.
    void Prefetch(uint32_t slot) const
    {
        for (size_t node = m_leaves + slot; node > 3; node /= 2)
        {
            PrefetchBytes(&m_keys[node], 1);
        }
    }

    /// Append the slots whose time is at most @p limit to @p slots, in ascending order, until it
    /// holds @p most.
    void FindDue(Picoseconds limit, std::vector<uint32_t>& slots, size_t most = SIZE_MAX) const;

  private:
    static constexpr int SLOT_BITS = 25;
    static constexpr uint64_t SLOT_MASK = (uint64_t{1} << SLOT_BITS) - 1;
    static constexpr uint64_t UNSET = ~uint64_t{0} >> SLOT_BITS; ///< The offset of NEVER.
    static constexpr uint64_t FAR = UNSET - 1; ///< The offset of a time that is in m_farTimes.

    void Update(uint32_t slot, uint64_t offset)
    {
        uint64_t* keys = m_keys.data();
        uint64_t key = offset << SLOT_BITS | slot;
        for (size_t node = m_leaves + slot; node > 1; node /= 2)
        {
            keys[node] = key;
            key = std::min(key, keys[node ^ 1]);
        }
        keys[1] = key;
        offset = key >> SLOT_BITS;
        m_earliest = offset == UNSET ? NEVER : m_epoch + static_cast<Picoseconds>(offset);
        if (offset == FAR)
        {
            MoveEpoch();
        }
    }

    Picoseconds Decode(uint64_t key) const
    {
        const uint64_t offset = key >> SLOT_BITS;
        if (offset == FAR)
        {
            return m_farTimes[key & SLOT_MASK];
        }
        return offset == UNSET ? NEVER : m_epoch + static_cast<Picoseconds>(offset);
    }

    void SetOutOfRange(uint32_t slot, Picoseconds time);
    /// Rebuild the tree around its earliest time.
    void MoveEpoch();

    Picoseconds m_earliest{NEVER};
    Picoseconds m_epoch{0};
    size_t m_leaves{1};
    std::pmr::vector<uint64_t>
        m_keys; ///< The root is at 1, and the children of n at 2n and 2n + 1.
    std::vector<Picoseconds> m_farTimes; ///< By slot, for times too far from the epoch.
};

} // namespace ns3::rdma

#endif // RDMA_AGENDA_H
