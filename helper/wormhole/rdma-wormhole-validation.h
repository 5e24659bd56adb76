// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_VALIDATION_H
#define RDMA_WORMHOLE_VALIDATION_H

#include "ns3/rdma-wormhole-scenario.h"

#include <vector>

namespace ns3::rdma
{

/// How far the models are from the simulation, each as model / simulation - 1.
struct WormholeErrors
{
    double saturationRate; ///< The simulation's.
    double modelSaturation;
    double modelLatency; ///< The largest at 20, 40, 60 and 80% of the saturation rate.
    double classicalSaturation;
    double classicalLatency; ///< Likewise, among those at which that model is not saturated.
};

/// Compare the models with the simulation. The errors of a model that is left out are NaN.
WormholeErrors ValidateWormholeModels(const WormholeScenario& scenario, uint64_t messages = 0);

/// @return the 48 scenarios of the manual's validation table
std::vector<WormholeScenario> GetWormholeValidationGrid();

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_VALIDATION_H
