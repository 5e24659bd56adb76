// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-estimate.h"
#include "rdma-wormhole-wait.h"

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <cmath>
#include <numeric>

namespace ns3::rdma
{

namespace
{

using Channel = WormholeEstimate::Channel;
using Turn = WormholeEstimate::Turn;
using Choice = WormholeFlows::Choice;

constexpr double NEGLIGIBLE = 1e-14;

/**
 * With j lanes free here and F elsewhere, a head comes here with probability j / (j + F), which
 * is the integral of j x^(j-1) x^F over x from 0 to 1. So generating functions are kept at the
 * points of a quadrature, and as point 0 at x = 0, where they give the probability of none free.
 */
constexpr size_t POINTS = 9;
using AtPoints = std::array<double, POINTS>;

struct Quadrature
{
    AtPoints x{};
    AtPoints weight{};

    Quadrature()
    {
        using Gauss = boost::math::quadrature::gauss<double, POINTS - 1>;
        for (size_t point = 1; point < POINTS; ++point)
        {
            const double offset = Gauss::abscissa()[(point - 1) / 2];
            x[point] = (1 + (point % 2 == 0 ? offset : -offset)) / 2;
            weight[point] = Gauss::weights()[(point - 1) / 2] / 2;
        }
    }
};

const Quadrature QUADRATURE;

/**
 * One output of a router, as the heads from one input meet it.
 *
 * They do not find it in its average state, since its messages that came by the same input are
 * those that they have been travelling with: their companions.
 */
class Approach
{
  public:
    Approach(WormholeEstimate& estimate, Turn& turn)
        : m_lanes(estimate.lanes),
          m_turn(turn),
          m_from(estimate.channels[turn.from]),
          m_to(estimate.channels[turn.to]),
          m_inputShare(m_to.flow > 0 ? std::min(0.999, turn.flow / m_to.flow) : 0),
          m_fromInput(m_lanes, m_inputShare),
          m_goingOn(m_lanes, GetOnwardShare())
    {
        FindBias();
        m_prospect = m_to.occupancy.GetProspect(m_bias);
        for (uint32_t lanes = m_to.occupancy.GetNAdaptive() + 1; lanes-- > 0;)
        {
            for (size_t point = 0; point < POINTS; ++point)
            {
                const double x = QUADRATURE.x[point];
                m_derivative[point] = m_derivative[point] * x + m_free[point];
                m_free[point] = m_free[point] * x + m_prospect.freeAdaptive[lanes];
            }
        }
    }

    /// @return the generating function of the number of free adaptive lanes
    const AtPoints& GetFree() const
    {
        return m_free;
    }

    /// @return the probability that neither an adaptive lane nor escape lane @p lane is free
    double GetBlocked(uint32_t lane) const
    {
        return m_prospect.blocked[lane];
    }

    /// @return the share of the output's messages that come by other inputs
    double GetRivals() const
    {
        return 1 - m_inputShare;
    }

    const Channel& GetChannel() const
    {
        return m_to;
    }

    WormholeOccupancy::Demand& GetDemand()
    {
        return m_demand;
    }

    /**
     * Add heads that may take adaptive lanes here.
     * @param flow of those heads
     * @param elsewhere the generating function of the adaptive lanes free in their other outputs
     * @return the probability that they take one at once
     */
    double AddAdaptive(double flow, const AtPoints& elsewhere)
    {
        double probability = 0;
        for (size_t point = 0; point < POINTS; ++point)
        {
            m_elsewhere[point] += flow * elsewhere[point];
            probability += QUADRATURE.weight[point] * m_derivative[point] * elsewhere[point];
        }
        return probability;
    }

    /// Offer the heads to the channel, and set the turn's @p flow and how it is slowed.
    void Finish(double flow, double firstMeetings)
    {
        m_turn.flow = flow;
        for (size_t point = 1; point < POINTS; ++point)
        {
            double term = QUADRATURE.weight[point] * m_elsewhere[point];
            for (uint32_t lanes = 1; lanes <= m_to.occupancy.GetNAdaptive(); ++lanes)
            {
                m_demand.adaptive[lanes] += lanes * term;
                term *= QUADRATURE.x[point];
            }
        }
        const WormholeOccupancy::Entries entries = m_to.occupancy.Offer(m_demand, m_bias);
        for (uint32_t level = 1; level < m_lanes; ++level)
        {
            m_turn.within[level] = std::pow(GetWithin(entries, level), firstMeetings);
        }
    }

  private:
    /// @return the probability that a message on the input is on the output too
    double GetOnwardShare() const
    {
        const double moving = std::max(0.0, 1 - m_from.wait / m_from.sharing.GetMeanHoldingTime());
        return m_from.flow > 0 ? std::min(1.0, m_turn.flow / m_from.flow) * moving : 0;
    }

