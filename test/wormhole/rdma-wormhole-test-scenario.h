// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_TEST_SCENARIO_H
#define RDMA_WORMHOLE_TEST_SCENARIO_H

#include "ns3/rdma-wormhole-scenario.h"

namespace ns3::rdma
{

/// @return a k-ary n-cube in which @p share of the traffic is transposed
inline WormholeScenario
MakeWormholeScenario(uint32_t k,
                     uint32_t n,
                     uint32_t lanes,
                     uint32_t flits,
                     double share,
                     Cube::Wiring wiring = Cube::Wiring::DIRECTED_TORUS)
{
    const auto radices = Cube::EqualRadices(k, n);
    return {Cube(radices, wiring),
            TrafficPattern("transpose", radices, share),
            flits,
            WormholeConfig{lanes}};
}

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_TEST_SCENARIO_H
