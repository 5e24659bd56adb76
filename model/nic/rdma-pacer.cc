// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-pacer.h"

namespace ns3::rdma
{

void
Pacer::Start(Ptr<CongestionOps> algorithm,
             const CongestionState& state,
             const CongestionNeeds& needs,
             bool paces)
{
    m_algorithm = algorithm;
    m_state = state;
    m_mode = needs.window;
    m_paces = paces;
    m_repaces = needs.Has(CongestionNeeds::TELEMETRY);
    algorithm->Start(m_state);
    Apply();
}

void
Pacer::OnCnp(Picoseconds now)
{
    m_state.now = now;
    m_algorithm->OnCnp(m_state);
    Apply();
}

void
Pacer::OnLoss(Picoseconds now, bool timeout)
{
    m_state.now = now;
    m_algorithm->OnLoss(m_state, timeout);
    Apply();
}

void
Pacer::SetLineRate(double rate)
{
    m_state.rate *= rate / m_state.lineRate;
    m_state.lineRate = rate;
    Apply();
}

} // namespace ns3::rdma
