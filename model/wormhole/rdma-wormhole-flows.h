// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_FLOWS_H
#define RDMA_WORMHOLE_FLOWS_H

#include "rdma-wormhole-scenario.h"

namespace ns3::rdma
{

/**
 * Where a scenario's messages go: the mean flow on every channel of the cube, given the odds with
 * which routers choose among their outputs. Flows are per unit of the sources' rate.
 */
class WormholeFlows
{
  public:
    static constexpr uint32_t MAX_ROUTERS = 8192;

    /// The messages at one router that may take the same lanes.
    struct Choice
    {
        std::vector<uint8_t> outputs; ///< Into Router::outputs. The first has the escape lane.
        uint8_t escapeLane;
        std::vector<double> flows; ///< From each of Router::inputs.
        std::vector<double> odds;  ///< Of each output. The caller sets them, and Spread reads them.
    };

    struct Router
    {
        std::vector<uint32_t> inputs;  ///< Channels. The first is the injection channel.
        std::vector<uint32_t> outputs; ///< Channels. An ejection channel is last.
        std::vector<Choice> choices;
    };

    /// @throw InputError if the cube is too large to follow every pair of nodes
    explicit WormholeFlows(const WormholeScenario& scenario);

    /// Follow the messages to every destination, which sets the flows from the odds.
    void Spread();

    /// @return the routers. Channel i injects into router i.
    std::vector<Router>& GetRouters()
    {
        return m_routers;
    }

    /// @return the odds of all choices, for Restore
    std::vector<double> SaveOdds() const;
    /// Go back to saved @p odds, and the flows that they give.
    void Restore(const std::vector<double>& odds);

    uint32_t GetNChannels() const
    {
        return m_nChannels;
    }

    /// @return whether @p channel joins two routers, and so has escape lanes
    bool JoinsRouters(uint32_t channel) const
    {
        return channel >= m_routers.size() && channel < m_firstEjectionChannel;
    }

    /// @return the most channels that a message crosses after its injection channel
    uint32_t GetLongestPath() const
    {
        return m_longestPath;
    }

    /// @return the flow on @p channel that has @p ahead more channels to cross
    double GetFlow(uint32_t channel, uint32_t ahead) const
    {
        return m_flows[size_t{ahead} * m_nChannels + channel];
    }

  private:
    void Connect();
    void ListChoices();
    Choice MakeChoice(uint32_t router, Cube::Directions directions, Cube::Step escape) const;
    /// Pass on the messages for @p destination at the router @p at, which is @p hops from it.
    void Follow(uint32_t at, uint32_t hops, uint32_t destination);

    const WormholeScenario& m_scenario;
    std::vector<Router> m_routers;
    uint32_t m_nChannels{0};
    uint32_t m_firstEjectionChannel{0};
    uint32_t m_longestPath{0};
    std::vector<uint32_t> m_origins; ///< By channel, the router that it leaves.
    std::vector<uint16_t> m_choices; ///< By destination and router.
    std::vector<double> m_flows;

    std::vector<double> m_toDestination; ///< By channel, the flow that Spread is following.
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_FLOWS_H
