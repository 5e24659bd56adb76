// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDED_OPS_H
#define RDMA_GUIDED_OPS_H

#include "rdma-guide-settings.h"

#include "ns3/rdma-congestion-ops.h"

namespace ns3::rdma
{

/**
 * The sender's side of guidance: it runs any algorithm, and applies the receiver's guide on top.
 *
 * The guide always caps the rate, and the bytes in flight. The algorithm keeps a rate of its own
 * under that cap, which the guide's verdict may move.
 */
class GuidedOps : public CongestionOps
{
  public:
    /// @param base one queue pair's algorithm @param window the kind of window that it would have
    GuidedOps(Ptr<CongestionOps> base, WindowMode window, const GuideSettings& settings);

    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void Start(CongestionState& state) override;
    void OnSend(CongestionState& state, uint32_t bytes) override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void OnCnp(CongestionState& state) override;
    void OnLoss(CongestionState& state, bool timeout) override;

  private:
    /// Give @p state the base algorithm's own rate and window.
    void Enter(CongestionState& state) const;
    /// Keep those, and put the guided ones in their place.
    void Leave(CongestionState& state);
    void Obey(CongestionState& state, const AckSample& ack);

    Ptr<CongestionOps> m_base;
    WindowMode m_baseMode;
    GuideSettings m_settings;
    double m_rate{0};
    double m_window{0};
    double m_minRate{0};
    RateGuide m_guide;
    Picoseconds m_expiry{NEVER}; ///< Of the guide, while nothing is in flight to renew it.
    bool m_seesPath;             ///< Whether telemetry tells the base more than a guide can.
};

} // namespace ns3::rdma

#endif // RDMA_GUIDED_OPS_H
