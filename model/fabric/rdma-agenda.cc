// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-agenda.h"

namespace ns3::rdma
{

void
Agenda::Reset(uint32_t slots)
{
    *this = Agenda();
    while (m_leaves < slots)
    {
        m_leaves *= 2;
    }
    m_keys.assign(2 * m_leaves, UNSET << SLOT_BITS);
}

void
Agenda::SetOutOfRange(uint32_t slot, Picoseconds time)
{
    m_farTimes.resize(m_leaves);
    m_farTimes[slot] = time;
    Update(slot, FAR);
    if (time < m_epoch)
    {
        MoveEpoch();
    }
}

void
Agenda::MoveEpoch()
{
    for (size_t slot = 0; slot < m_leaves; ++slot)
    {
        m_farTimes[slot] = Decode(m_keys[m_leaves + slot]);
    }
    m_earliest = *std::min_element(m_farTimes.begin(), m_farTimes.end());
    // Room below too, since an earlier time may yet be set.
    m_epoch = std::max<Picoseconds>(0, m_earliest - static_cast<Picoseconds>(FAR / 4));
    for (size_t slot = 0; slot < m_leaves; ++slot)
    {
        const Picoseconds time = m_farTimes[slot];
        const uint64_t offset = time == NEVER ? UNSET : std::min<uint64_t>(time - m_epoch, FAR);
        m_keys[m_leaves + slot] = offset << SLOT_BITS | slot;
    }
    for (size_t node = m_leaves - 1; node > 0; --node)
    {
        m_keys[node] = std::min(m_keys[2 * node], m_keys[2 * node + 1]);
    }
}

void
Agenda::FindDue(Picoseconds limit, std::vector<uint32_t>& slots, size_t most) const
{
    if (limit < m_earliest)
    {
        return;
    }
    const uint64_t lastOffset = std::min<uint64_t>(limit - m_epoch, FAR);
    size_t node = 1;
    while (node > 0)
    {
        if (m_keys[node] >> SLOT_BITS <= lastOffset)
        {
            if (node < m_leaves)
            {
                node *= 2;
                continue;
            }
            if (Decode(m_keys[node]) <= limit)
            {
                slots.push_back(node - m_leaves);
                if (slots.size() >= most)
                {
                    return;
                }
            }
        }
        // Climb out of the finished subtrees, to the next one on the right.
        node >>= __builtin_ctzll(~node);
        node += node > 0;
    }
}

} // namespace ns3::rdma
