// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-classical-model.h"

#include "ns3/rdma-error.h"

#include <cmath>
#include <numeric>

namespace ns3::rdma
{

namespace
{

/// @return for each node, the share of messages that go as far in each dimension as it is from 0
std::vector<double>
GetOffsets(const WormholeScenario& scenario)
{
    const Cube& cube = scenario.cube;
    std::vector<uint32_t> partnerOffsets;
    for (uint32_t node = 0; node < cube.GetNRouters(); ++node)
    {
        std::vector<uint32_t> hops(cube.GetNDimensions());
        for (uint32_t dimension = 0; dimension < hops.size(); ++dimension)
        {
            hops[dimension] = cube.GetDistance(node, scenario.pattern.GetPartner(node), dimension);
        }
        if (const uint32_t offset = cube.GetRouter(hops); offset != 0)
        {
            partnerOffsets.push_back(offset);
        }
    }
    const double share = scenario.pattern.GetShare();
    std::vector<double> offsets(cube.GetNRouters(), (1 - share) / (cube.GetNRouters() - 1));
    for (uint32_t offset : partnerOffsets)
    {
        offsets[offset] += share / partnerOffsets.size();
    }
    return offsets;
}

} // namespace

bool
WormholeClassicalModel::Covers(const WormholeScenario& scenario)
{
    const WormholeConfig& config = scenario.config;
    return scenario.cube.GetWiring() == Cube::Wiring::DIRECTED_TORUS && config.adaptive &&
           config.hopDelay == 1 && config.routingDelay == 0 && !config.ejectionChannel &&
           !config.stayOnEscape && config.GetBufferDepth() >= config.hopDelay + config.creditDelay;
}

WormholeClassicalModel::WormholeClassicalModel(const WormholeScenario& scenario)
    : m_lanes(scenario.config.lanes),
      m_flits(scenario.flits),
      m_hops(scenario.cube.GetNDimensions())
{
    scenario.Check();
    if (!Covers(scenario))
    {
        throw InputError("the classical model describes only Duato's routing on a one-way torus "
                         "at one cycle a hop, with immediate ejection and buffers that keep up");
    }
    // Each hop shortens one of the unfinished dimensions, chosen at random.
    const Cube& cube = scenario.cube;
    std::vector<double> offsets = GetOffsets(scenario);
    for (uint32_t offset = cube.GetNRouters() - 1; offset > 0; --offset)
    {
        Cube::Directions left = cube.GetMinimalDirections(0, offset);
        const uint32_t unfinished = __builtin_popcountll(left);
        m_hops[unfinished - 1] += offsets[offset];
        for (; left != 0; left &= left - 1)
        {
            const Cube::Direction back = Cube::Down(Cube::DimensionOf(Cube::First(left)));
            offsets[cube.GetNeighbour(offset, back)] += offsets[offset] / unfinished;
        }
    }
    m_distance = std::accumulate(m_hops.begin(), m_hops.end(), 0.0);
}

std::vector<double>
WormholeClassicalModel::GetBusyLanes(double utilization) const
{
    std::vector<double> busy(m_lanes + 1);
    double atLeast = 1;
    for (uint32_t lanes = 0; lanes < m_lanes; ++lanes, atLeast *= utilization)
    {
        busy[lanes] = (1 - utilization) * atLeast;
    }
    busy[m_lanes] = atLeast;
    return busy;
}

double
WormholeClassicalModel::CountBlockings(double utilization) const
{
    const std::vector<double> busy = GetBusyLanes(utilization);
    const double lanes = m_lanes;
    const double escapeToo = busy[m_lanes] + 2 * busy[m_lanes - 1] / lanes;
    const double allAdaptive = escapeToo + busy[m_lanes - 2] / (lanes * (lanes - 1) / 2);
    double blockings = 0;
    double blocked = escapeToo;
    for (double hops : m_hops)
    {
        blockings += hops * blocked;
        blocked *= allAdaptive;
    }
    return blockings;
}

double
WormholeClassicalModel::GetWait(double rate, double service) const
{
    return rate * (service * service + std::pow(service - m_flits, 2)) / (2 * (1 - rate * service));
}

double
WormholeClassicalModel::GetLatency(double rate) const
{
    WormholeScenario::CheckRate(rate);
    if (rate == 0)
    {
        return m_flits + m_distance;
    }
    const double channelRate = rate * m_distance / m_hops.size();
    // The iteration only ever rises, so it ends either at the least solution or in saturation.
    double service = m_flits + m_distance;
    for (double previous = 0; service - previous > 1e-10 * service;)
    {
        if (std::max(channelRate, rate / m_lanes) * service >= 1)
        {
            return INFINITY;
        }
        previous = service;
        service = m_flits + m_distance +
                  CountBlockings(channelRate * service) * GetWait(channelRate, service);
    }
    const std::vector<double> busy = GetBusyLanes(channelRate * service);
    double mean = 0;
    double meanSquare = 0;
    for (uint32_t lanes = 1; lanes <= m_lanes; ++lanes)
    {
        mean += lanes * busy[lanes];
        meanSquare += lanes * lanes * busy[lanes];
    }
    return (service + GetWait(rate / m_lanes, service)) * meanSquare / mean;
}

double
WormholeClassicalModel::GetSaturationRate() const
{
    const double capacity = std::min(1.0, m_hops.size() / m_distance / m_flits);
    return FindHighestStableRate(capacity, 0.002, [this](double rate) {
        return std::isfinite(GetLatency(rate));
    });
}

} // namespace ns3::rdma
