// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PACER_H
#define RDMA_PACER_H

#include "rdma-transport-settings.h"

namespace ns3::rdma
{

/// A connection's congestion control: its algorithm, its state, and when it may next send.
class Pacer
{
  public:
    /**
     * Begin to send. An end that sends no data never does.
     * @param needs with WINDOW_AUTO resolved
     * @param paces whether the rate spaces frames, and does not only scale the window
     */
    void Start(Ptr<CongestionOps> algorithm,
               const CongestionState& state,
               const CongestionNeeds& needs,
               bool paces);

    CongestionState& GetState()
    {
        return m_state;
    }

    const CongestionState& GetState() const
    {
        return m_state;
    }

    const CongestionOps* GetAlgorithm() const
    {
        return PeekPointer(m_algorithm);
    }

    /// @return the earliest time of the next frame
    Picoseconds GetNextSend() const
    {
        return m_nextSend;
    }

    /// @return whether the window has room with @p bytes unacknowledged
    bool Allows(uint64_t bytes) const
    {
        return static_cast<int64_t>(bytes) < m_window;
    }

    void OnSend(Picoseconds now, uint32_t bytes)
    {
        m_state.now = now;
        m_algorithm->OnSend(m_state, bytes);
        m_lastSend = now;
        m_lastBytes = bytes;
        Apply();
        Pace();
    }

    void OnAck(Picoseconds now, const AckSample& ack)
    {
        m_state.now = now;
        m_algorithm->OnAck(m_state, ack);
        Apply();
        // An algorithm that sets the rate afresh on every ACK would act a frame late without this.
        if (m_repaces || ack.guide)
        {
            Pace();
        }
    }

    void OnCnp(Picoseconds now);
    void OnLoss(Picoseconds now, bool timeout);

    /// The connection has moved to a port of @p rate.
    void SetLineRate(double rate);

  private:
    void Apply()
    {
        m_state.rate = m_state.Clamp(m_state.rate);
        if (m_mode != WINDOW_NONE)
        {
            m_window = m_mode == WINDOW_SCALED ? m_state.window * m_state.rate / m_state.lineRate
                                               : m_state.window;
        }
    }

    void Pace()
    {
        m_nextSend =
            m_lastSend +
            SerializationTime(m_lastBytes, ByteTime(m_paces ? m_state.rate : m_state.lineRate));
    }

    Ptr<CongestionOps> m_algorithm;
    Picoseconds m_nextSend{0};
    Picoseconds m_lastSend{0};
    double m_window{std::numeric_limits<double>::infinity()};
    uint32_t m_lastBytes{0};
    WindowMode m_mode{WINDOW_NONE};
    bool m_paces{true};
    bool m_repaces{false};
    CongestionState m_state{};
};

} // namespace ns3::rdma

#endif // RDMA_PACER_H