    void FindBias()
    {
        const WormholeByCount& busy = m_to.occupancy.GetBusy();
        const WormholeByCount& company = m_from.occupancy.GetCompany();
        for (uint32_t companions = 0; companions <= m_lanes; ++companions)
        {
            double onArrival = 0;
            for (uint32_t all = companions; all <= m_lanes; ++all)
            {
                onArrival += company[all] * m_goingOn[all][companions];
                m_overTime[companions] += busy[all] * m_fromInput[all][companions];
            }
            for (uint32_t all = companions; m_overTime[companions] > NEGLIGIBLE && all <= m_lanes;
                 ++all)
            {
                m_bias[all] += m_fromInput[all][companions] * onArrival / m_overTime[companions];
            }
        }
        const double total = std::inner_product(busy.begin(), busy.end(), m_bias.begin(), 0.0);
        for (uint32_t all = 0; all <= m_lanes; ++all)
        {
            m_bias[all] = total > 0 ? m_bias[all] / total : 1;
        }
    }

    /// @return Turn::within. What the companions alone would do has been met on the input.
    double GetWithin(const WormholeOccupancy::Entries& entries, uint32_t level) const
    {
        double before = 0;
        double after = 0;
        for (uint32_t companions = 0; companions < m_lanes; ++companions)
        {
            double arriving = 0;
            double entering =
                m_fromInput[companions][companions] * entries.afterWaiting[companions];
            double within =
                companions > 0 ? entering * m_to.sharing.GetSlowdown(companions - 1)[level] : 0;
            for (uint32_t others = companions; others < m_lanes; ++others)
            {
                arriving += m_from.occupancy.GetCompany()[others] * m_goingOn[others][companions] *
                            m_from.sharing.GetSlowdown(others)[level];
                const double rate =
                    m_fromInput[others][companions] * entries.atOnce[others] +
                    m_fromInput[others + 1][companions] * entries.afterWaiting[others + 1];
                entering += rate;
                within += rate * m_to.sharing.GetSlowdown(others)[level];
            }
            if (m_overTime[companions] > NEGLIGIBLE)
            {
                const double alone = std::max({m_from.sharing.GetSlowdown(companions)[level],
                                               m_to.sharing.GetSlowdown(companions)[level],
                                               NEGLIGIBLE});
                before += arriving / m_overTime[companions] * entering;
                after += arriving / m_overTime[companions] * std::min(entering, within / alone);
            }
        }
        return before > 0 ? after / before : 1;
    }

    uint32_t m_lanes;
    Turn& m_turn;
    const Channel& m_from;
    Channel& m_to;
    double m_inputShare;
    WormholeBinomials m_fromInput; ///< Of the messages on the output, those from the input.
    WormholeBinomials m_goingOn;   ///< Of the messages on the input, those on the output.
    WormholeByCount m_overTime{};  ///< The distribution of the messages that are on both.
    WormholeByCount m_bias{};
    WormholeOccupancy::Prospect m_prospect;
    AtPoints m_free{};
    AtPoints m_derivative{};
    AtPoints m_elsewhere{};
    WormholeOccupancy::Demand m_demand;
};

/// A figure for each output of a Choice.
using ByOutput = std::array<double, size_t{2} * Cube::MAX_DIMENSIONS>;

/// What becomes of the heads of one choice from one input.
struct Outcome
{
    ByOutput odds;
    double blocked;
    double wait; ///< If blocked.
};

/// Share out the blocked heads by the rates at which their lanes come free.
void
Unblock(const Choice& choice,
        double flow,
        double noneElsewhere,
        std::vector<Approach>& approaches,
        Outcome& outcome)
{
    const uint32_t lane = choice.escapeLane;
    Approach& first = approaches[choice.outputs[0]];
    WormholeWait wait;
    ByOutput rates;
    for (size_t i = 0; i < choice.outputs.size(); ++i)
    {
        const Channel& channel = approaches[choice.outputs[i]].GetChannel();
        const WormholeOccupancy& lanes = channel.occupancy;
        rates[i] = wait.Add(channel,
                            lanes.GetNAdaptive(),
                            i == 0 ? lanes.GetRelease(lane) : lanes.GetRelease());
    }
    const WormholeOccupancy& escape = first.GetChannel().occupancy;
    const double escapeRate =
        wait.Add(first.GetChannel(), escape.HasEscape() ? 1 : 0, escape.GetRelease(lane));
    // An input that has a head waiting seldom has a lane left to bring a second one.
    outcome.wait = wait.GetMean(first.GetRivals());

    first.GetDemand().awaitEscape[lane] += flow * noneElsewhere * escapeRate / wait.GetRate();
    first.GetDemand().awaitAdaptive[lane] += flow * noneElsewhere * rates[0] / wait.GetRate();
    outcome.odds[0] += outcome.blocked * (escapeRate + rates[0]) / wait.GetRate();
    for (size_t i = 1; outcome.blocked > 0 && i < choice.outputs.size(); ++i)
    {
        Approach& approach = approaches[choice.outputs[i]];
        const double odds = outcome.blocked * rates[i] / wait.GetRate();
        approach.GetDemand().awaitAsAlternative += flow * odds / approach.GetFree()[0];
        outcome.odds[i] += odds;
    }
}

Outcome
Choose(const Choice& choice, double flow, std::vector<Approach>& approaches)
{
    Outcome outcome;
    double noneElsewhere = 1;
    for (size_t i = 0; i < choice.outputs.size(); ++i)
    {
        AtPoints elsewhere;
        elsewhere.fill(1);
        for (uint8_t other : choice.outputs)
        {
            for (size_t point = 0; other != choice.outputs[i] && point < POINTS; ++point)
            {
                elsewhere[point] *= approaches[other].GetFree()[point];
            }
        }
        outcome.odds[i] = approaches[choice.outputs[i]].AddAdaptive(flow, elsewhere);
        noneElsewhere = i == 0 ? elsewhere[0] : noneElsewhere;
    }
    Approach& first = approaches[choice.outputs[0]];
    outcome.blocked = noneElsewhere * first.GetBlocked(choice.escapeLane);
    outcome.odds[0] += noneElsewhere * first.GetFree()[0] - outcome.blocked;
    first.GetDemand().escape[choice.escapeLane] += flow * noneElsewhere;
    Unblock(choice, flow, noneElsewhere, approaches, outcome);
    return outcome;
}

/// One pass over the routers.
class RouterPass
{
  public:
    RouterPass(WormholeEstimate& estimate, double rate)
        : m_estimate(estimate),
          m_rate(rate),
          m_flows(estimate.channels.size()),
          m_waits(estimate.channels.size())
    {
    }

