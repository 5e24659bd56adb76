// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-estimate.h"

#include <algorithm>
#include <cmath>

namespace ns3::rdma
{

namespace
{

using Turn = WormholeEstimate::Turn;

/// A row of figures for each channel.
class Table
{
  public:
    Table(size_t rows, size_t columns, double value = 0)
        : m_columns(columns),
          m_values(rows * columns, value)
    {
    }

    double* operator[](size_t row)
    {
        return &m_values[row * m_columns];
    }

    /// Divide each row by its weight, where that is not 0.
    void Normalize(const std::vector<double>& weights)
    {
        for (size_t row = 0; row < weights.size(); ++row)
        {
            const double factor = weights[row] > 0 ? 1 / weights[row] : 1;
            std::for_each((*this)[row], (*this)[row] + m_columns, [&](double& x) { x *= factor; });
        }
    }

  private:
    size_t m_columns;
    std::vector<double> m_values;
};

/**
 * One pass along the paths. Column t of a table is about slowdowns of at most t, for t from 1 to
 * one less than the number of lanes.
 */
class PathPass
{
  public:
    PathPass(WormholeEstimate& estimate,
             const WormholeFlows& flows,
             const WormholeScenario& scenario)
        : m_estimate(estimate),
          m_flows(flows),
          m_scenario(scenario),
          m_channels(estimate.channels.size()),
          m_lanes(estimate.lanes),
          m_here(m_channels, m_lanes),
          m_upstream(flows.GetLongestPath() + 1, m_here),
          m_whole(m_here),
          m_total(m_channels),
          m_stalled(m_channels)
    {
    }

    void Run()
    {
        LookHere();
        LookUpstream();
        LookDownstream();
        m_estimate.meanSlowdown = GetMeanSlowdown();
        for (uint32_t channel = 0; channel < m_channels; ++channel)
        {
            if (m_total[channel] > 0)
            {
                UpdateSharing(channel);
            }
        }
    }

  private:
    /// The column of a table of what lies ahead that holds the wait.
    static constexpr uint32_t WAIT = 0;

    void LookHere()
    {
        for (uint32_t index = 0; index < m_channels; ++index)
        {
            const WormholeEstimate::Channel& channel = m_estimate.channels[index];
            for (uint32_t others = 0; others < m_lanes; ++others)
            {
                for (uint32_t level = 1; level < m_lanes; ++level)
                {
                    m_here[index][level] += channel.occupancy.GetCompany()[others] *
                                            channel.sharing.GetSlowdown(others)[level];
                }
            }
            for (uint32_t ahead = 0; ahead <= m_flows.GetLongestPath(); ++ahead)
            {
                m_total[index] += m_flows.GetFlow(index, ahead);
            }
        }
    }

    void LookUpstream()
    {
        for (uint32_t ahead = m_flows.GetLongestPath() + 1; ahead-- > 0;)
        {
            Table& table = m_upstream[ahead];
            std::copy_n(m_here[0], size_t{m_lanes} * m_scenario.cube.GetNRouters(), table[0]);
            std::vector<double> weights(m_channels);
            for (const Turn& turn : m_estimate.turns)
            {
                if (turn.flow == 0 || ahead == m_flows.GetLongestPath())
                {
                    continue;
                }
                const double weight = m_flows.GetFlow(turn.from, ahead + 1) * turn.flow /
                                      m_estimate.channels[turn.from].onward;
                weights[turn.to] += weight;
                for (uint32_t level = 1; level < m_lanes; ++level)
                {
                    table[turn.to][level] +=
                        weight * turn.within[level] * m_upstream[ahead + 1][turn.from][level];
                }
            }
            table.Normalize(weights);
        }
    }

    /// @return for each channel, the wait at its end and the risk of a higher slowdown just after
    Table GetNextHop() const
    {
        Table next(m_channels, m_lanes);
        for (const Turn& turn : m_estimate.turns)
        {
            const WormholeEstimate::Channel& from = m_estimate.channels[turn.from];
            next[turn.from][WAIT] = from.wait + m_scenario.config.routingDelay;
            for (uint32_t level = 1; turn.flow > 0 && level < m_lanes; ++level)
            {
                next[turn.from][level] += turn.flow / from.onward * (1 - turn.within[level]);
            }
        }
        return next;
    }

