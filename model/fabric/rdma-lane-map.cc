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

void
LaneMap::Add(uint8_t priorities, uint8_t lanes)
{
    // Priority 0 is left to lossy traffic and 7 to control.
    constexpr uint8_t FOR_LANES = 0x7e;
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
            const uint8_t free = FOR_LANES & ~m_used;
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
