// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-routing.h"

namespace ns3::rdma
{

Hops
RaiseLanes(Hops hops, uint8_t lanes, std::vector<Hop>& scratch)
{
    // If the hops lie in the scratch space, this does not move them, and each is read before its
    // place is written.
    if (scratch.size() < hops.count)
    {
        scratch.resize(hops.count);
    }
    for (uint32_t i = 0; i < hops.count; ++i)
    {
        scratch[i] = hops.first[i];
        scratch[i].lane += lanes;
    }
    scratch.resize(hops.count);
    return Hops::Of(scratch);
}

} // namespace ns3::rdma