    /// @return for each channel, the mean of @p table over the channels that follow it
    Table LookOneFurther(Table& table) const
    {
        Table further(m_channels, m_lanes);
        std::vector<double> weights(m_channels);
        for (const Turn& turn : m_estimate.turns)
        {
            const double weight = m_estimate.channels[turn.to].onward > 0 ? turn.flow : 0;
            weights[turn.from] += weight;
            for (uint32_t column = 0; column < m_lanes; ++column)
            {
                further[turn.from][column] += weight * table[turn.to][column];
            }
        }
        further.Normalize(weights);
        return further;
    }

    /// @return the share of an exponential wait that outlasts the filling of one more buffer
    double GetCarry() const
    {
        const WormholeConfig& config = m_scenario.config;
        const double slack = config.GetBufferDepth() * m_estimate.meanSlowdown - config.hopDelay -
                             config.creditDelay;
        const double wait = std::max({m_estimate.meanWait, 1.0 * config.routingDelay, 1.0});
        return std::exp(-std::max(0.0, slack) / wait);
    }

    /// A lane feels what lies ahead only through the flits that do not fit the buffers between.
    void LookDownstream()
    {
        const double perBuffer = 1.0 * m_scenario.config.GetBufferDepth() / m_scenario.flits;
        Table hop = GetNextHop();
        Table unmet(m_channels, m_lanes, 1);
        Table unfelt(m_channels, m_lanes, 1);
        std::vector<double> going = m_total;
        for (uint32_t ahead = 0; ahead <= m_flows.GetLongestPath(); ++ahead)
        {
            const bool inReach = ahead * perBuffer < 1;
            const double waitFelt = inReach ? std::pow(GetCarry(), ahead + 1) : 0;
            const double slowdownFelt = std::max(0.0, 1 - (ahead + 1) * perBuffer);
            for (uint32_t channel = 0; channel < m_channels; ++channel)
            {
                const double ending = m_flows.GetFlow(channel, ahead);
                going[channel] = std::max(0.0, going[channel] - ending);
                m_stalled[channel] += going[channel] * hop[channel][WAIT] * waitFelt;
                for (uint32_t level = 1; level < m_lanes; ++level)
                {
                    m_whole[channel][level] +=
                        ending * m_upstream[ahead][channel][level] * unfelt[channel][level];
                    const double met = unmet[channel][level] * hop[channel][level];
                    unfelt[channel][level] -= met * slowdownFelt;
                    unmet[channel][level] -= met;
                }
            }
            if (inReach)
            {
                hop = LookOneFurther(hop);
            }
        }
        m_whole.Normalize(m_total);
    }

    /// @return @p row as a distribution, which rounding and approximation may not have kept it
    WormholeByCount ToDistribution(const double* row) const
    {
        WormholeByCount slowdown{};
        for (uint32_t level = 1; level < m_lanes; ++level)
        {
            slowdown[level] = std::clamp(row[level], slowdown[level - 1], 1.0);
        }
        slowdown[m_lanes] = 1;
        return slowdown;
    }

    double GetMeanSlowdown()
    {
        double sum = 0;
        double delivered = 0;
        for (uint32_t channel = 0; channel < m_channels; ++channel)
        {
            if (const double flow = m_flows.GetFlow(channel, 0); flow > 0)
            {
                sum += flow * m_estimate.channels[channel].sharing.GetMeanSlowdown(
                                  ToDistribution(m_upstream[0][channel]));
                delivered += flow;
            }
        }
        return sum / delivered;
    }

    void UpdateSharing(uint32_t index)
    {
        WormholeByCount elsewhere{};
        for (uint32_t level = 1; level < m_lanes; ++level)
        {
            elsewhere[level] =
                m_here[index][level] > 0 ? m_whole[index][level] / m_here[index][level] : 0;
        }
        WormholeEstimate::Channel& channel = m_estimate.channels[index];
        channel.sharing.Update({ToDistribution(elsewhere.data()),
                                m_stalled[index] / m_total[index],
                                m_estimate.meanWait},
                               channel.occupancy.GetCompany());
    }

    WormholeEstimate& m_estimate;
    const WormholeFlows& m_flows;
    const WormholeScenario& m_scenario;
    uint32_t m_channels;
    uint32_t m_lanes;
    Table m_here;                  ///< The slowdown by the channel alone.
    std::vector<Table> m_upstream; ///< By it and those before, for each number still ahead.
    Table m_whole;                 ///< By the whole path, as it is felt on the channel.
    std::vector<double> m_total;
    std::vector<double> m_stalled;
};

} // namespace

void
EstimateWormholePaths(WormholeEstimate& estimate,
                      const WormholeFlows& flows,
                      const WormholeScenario& scenario)
{
    PathPass(estimate, flows, scenario).Run();
}

} // namespace ns3::rdma