    /// Call it for the routers in order.
    void Visit(WormholeFlows::Router& router)
    {
        m_chosen.resize(std::max(m_chosen.size(), router.choices.size()));
        for (size_t index = 0; index < router.choices.size(); ++index)
        {
            m_chosen[index].assign(router.choices[index].outputs.size(), 0);
        }
        for (size_t input = 0; input < router.inputs.size(); ++input)
        {
            VisitInput(router, input);
        }
        m_flows[router.inputs[0]] = m_estimate.channels[router.inputs[0]].onward;
        for (size_t index = 0; index < router.choices.size(); ++index)
        {
            const std::vector<double>& chosen = m_chosen[index];
            const double flow = std::accumulate(chosen.begin(), chosen.end(), 0.0);
            std::vector<double>& odds = router.choices[index].odds;
            for (size_t i = 0; flow > 0 && i < odds.size(); ++i)
            {
                odds[i] += WORMHOLE_DAMPING * (chosen[i] / flow - odds[i]);
            }
        }
    }

    void Finish()
    {
        for (size_t index = 0; index < m_flows.size(); ++index)
        {
            Channel& channel = m_estimate.channels[index];
            const double wait = channel.onward > 0 ? m_waits[index] / channel.onward : 0;
            channel.flow = m_flows[index];
            channel.wait += WORMHOLE_DAMPING * (wait - channel.wait);
        }
        const double waits = std::accumulate(m_waits.begin(), m_waits.end(), 0.0);
        m_estimate.meanWait = m_blocked > 0 ? waits / m_blocked : 0;
    }

  private:
    void VisitInput(const WormholeFlows::Router& router, size_t input)
    {
        m_approaches.clear();
        for (size_t output = 0; output < router.outputs.size(); ++output)
        {
            m_approaches.emplace_back(m_estimate, m_estimate.turns[m_nextTurn++]);
        }
        std::vector<double> turning(router.outputs.size());
        for (size_t index = 0; index < router.choices.size(); ++index)
        {
            const Choice& choice = router.choices[index];
            const double flow = m_rate * choice.flows[input];
            if (flow == 0)
            {
                continue;
            }
            const Outcome outcome = Choose(choice, flow, m_approaches);
            m_blocked += flow * outcome.blocked;
            m_waits[router.inputs[input]] += flow * outcome.blocked * outcome.wait;
            for (size_t i = 0; i < choice.outputs.size(); ++i)
            {
                m_chosen[index][i] += flow * outcome.odds[i];
                turning[choice.outputs[i]] += flow * outcome.odds[i];
            }
        }
        for (size_t output = 0; output < router.outputs.size(); ++output)
        {
            m_approaches[output].Finish(turning[output], m_estimate.firstMeetings);
            m_flows[router.outputs[output]] += turning[output];
        }
        m_estimate.channels[router.inputs[input]].onward =
            std::accumulate(turning.begin(), turning.end(), 0.0);
    }

    WormholeEstimate& m_estimate;
    double m_rate;
    size_t m_nextTurn{0};
    std::vector<double> m_flows; ///< By channel.
    std::vector<double> m_waits; ///< By channel, the mean number of heads blocked at its end.
    double m_blocked{0};
    std::vector<Approach> m_approaches;
    std::vector<std::vector<double>> m_chosen; ///< Flows by choice and output.
};

} // namespace

void
EstimateWormholeRouters(WormholeEstimate& estimate, WormholeFlows& flows, double rate)
{
    RouterPass pass(estimate, rate);
    for (WormholeFlows::Router& router : flows.GetRouters())
    {
        pass.Visit(router);
    }
    pass.Finish();
}

} // namespace ns3::rdma
