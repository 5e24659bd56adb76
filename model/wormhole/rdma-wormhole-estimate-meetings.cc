// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-estimate.h"

#include "ns3/rdma-hash.h"

namespace ns3::rdma
{

namespace
{

/// @return the channels of a message's path through an empty network, or none if it is not sent
std::vector<uint32_t>
SamplePath(const WormholeScenario& scenario, uint64_t& counter)
{
    const Cube& cube = scenario.cube;
    const auto pick = [&counter](uint32_t count) { return Pick(Scramble(++counter), count); };
    const uint32_t ports = 2 * cube.GetNDimensions() + 1;
    constexpr uint32_t STEPS = 1 << 20;

    uint32_t at = pick(cube.GetNRouters());
    const uint32_t destination = pick(STEPS) < scenario.pattern.GetShare() * STEPS
                                     ? scenario.pattern.GetPartner(at)
                                     : pick(cube.GetNRouters());
    if (at == destination)
    {
        return {};
    }
    std::vector<uint32_t> path{at * ports + ports - 1};
    while (at != destination)
    {
        Cube::Directions directions = scenario.config.Route(cube, at, destination).directions;
        for (uint32_t skip = pick(__builtin_popcountll(directions)); skip > 0; --skip)
        {
            directions &= directions - 1;
        }
        path.push_back(at * ports + Cube::First(directions));
        at = cube.GetNeighbour(at, Cube::First(directions));
    }
    return path;
}

} // namespace

double
GetWormholeFirstMeetings(const WormholeScenario& scenario)
{
    constexpr uint32_t SAMPLES = 2000;

    struct Crossing
    {
        uint32_t sample;
        uint32_t previous; ///< The channel before.
    };

    std::vector<std::vector<Crossing>> crossings(size_t{scenario.cube.GetNRouters()} *
                                                 (2 * scenario.cube.GetNDimensions() + 1));
    std::vector<uint32_t> lastMetBy(SAMPLES, SAMPLES);
    double meetings = 0;
    double first = 0;
    uint64_t counter = 0;
    for (uint32_t sample = 0; sample < SAMPLES; ++sample)
    {
        const std::vector<uint32_t> path = SamplePath(scenario, counter);
        for (size_t hop = 0; hop < path.size(); ++hop)
        {
            const uint32_t previous = path[hop > 0 ? hop - 1 : 0];
            for (const Crossing& other : crossings[path[hop]])
            {
                if (other.previous != previous)
                {
                    ++meetings;
                    first += lastMetBy[other.sample] != sample ? 1 : 0;
                }
                lastMetBy[other.sample] = sample;
            }
            crossings[path[hop]].push_back({sample, previous});
        }
    }
    return meetings > 0 ? first / meetings : 1;
}

} // namespace ns3::rdma
