// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_OCCUPANCY_H
#define RDMA_WORMHOLE_OCCUPANCY_H

#include "rdma-wormhole-config.h"

namespace ns3::rdma
{

/// A figure for each count from 0 to the number of lanes.
using WormholeByCount = std::array<double, WormholeConfig::MAX_LANES + 1>;
/// A figure for each of the two escape lanes.
using WormholeByEscape = std::array<double, 2>;

/// The share of the way to its new value that a figure moves in one iteration of the model.
constexpr double WORMHOLE_DAMPING = 0.5;

/**
 * The channel model's Markov chain for one channel. A state is the number of busy adaptive lanes
 * and which escape lanes are busy. A head that waits takes over a lane the moment it is released,
 * so waiting heads appear as a lower rate of leaving the states that block them.
 */
class WormholeOccupancy
{
  public:
    /// Rates at which the heads from one input would take lanes, in the states that let them.
    struct Demand
    {
        WormholeByCount adaptive{};       ///< By the number of free adaptive lanes.
        WormholeByEscape escape{};        ///< With no adaptive lane free.
        WormholeByEscape awaitEscape{};   ///< Blocked with that escape lane busy, and then get it.
        WormholeByEscape awaitAdaptive{}; ///< Blocked likewise, and then get an adaptive lane.
        double awaitAsAlternative{0};     ///< The same, for heads whose escape lane is elsewhere.
    };

    /// The rates of heads that enter, by the number of busy lanes that they found.
    struct Entries
    {
        WormholeByCount atOnce{};
        WormholeByCount afterWaiting{};
    };

    /// What the heads from one input find.
    struct Prospect
    {
        WormholeByCount freeAdaptive{}; ///< The distribution of free adaptive lanes.
        WormholeByEscape blocked{};     ///< The probability of none, with that escape lane busy.
    };

    /// How lanes come free for a blocked head.
    struct Release
    {
        double rate{0};    ///< Of each lane.
        double retaken{0}; ///< The share of releases for which another head is waiting.
    };

    /// The highest Release::retaken, which stands for more demand than the lanes can serve.
    static constexpr double OVERLOAD = 0.98;

    WormholeOccupancy(uint32_t lanes, uint32_t escapeLanes, double holdingTime);

    uint32_t GetNAdaptive() const
    {
        return m_adaptive;
    }

    bool HasEscape() const
    {
        return m_escapes > 0;
    }

    /// @return the distribution of busy lanes over time
    const WormholeByCount& GetBusy() const
    {
        return m_busy;
    }

    /// @return the distribution of other messages that one has beside it as it enters
    const WormholeByCount& GetCompany() const
    {
        return m_company;
    }

    /// @return how lanes come free while all adaptive lanes are busy
    Release GetRelease() const
    {
        return m_release;
    }

    /// @return the same while escape lane @p lane is busy too, if there is one
    Release GetRelease(uint32_t lane) const
    {
        return HasEscape() ? m_escapeRelease[lane] : m_release;
    }

    /// @param bias by busy lanes, how much likelier than average an input's heads are to come then
    Prospect GetProspect(const WormholeByCount& bias) const;

    /// Add an input's heads to the next Balance.
    Entries Offer(const Demand& demand, const WormholeByCount& bias);

    /// Move towards the equilibrium of what was offered. @param holdingTimes by busy lanes
    void Balance(const WormholeByCount& holdingTimes);

  private:
    struct State
    {
        uint8_t adaptive; ///< Busy lanes.
        uint8_t busy;     ///< Of both kinds.
        double probability;
        // Rates offered.
        double takeAdaptive;
        double retakeAdaptive;
        WormholeByEscape takeEscape; ///< Which is to retake it, in a state where it is busy.
    };

    static bool IsEscapeBusy(size_t state, uint32_t lane)
    {
        return (state >> lane & 1) != 0;
    }

    Release MeasureRelease(const WormholeByCount& holdingTimes, uint32_t busyEscapes) const;
    std::vector<double> Solve(const WormholeByCount& holdingTimes) const;

    uint32_t m_adaptive;
    uint32_t m_escapes;
    std::vector<State> m_states; ///< An index's low bits are the busy escape lanes.
    WormholeByCount m_busy{1};
    WormholeByCount m_company{1};
    WormholeByCount m_offeredCompany{};
    Release m_release;
    std::array<Release, 2> m_escapeRelease;
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_OCCUPANCY_H
