// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_CURVE_H
#define RDMA_WORMHOLE_CURVE_H

#include "rdma-wormhole-measurement.h"

#include "ns3/rdma-wormhole-channel-model.h"
#include "ns3/rdma-wormhole-classical-model.h"

#include <cmath>

namespace ns3::rdma
{

/// One rate of a curve. A latency is NaN where it was not asked for, and infinite if saturated.
struct WormholePoint
{
    double rate;
    double simulated{NAN};
    double ci95{NAN};
    double model{NAN};
    double classical{NAN};
    bool saturated{false}; ///< By the simulation, or without one by the better model.
    uint64_t cycles{0};    ///< Simulated.
};

/// Saturation rates, each NaN where it was not asked for.
struct WormholeSaturation
{
    double simulated{NAN};
    double model{NAN};
    double classical{NAN};

    /// @return the most trustworthy of them
    double GetBest() const
    {
        return !std::isnan(simulated) ? simulated : !std::isnan(model) ? model : classical;
    }
};

/// Latency against load, by the simulator and both models side by side.
class WormholeCurve
{
  public:
    /// Which of the three to use.
    struct Methods
    {
        bool simulation{true};
        bool model{true};
        bool classical{true};
    };

    /**
     * A model that does not cover the scenario is left out, with a note.
     * @param scenario must outlive the curve
     * @param methods what to run
     * @param messages as for MeasureWormhole
     * @throw InputError for a bad scenario, or if none of @p methods is left
     */
    WormholeCurve(const WormholeScenario& scenario, Methods methods, uint64_t messages = 0);

    WormholeSaturation FindSaturation();
    WormholePoint GetPoint(double rate);

    /// @return why a model was left out or is in doubt
    const std::vector<std::string>& GetNotes() const
    {
        return m_notes;
    }

  private:
    const WormholeScenario& m_scenario;
    uint64_t m_messages; ///< 0 if there is no simulation.
    std::optional<WormholeChannelModel> m_model;
    std::optional<WormholeClassicalModel> m_classical;
    std::vector<std::string> m_notes;
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_CURVE_H
