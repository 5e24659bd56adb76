// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-config.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <string>

namespace ns3::rdma
{

namespace
{

void
CheckRange(const char* what, uint32_t value, uint32_t min, uint32_t max)
{
    if (value < min || value > max)
    {
        throw InputError(std::string(what) + " must be from " + std::to_string(min) + " to " +
                         std::to_string(max) + ", not " + std::to_string(value));
    }
}

} // namespace

void
WormholeConfig::Check(const Cube& cube) const
{
    const uint32_t needed = cube.GetNDatelineLanes() + (adaptive ? 1 : 0);
    if (lanes < needed)
    {
        throw InputError(std::string(adaptive ? "adaptive" : "dimension-order") +
                         " routing on this cube needs at least " + std::to_string(needed) +
                         " virtual channels, not " + std::to_string(lanes) + ": " +
                         std::to_string(cube.GetNDatelineLanes()) + " to be free of deadlock" +
                         (adaptive ? " and 1 to adapt on" : ""));
    }
    CheckRange("the number of virtual channels", lanes, needed, MAX_LANES);
    CheckRange("the buffer depth", bufferDepth, 0, MAX_FLITS);
    CheckRange("the hop delay", hopDelay, 1, MAX_DELAY);
    CheckRange("the routing delay", routingDelay, 0, MAX_DELAY);
    CheckRange("the credit delay", creditDelay, 1, MAX_DELAY);
}

void
WormholeConfig::CheckFlits(uint32_t flits)
{
    CheckRange("the number of flits in a message", flits, 1, MAX_FLITS);
}

double
WormholeConfig::GetZeroLoadLatency(double hops, uint32_t flits) const
{
    // Shallow buffers let through one buffer's worth of flits for each round trip of a credit.
    const uint32_t roundTrip = hopDelay + creditDelay;
    const uint32_t burst = std::min(GetBufferDepth(), roundTrip);
    const uint32_t body = (flits - 1) / burst * roundTrip + (flits - 1) % burst;
    const double routers = hops + (ejectionChannel ? 1 : 0);
    return 1 + routers * (hopDelay + routingDelay) + body;
}

} // namespace ns3::rdma
