// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-curve.h"

#include "ns3/rdma-error.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

template <typename Model>
void
TryModel(std::optional<Model>& model,
         const WormholeScenario& scenario,
         std::vector<std::string>& notes)
{
    try
    {
        model.emplace(scenario);
    }
    catch (const InputError& error)
    {
        notes.emplace_back(error.what());
    }
}

bool
IsValidated(const WormholeScenario& scenario)
{
    const std::vector<uint32_t>& radices = scenario.cube.GetRadices();
    return WormholeClassicalModel::Covers(scenario) &&
           scenario.config.GetBufferDepth() == WormholeConfig{}.GetBufferDepth() &&
           *std::min_element(radices.begin(), radices.end()) >= 4;
}

} // namespace

WormholeCurve::WormholeCurve(const WormholeScenario& scenario, Methods methods, uint64_t messages)
    : m_scenario(scenario),
      m_messages(methods.simulation ? GetWormholeRunLength(scenario, messages) : 0)
{
    scenario.Check();
    if (methods.model)
    {
        TryModel(m_model, scenario, m_notes);
    }
    if (methods.classical)
    {
        TryModel(m_classical, scenario, m_notes);
    }
    if (m_model && !IsValidated(scenario))
    {
        m_notes.emplace_back(
            "the channel model is less accurate at a radix under 4, and away from the default "
            "wiring, routing and routers; --validate=this measures its error");
    }
    if (!methods.simulation && !m_model && !m_classical)
    {
        throw InputError(m_notes.empty() ? "a curve needs a method" : m_notes.front());
    }
}

WormholeSaturation
WormholeCurve::FindSaturation()
{
    return {m_messages > 0 ? FindWormholeSaturation(m_scenario, m_messages) : NAN,
            m_model ? m_model->GetSaturationRate() : NAN,
            m_classical ? m_classical->GetSaturationRate() : NAN};
}

WormholePoint
WormholeCurve::GetPoint(double rate)
{
    WormholePoint point{rate};
    point.model = m_model ? m_model->GetLatency(rate) : NAN;
    point.classical = m_classical ? m_classical->GetLatency(rate) : NAN;
    point.saturated = std::isinf(m_model ? point.model : point.classical);
    if (m_messages > 0)
    {
        const WormholeMeasurement measured = MeasureWormhole(m_scenario, rate, m_messages);
        point.saturated = measured.saturated;
        point.simulated = measured.saturated ? INFINITY : measured.latency;
        point.ci95 = measured.ci95;
        point.cycles = measured.cycles;
    }
    return point;
}

} // namespace ns3::rdma
