// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-lane-map.h"

#include "ns3/rdma-error.h"

#include <string>

namespace ns3::rdma
{

LaneMap::LaneMap()
{
    for (size_t priority = 0; priority < m_priorities.size(); ++priority)
    {
        m_priorities[priority].fill(priority);
    }
}

uint8_t
LaneMap::WithLanes(uint8_t priorities) const
{
    uint8_t all = priorities;
    for (uint8_t priority = 0; priority < PRIORITIES; ++priority)
    {
        all |= (priorities >> GetPriority(priority, 0) & 1) << priority;
    }
    return all;
}

void
LaneMap::Add(uint8_t priorities, uint8_t lanes, uint8_t foreign)
{
    // Priority 7 is left to control.
    const uint8_t forLanes = 0x7f & ~(1 << foreign);
    priorities &= ~m_added;
    if (priorities & m_used)
    {
        throw InputError("priority " + std::to_string(__builtin_ctz(priorities & m_used)) +
                         " already serves as a lane of another: name all priorities at once, with "
                         "Fabric::UsePriorities");
    }
    m_added |= priorities;
    m_used |= priorities;
    for (; priorities; priorities &= priorities - 1)
    {
        uint8_t priority = __builtin_ctz(priorities);
        std::array<uint8_t, PRIORITIES> row = m_priorities[priority];
        for (uint8_t lane = 1; lane < lanes; ++lane)
        {
            const uint8_t free = forLanes & ~m_used;
            if (!free)
            {
                throw InputError("the routing takes " + std::to_string(lanes) +
                                 " priorities for each one that flows use, and there are not that "
                                 "many: use fewer priorities");
            }
            while (!(free >> priority & 1))
            {
                priority = (priority + 1) % PRIORITIES;
            }
            row[lane] = priority;
            m_used |= 1 << priority;
        }
        for (const uint8_t member : row)
        {
            m_priorities[member] = row;
        }
    }
}

} // namespace ns3::rdma
