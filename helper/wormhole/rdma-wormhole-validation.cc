// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-validation.h"

#include "rdma-wormhole-curve.h"

#include <array>
#include <cmath>

namespace ns3::rdma
{

namespace
{

/// Keep the larger error, and NaN once there is one.
void
KeepWorst(double& worst, double error)
{
    if (std::isnan(error) || std::abs(error) > std::abs(worst))
    {
        worst = error;
    }
}

} // namespace

WormholeErrors
ValidateWormholeModels(const WormholeScenario& scenario, uint64_t messages)
{
    WormholeCurve curve(scenario, {}, messages);
    const WormholeSaturation saturation = curve.FindSaturation();
    WormholeErrors errors{saturation.simulated,
                          saturation.model / saturation.simulated - 1,
                          0,
                          saturation.classical / saturation.simulated - 1,
                          0};
    constexpr std::array LOADS{0.8, 0.6, 0.4, 0.2};
    for (double share : LOADS)
    {
        const WormholePoint point = curve.GetPoint(RoundWormholeRate(share * saturation.simulated));
        KeepWorst(errors.modelLatency, point.model / point.simulated - 1);
        if (!std::isinf(point.classical) || share == LOADS.back())
        {
            KeepWorst(errors.classicalLatency, point.classical / point.simulated - 1);
        }
    }
    return errors;
}

std::vector<WormholeScenario>
GetWormholeValidationGrid()
{
    std::vector<WormholeScenario> grid;
    for (const std::vector<uint32_t>& radices : {std::vector{8U, 8U}, {16U, 16U}, {8U, 8U, 8U}})
    {
        for (uint32_t flits : {32, 64})
        {
            for (uint32_t lanes : {3, 5})
            {
                for (double share : {0.0, 0.2, 0.5, 0.8})
                {
                    grid.push_back({Cube(radices, Cube::Wiring::DIRECTED_TORUS),
                                    TrafficPattern("transpose", radices, share),
                                    flits,
                                    WormholeConfig{lanes}});
                }
            }
        }
    }
    return grid;
}

} // namespace ns3::rdma
