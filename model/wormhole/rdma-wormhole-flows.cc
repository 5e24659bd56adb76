// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-flows.h"

#include "ns3/rdma-breadth-first-search.h"
#include "ns3/rdma-error.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>

namespace ns3::rdma
{

namespace
{

/// Each costs about 100 bytes, and time in every iteration of the model.
constexpr size_t MAX_CHOICES = 1000000;
constexpr size_t MAX_CHANNEL_DISTANCES = 4000000;

void
CheckSize(bool fits)
{
    if (!fits)
    {
        throw InputError("this cube is too large for the channel model, which follows every pair "
                         "of up to " +
                         std::to_string(WormholeFlows::MAX_ROUTERS) +
                         " nodes, and fewer with many dimensions or very long paths");
    }
}

} // namespace

WormholeFlows::WormholeFlows(const WormholeScenario& scenario)
    : m_scenario(scenario)
{
    const Cube& cube = scenario.cube;
    CheckSize(cube.GetNRouters() <= MAX_ROUTERS);
    Connect();
    for (uint32_t router = 0; router < cube.GetNRouters(); ++router)
    {
        m_longestPath = std::max(m_longestPath, cube.GetDistance(0, router));
    }
    m_longestPath += scenario.config.ejectionChannel ? 1 : 0;
    CheckSize(size_t{m_nChannels} * (m_longestPath + 1) <= MAX_CHANNEL_DISTANCES);
    m_flows.resize(size_t{m_nChannels} * (m_longestPath + 1));
    m_toDestination.resize(m_nChannels);
    ListChoices();
    Spread();
}

void
WormholeFlows::Connect()
{
    const Cube& cube = m_scenario.cube;
    m_routers.resize(cube.GetNRouters());
    for (Router& router : m_routers)
    {
        m_origins.push_back(m_nChannels);
        router.inputs.push_back(m_nChannels++);
    }
    for (uint32_t router = 0; router < cube.GetNRouters(); ++router)
    {
        for (Cube::Directions left = cube.GetDirections(router); left != 0; left &= left - 1)
        {
            m_routers[cube.GetNeighbour(router, Cube::First(left))].inputs.push_back(m_nChannels);
            m_routers[router].outputs.push_back(m_nChannels++);
            m_origins.push_back(router);
        }
    }
    m_firstEjectionChannel = m_nChannels;
    if (m_scenario.config.ejectionChannel)
    {
        for (Router& router : m_routers)
        {
            router.outputs.push_back(m_nChannels++);
        }
    }
}

void
WormholeFlows::ListChoices()
{
    const Cube& cube = m_scenario.cube;
    m_choices.resize(m_routers.size() * m_routers.size());
    size_t nChoices = 0;
    for (uint32_t router = 0; router < cube.GetNRouters(); ++router)
    {
        std::vector<Choice>& choices = m_routers[router].choices;
        std::unordered_map<uint64_t, uint16_t> known;
        for (uint32_t destination = 0; destination < cube.GetNRouters(); ++destination)
        {
            if (destination == router && !m_scenario.config.ejectionChannel)
            {
                continue;
            }
            const auto [directions, escape] = m_scenario.config.Route(cube, router, destination);
            const uint64_t key = directions << 8 | escape.direction << 1 | escape.lane;
            const auto [entry, isNew] = known.try_emplace(key, choices.size());
            if (isNew)
            {
                choices.push_back(MakeChoice(router, directions, escape));
            }
            m_choices[destination * m_routers.size() + router] = entry->second;
        }
        nChoices += choices.size();
        CheckSize(nChoices <= MAX_CHOICES);
    }
}

WormholeFlows::Choice
WormholeFlows::MakeChoice(uint32_t router, Cube::Directions directions, Cube::Step escape) const
{
    const Cube::Directions all = m_scenario.cube.GetDirections(router);
    const auto outputOf = [all](Cube::Direction direction) {
        return std::bitset<64>(all & ((Cube::Directions{1} << direction) - 1)).count();
    };
    Choice choice{{}, escape.lane, std::vector<double>(m_routers[router].inputs.size()), {}};
    choice.outputs.push_back(directions == 0 ? m_routers[router].outputs.size() - 1
                                             : outputOf(escape.direction));
    for (auto left = directions & ~(Cube::Directions{1} << escape.direction); left != 0;
         left &= left - 1)
    {
        choice.outputs.push_back(outputOf(Cube::First(left)));
    }
    choice.odds.assign(choice.outputs.size(), 1.0 / choice.outputs.size());
    return choice;
}

void
WormholeFlows::Spread()
{
    std::fill(m_flows.begin(), m_flows.end(), 0);
    for (Router& router : m_routers)
    {
        for (Choice& choice : router.choices)
        {
            std::fill(choice.flows.begin(), choice.flows.end(), 0);
        }
    }
    BreadthFirstSearch search;
    for (uint32_t destination = 0; destination < m_routers.size(); ++destination)
    {
        std::fill(m_toDestination.begin(), m_toDestination.end(), 0);
        // Each time, since the orders of all destinations would outweigh the whole model.
        search.Run(m_routers.size(), destination, [this](uint32_t router, auto reach) {
            for (uint32_t channel : m_routers[router].inputs)
            {
                reach(m_origins[channel]);
            }
        });
        const auto last = search.order.rend() - (m_scenario.config.ejectionChannel ? 0 : 1);
        std::for_each(search.order.rbegin(), last, [&](uint32_t router) {
            Follow(router, search.distance[router], destination);
        });
    }
}

std::vector<double>
WormholeFlows::SaveOdds() const
{
    std::vector<double> odds;
    for (const Router& router : m_routers)
    {
        for (const Choice& choice : router.choices)
        {
            odds.insert(odds.end(), choice.odds.begin(), choice.odds.end());
        }
    }
    return odds;
}

void
WormholeFlows::Restore(const std::vector<double>& odds)
{
    const double* next = odds.data();
    for (Router& router : m_routers)
    {
        for (Choice& choice : router.choices)
        {
            std::copy_n(next, choice.odds.size(), choice.odds.begin());
            next += choice.odds.size();
        }
    }
    Spread();
}

inline void
WormholeFlows::Follow(uint32_t at, uint32_t hops, uint32_t destination)
{
    Router& router = m_routers[at];
    Choice& choice = router.choices[m_choices[destination * m_routers.size() + at]];
    const size_t ahead = hops + (m_scenario.config.ejectionChannel ? 1 : 0);
    double flow = m_scenario.pattern.GetProbability(at, destination);
    choice.flows[0] += flow;
    m_flows[ahead * m_nChannels + at] += flow;
    for (size_t input = 1; input < router.inputs.size(); ++input)
    {
        choice.flows[input] += m_toDestination[router.inputs[input]];
        flow += m_toDestination[router.inputs[input]];
    }
    for (size_t i = 0; i < choice.outputs.size(); ++i)
    {
        const uint32_t channel = router.outputs[choice.outputs[i]];
        m_toDestination[channel] = flow * choice.odds[i];
        m_flows[(ahead - 1) * m_nChannels + channel] += flow * choice.odds[i];
    }
}

} // namespace ns3::rdma
