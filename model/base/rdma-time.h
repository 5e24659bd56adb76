// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TIME_H
#define RDMA_TIME_H

#include "rdma-error.h"
#include "rdma-units.h"

#include "ns3/nstime.h"

#include <algorithm>

namespace ns3::rdma
{

/// @return the length of a Time tick, or 1 where a tick is shorter than a picosecond
inline Picoseconds
GetTick()
{
    return std::max<int64_t>(1, TimeStep(1).ToInteger(Time::PS));
}

/// @return @p time, or LATEST if it is later than that
inline Picoseconds
ToPicoseconds(const Time& time)
{
    return time.GetTimeStep() > LATEST / GetTick() ? LATEST : time.ToInteger(Time::PS);
}

/// @return @p time as a period, which is never zero however coarse the resolution is
inline Picoseconds
ToInterval(const Time& time)
{
    return std::max(ToPicoseconds(time), NANOSECOND);
}

/// @return @p time, which is not negative, rounded up to a tick
inline Time
ToTime(Picoseconds time)
{
    const Picoseconds tick = GetTick();
    if (Time::GetResolution() == Time::FS && time > NEVER / 1000)
    {
        throw InputError("a Time in femtoseconds ends at 9,223 s: use a coarser resolution");
    }
    return tick == 1 ? PicoSeconds(time) : TimeStep((time + tick - 1) / tick);
}

} // namespace ns3::rdma

#endif // RDMA_TIME_H
