// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LEAST_LOADED_H
#define RDMA_LEAST_LOADED_H

#include "ns3/rdma-hash.h"
#include "ns3/rdma-station.h"

namespace ns3::rdma
{

/**
 * @param hops not empty
 * @param random where to start the search, so that ties do not all go one way
 * @return the index of the hop that would send a frame soonest, among those that pass @p isUsable,
 *         or a random one if none does
 */
template <typename IsUsable>
uint32_t
FindLeastLoaded(Hops hops, uint32_t random, Station& station, IsUsable isUsable)
{
    uint32_t index = Pick(random, hops.count);
    uint32_t best = index;
    double shortestWait = std::numeric_limits<double>::infinity();
    for (uint32_t i = 0; i < hops.count && shortestWait > 0; ++i)
    {
        const Hop& hop = hops.first[index];
        const double wait = station.GetPort(hop.port).GetBacklog(station.GetNow());
        const bool better = wait < shortestWait && isUsable(hop);
        best = better ? index : best;
        shortestWait = better ? wait : shortestWait;
        index = index + 1 == hops.count ? 0 : index + 1;
    }
    return best;
}

} // namespace ns3::rdma

#endif // RDMA_LEAST_LOADED_H
