// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-drain-schedule.h"

#include <algorithm>
#include <cmath>

namespace ns3::rdma
{

std::vector<DrainSchedule::Step>::const_iterator
DrainSchedule::FindAfter(Picoseconds time) const
{
    return std::partition_point(m_steps.begin(), m_steps.end(), [&](const Step& step) {
        return step.time <= time;
    });
}

void
DrainSchedule::Set(Picoseconds time, BitsPerSecond rate)
{
    m_steps.insert(FindAfter(time), {time, rate ? ByteTime(rate) : INFINITY});
}

Picoseconds
DrainSchedule::GetEnd(Picoseconds start, uint32_t bytes) const
{
    double left = bytes;
    for (auto next = FindAfter(start); left > 0; start = next++->time)
    {
        const double byteTime = std::prev(next)->byteTime;
        const double available = (next == m_steps.end() ? 2 * LATEST : next->time) - start;
        if (available > 0 && left * byteTime <= available)
        {
            return start + static_cast<Picoseconds>(left * byteTime + 0.999999);
        }
        if (next == m_steps.end())
        {
            return NEVER;
        }
        left -= available > 0 ? available / byteTime : 0;
    }
    return start;
}

} // namespace ns3::rdma
