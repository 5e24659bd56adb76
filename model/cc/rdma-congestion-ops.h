// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CONGESTION_OPS_H
#define RDMA_CONGESTION_OPS_H

#include "ns3/data-rate.h"
#include "ns3/object.h"
#include "ns3/rdma-port.h"

namespace ns3::rdma
{

/// How a queue pair limits its unacknowledged bytes.
enum WindowMode
{
    WINDOW_AUTO, ///< As its algorithm needs.
    WINDOW_NONE,
    WINDOW_FIXED,  ///< To CongestionState::window.
    WINDOW_SCALED, ///< To CongestionState::window, times the rate over the line rate.
};

/// What an algorithm needs of NICs and switches.
struct CongestionNeeds
{
    enum Flag : uint8_t
    {
        CNPS = 1,       ///< Receivers answer ECN marks with CNPs.
        MARK_ECHO = 2,  ///< ACKs say whether what they acknowledge was marked.
        TELEMETRY = 4,  ///< Switches stamp frames, and ACKs bring the stamps back.
        TIMESTAMPS = 8, ///< It uses AckSample::rtt.
        /// It reads no Simulator::Now() and touches only its own state, so its host may lag.
        CLOCK_FREE = 16,
    };

    uint8_t flags{0};
    WindowMode window{WINDOW_NONE};
    Picoseconds cnpInterval{0};              ///< The least time between two CNPs of a connection.
    EcnThresholds marking{4000, 16000, 0.2}; ///< Bytes for each Gb/s of a port's rate.

    /// @return whether it has any of @p any
    bool Has(uint8_t any) const
    {
        return flags & any;
    }
};

/// A queue pair's sending state. Rates are in bits per second.
struct CongestionState
{
    double rate;   ///< The algorithm's to set. The NIC keeps it from minRate to lineRate.
    double window; ///< Bytes, the algorithm's to set. It starts at bdp.

    double lineRate;
    double minRate;
    Picoseconds now;
    Picoseconds baseRtt; ///< Of an empty path.
    double bdp;          ///< Bytes: baseRtt times the path's lowest rate.
    uint32_t mtu;        ///< Payload bytes of a full packet.
    uint32_t switches;   ///< On the path.
    uint64_t sentBytes;  ///< The position of the next byte to send. It falls back on go-back-N.
    uint64_t ackedBytes;

    /// @return @p value, kept from minRate to lineRate. One that is not a number gives minRate.
    double Clamp(double value) const
    {
        return std::min(std::max(minRate, value), lineRate);
    }
};

/// What an ACK or a NAK tells.
struct AckSample
{
    Picoseconds rtt;                       ///< From the first bit of the packet that caused it.
    uint64_t ackedBytes;                   ///< Newly acknowledged.
    bool marked;                           ///< Needs MARK_ECHO.
    const std::vector<TelemetryHop>& hops; ///< Needs TELEMETRY.
    RateGuide guide{};                     ///< If the receiver gives one.
};

/// Divides a flow into rounds. One ends when an ACK passes what had been sent at its start.
class RoundCounter
{
  public:
    /// @return whether the ACK just received begins a round, as the first of all does
    bool Advance(const CongestionState& state)
    {
        if (state.ackedBytes <= m_end)
        {
            return false;
        }
        m_end = state.sentBytes;
        ++m_count;
        return true;
    }

    /// @return whether the first ACK has come and a second round has not begun
    bool IsFirst() const
    {
        return m_count == 1;
    }

  private:
    uint64_t m_end{0};
    uint64_t m_count{0};
};

/**
 * A congestion control algorithm: hooks that set a queue pair's rate and window.
 *
 * Each queue pair has a Fork of its NIC's instance. There are no timers: an algorithm works out
 * what time has done when a hook is next called, from CongestionState::now.
 */
class CongestionOps : public Object, public Pooled
{
  public:
    static TypeId GetTypeId();

    /// @return a copy for one queue pair, usually `CopyObject<T>(this)`
    virtual Ptr<CongestionOps> Fork() = 0;

    virtual CongestionNeeds GetNeeds() const
    {
        return {};
    }

    /// The queue pair has been made, at line rate.
    virtual void Start(CongestionState& /* state */)
    {
    }

    /// A frame of @p bytes on the wire is about to be sent, and paced at the rate that this leaves.
    virtual void OnSend(CongestionState& /* state */, uint32_t /* bytes */)
    {
    }

    virtual void OnAck(CongestionState& /* state */, const AckSample& /* ack */)
    {
    }

    virtual void OnCnp(CongestionState& /* state */)
    {
    }

    /// A packet is taken to be lost, from a NAK or, if @p timeout, from silence.
    virtual void OnLoss(CongestionState& /* state */, bool /* timeout */)
    {
    }

    /**
     * Guidance moves the rate to @p rate. An algorithm that keeps a target, a reference or a window
     * of its own overrides this, so that it goes on from there and does not jump back.
     */
    virtual void MoveRate(CongestionState& state, double rate)
    {
        state.rate = rate;
    }

  protected:
    /// @return @p rate, or where that attribute is 0, @p share of the line rate
    static double OrShare(const DataRate& rate, double share, const CongestionState& state)
    {
        return rate.GetBitRate() ? rate.GetBitRate() : share * state.lineRate;
    }
};

/// No congestion control: every queue pair sends at line rate.
class NoCongestionControl : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
};

} // namespace ns3::rdma

#endif // RDMA_CONGESTION_OPS_H
