// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_CONTROL_H
#define RDMA_FLOW_CONTROL_H

#include "rdma-time-heap.h"

#include "ns3/rdma-frame.h"

#include <array>

namespace ns3::rdma
{

struct Port;

/// 802.1Qbb at one port: pauses sent and refreshed, pauses obeyed until they expire, the watchdog.
class FlowControl : public Alarm, public Pooled
{
  public:
    explicit FlowControl(Port& port);

    /// @return the most bytes that can arrive at @p port from the frame that calls for a pause on
    static uint64_t GetHeadroom(const Port& port);

    /// Ask the peer to pause a priority, and keep asking.
    void Pause(uint8_t priority);
    void Resume(uint8_t priority);

    /// Fill @p frame with what Pause and Resume have to say.
    void WriteFrame(Frame& frame);
    void ReadFrame(const Frame& frame);

    /// Start afresh after the link has gone down or come back.
    void Restart();

    /// Let a pause of this port that can never end stand without refreshes, so that the run can
    /// end.
    void Freeze(uint8_t priority);

    /// The other half of Freeze, at the port that asks for the pause.
    void StopRefreshing(uint8_t priority)
    {
        m_unrefreshed |= 1 << priority;
    }

    bool IsFrozen(uint8_t priority) const
    {
        return m_frozen >> priority & 1;
    }

    /// @return when this port began to ask for the pause that it is asking for
    Picoseconds GetPausingSince(uint8_t priority) const
    {
        return m_times[priority].pausingSince;
    }

    /// @return the length so far of the pauses that have not ended, summed. A frozen one stops
    /// growing.
    double GetOpenPauseTime(Picoseconds now) const;

    void Ring() override;

    /// Bring into the cache what a refresh of the @p paused priorities needs.
    void Prefetch(uint32_t paused) const
    {
        PrefetchBytes(this, 1);
        PrefetchBytes(m_times.data() + (paused ? __builtin_ctz(paused) : 0), 1);
    }

    const Port* GetPort() const override
    {
        return &m_port;
    }

  private:
    /// Of one priority.
    struct alignas(32) Times
    {
        Picoseconds pausingSince;
        Picoseconds pausedSince;
        Picoseconds pausedUntil;
        Picoseconds watchdogAt; ///< When it next looks, or reopens the queue, if it is watching.
    };

    Picoseconds GetDuration(uint32_t quanta) const;
    void Announce(uint8_t pause, uint8_t resume);
    void BeginPause(uint8_t priority);
    void EndPause(uint8_t priority);
    /// @param time NEVER stops it
    void SetWatchdog(uint8_t priority, Picoseconds time);
    void RingWatchdog(uint8_t priority);
    void Rearm();

    uint8_t m_unsentPause{0};
    uint8_t m_unsentResume{0};
    uint8_t m_unrefreshed{0}; ///< Pauses asked for that the peer has frozen.
    uint8_t m_frozen{0};
    uint8_t m_watching{0}; ///< The priorities whose watchdog runs.
    Port& m_port;
    Picoseconds m_refreshAt{NEVER};
    std::array<Times, PRIORITIES> m_times{};
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_CONTROL_H
