// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-scenario.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <sstream>

namespace ns3::rdma
{

void
WormholeScenario::Check() const
{
    config.Check(cube);
    WormholeConfig::CheckFlits(flits);
    if (pattern.GetNNodes() != cube.GetNRouters())
    {
        throw InputError("the traffic pattern has " + std::to_string(pattern.GetNNodes()) +
                         " nodes but the cube has " + std::to_string(cube.GetNRouters()));
    }
}

void
WormholeScenario::CheckRate(double rate)
{
    if (!(rate >= 0 && rate <= 1))
    {
        std::ostringstream message;
        message << "the rate must be from 0 to 1 messages per node and cycle, not " << rate;
        throw InputError(message.str());
    }
}

double
WormholeScenario::GetUniformDistance() const
{
    // The distance in one dimension depends only on how far apart the coordinates are.
    double hops = 0;
    uint32_t stride = 1;
    for (uint32_t radix : cube.GetRadices())
    {
        for (uint32_t apart = 1; apart < radix; ++apart)
        {
            const double thereAndBack =
                cube.GetDistance(0, apart * stride) + cube.GetDistance(apart * stride, 0);
            hops += thereAndBack * (radix - apart) / radix / radix;
        }
        stride *= radix;
    }
    return hops * cube.GetNRouters() / (cube.GetNRouters() - 1);
}

double
WormholeScenario::GetPartnerDistance() const
{
    double hops = 0;
    uint32_t senders = 0;
    for (uint32_t node = 0; node < cube.GetNRouters(); ++node)
    {
        hops += cube.GetDistance(node, pattern.GetPartner(node));
        senders += pattern.GetPartner(node) != node ? 1 : 0;
    }
    return senders > 0 ? hops / senders : 0;
}

double
WormholeScenario::GetSendingShare() const
{
    double sum = 0;
    for (uint32_t node = 0; node < cube.GetNRouters(); ++node)
    {
        sum += pattern.GetSendingProbability(node);
    }
    return sum / cube.GetNRouters();
}

double
WormholeScenario::GetMeanDistance() const
{
    const double uniform = (1 - pattern.GetShare()) / GetSendingShare();
    return uniform * GetUniformDistance() + (1 - uniform) * GetPartnerDistance();
}

double
WormholeScenario::GetZeroLoadLatency() const
{
    return config.GetZeroLoadLatency(GetMeanDistance(), flits);
}

double
WormholeScenario::GetCapacity() const
{
    double channels = 0;
    for (uint32_t router = 0; router < cube.GetNRouters(); ++router)
    {
        channels += std::bitset<64>(cube.GetDirections(router)).count();
    }
    const double hops = cube.GetNRouters() * GetSendingShare() * GetMeanDistance();
    return std::min(1.0, channels / hops) / flits;
}

double
RoundWormholeRate(double rate)
{
    const double scale = std::pow(10, 3 - std::floor(std::log10(rate)));
    return std::round(rate * scale) / scale;
}

double
FindHighestStableRate(double capacity,
                      double tolerance,
                      const std::function<bool(double)>& isStable)
{
    double stable = 0;
    for (double unstable = capacity; unstable - stable > tolerance * unstable;)
    {
        const double rate = RoundWormholeRate((stable + unstable) / 2);
        (isStable(rate) ? stable : unstable) = rate;
    }
    return stable;
}

} // namespace ns3::rdma
