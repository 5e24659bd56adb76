// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-control.h"

#include "rdma-fabric.h"

#include "ns3/rdma-switch.h"

#include <cmath>

namespace ns3::rdma
{

FlowControl::FlowControl(Port& port)
    : m_port(port)
{
}

uint64_t
FlowControl::GetHeadroom(const Port& port)
{
    // After that frame, the peer sends on while a frame ahead of the pause leaves, while the pause
    // is sent and travels, and until its own frame ends. What is then on the wire still arrives.
    const FabricSettings& settings = port.station->GetSettings();
    const double rounding = std::floor(4 / port.byteTime);
    const uint64_t bytes = std::ceil(2 * port.delay / port.byteTime + 3 * settings.largestFrame +
                                     settings.format.GetPfcSize() + rounding);
    // What left before the link was slowed down is still to arrive.
    return port.station->GetNow() > 0 ? std::max<uint64_t>(bytes, port.headroom) : bytes;
}

Picoseconds
FlowControl::GetDuration(uint32_t quanta) const
{
    constexpr uint32_t QUANTUM_BYTES = 512 / 8;
    return SerializationTime(quanta * QUANTUM_BYTES, m_port.byteTime);
}

void
FlowControl::Announce(uint8_t pause, uint8_t resume)
{
    m_unsentPause = (m_unsentPause & ~resume) | pause;
    m_unsentResume = (m_unsentResume & ~pause) | resume;
    m_port.waiting |= Port::PFC_PENDING;
    m_port.station->Wake(m_port);
    // On a failed link the refreshes might never end. A repair announces the pause again.
    if (!(m_port.pausing & ~m_unrefreshed) || m_port.upSince == NEVER)
    {
        m_refreshAt = NEVER;
    }
    else if (m_refreshAt == NEVER)
    {
        m_refreshAt =
            m_port.station->GetNow() + GetDuration(m_port.station->GetSettings().pauseQuanta) / 2;
    }
    Rearm();
}

void
FlowControl::Pause(uint8_t priority)
{
    m_port.pausing |= 1 << priority;
    m_times[priority].pausingSince = m_port.station->GetNow();
    Announce(1 << priority, 0);
}

void
FlowControl::Resume(uint8_t priority)
{
    m_port.pausing &= ~(1 << priority);
    m_unrefreshed &= ~(1 << priority);
    Announce(0, 1 << priority);
}

void
FlowControl::WriteFrame(Frame& frame)
{
    Station& station = *m_port.station;
    frame.opcode = Opcode::PFC;
    frame.flags = 0;
    frame.priority = CONTROL_QUEUE;
    frame.source = station.GetId();
    frame.size = station.GetSettings().format.GetPfcSize();
    frame.psn = station.GetSettings().pauseQuanta;
    frame.paused = std::exchange(m_unsentPause, 0);
    frame.resumed = std::exchange(m_unsentResume, 0);
    m_port.waiting &= ~Port::PFC_PENDING;
    station.GetCounters().pauseFrames += frame.paused != 0;
}

void
FlowControl::ReadFrame(const Frame& frame)
{
    for (uint32_t named = frame.paused | frame.resumed; named; named &= named - 1)
    {
        const uint8_t priority = __builtin_ctz(named);
        if (frame.resumed >> priority & 1)
        {
            EndPause(priority);
        }
        else if (!IsFrozen(priority))
        {
            m_times[priority].pausedUntil = m_port.station->GetNow() + GetDuration(frame.psn);
            BeginPause(priority);
        }
    }
    Switch* owner = m_port.station->GetSwitch();
    for (uint32_t paused = frame.paused; owner && paused; paused &= paused - 1)
    {
        owner->NotePause(m_port, __builtin_ctz(paused));
    }
    Rearm();
}

void
FlowControl::BeginPause(uint8_t priority)
{
    Station& station = *m_port.station;
    if (m_port.paused >> priority & 1)
    {
        return;
    }
    m_port.paused |= 1 << priority;
    m_times[priority].pausedSince = station.GetNow();
    if (const Switch* owner = station.GetSwitch();
        owner && owner->GetWatchdog().detection && !(m_port.discarding >> priority & 1))
    {
        SetWatchdog(priority, station.GetNow() + owner->GetWatchdog().detection);
    }
    station.Notify(m_port, PortEvent::PAUSE, nullptr, priority);
}

void
FlowControl::EndPause(uint8_t priority)
{
    Station& station = *m_port.station;
    if (!(m_port.paused >> priority & 1))
    {
        return;
    }
    m_port.paused &= ~(1 << priority);
    m_frozen &= ~(1 << priority);
    if (!(m_port.discarding >> priority & 1))
    {
        SetWatchdog(priority, NEVER);
    }
    station.GetCounters().pauseTime += station.GetNow() - m_times[priority].pausedSince;
    station.Wake(m_port);
    station.Notify(m_port, PortEvent::PAUSE, nullptr, priority);
}

void
FlowControl::Restart()
{
    for (uint8_t priority = 0; priority < PRIORITIES; ++priority)
    {
        EndPause(priority);
    }
    m_unrefreshed = 0;
    if (m_port.pausing)
    {
        for (Times& times : m_times)
        {
            times.pausingSince = m_port.station->GetNow();
        }
        Announce(m_port.pausing, 0);
    }
    Rearm();
}

void
FlowControl::Freeze(uint8_t priority)
{
    if (!IsFrozen(priority))
    {
        m_times[priority].pausedUntil = m_port.station->GetNow();
    }
    m_frozen |= 1 << priority;
    Rearm();
}

double
FlowControl::GetOpenPauseTime(Picoseconds now) const
{
    double sum = 0;
    for (uint32_t paused = m_port.paused; paused; paused &= paused - 1)
    {
        const int priority = __builtin_ctz(paused);
        sum += std::min(now, m_times[priority].pausedUntil) - m_times[priority].pausedSince;
    }
    return sum;
}

void
FlowControl::Ring()
{
    Station& station = *m_port.station;
    for (uint32_t timed = m_port.paused | m_watching; timed; timed &= timed - 1)
    {
        const uint8_t priority = __builtin_ctz(timed);
        if (m_times[priority].pausedUntil <= station.GetNow() && !IsFrozen(priority))
        {
            EndPause(priority);
        }
        if (m_watching >> priority & 1 && m_times[priority].watchdogAt <= station.GetNow())
        {
            RingWatchdog(priority);
        }
    }
    if (m_refreshAt <= station.GetNow())
    {
        m_refreshAt = NEVER;
        if (const uint8_t due = m_port.pausing & ~m_unrefreshed)
        {
            Announce(due, 0);
            if (station.GetFabric().GetDeadlockMonitor().Heeds(station.GetNow()))
            {
                station.Report(Notice::LongPause{});
            }
        }
    }
    Rearm();
}

void
FlowControl::SetWatchdog(uint8_t priority, Picoseconds time)
{
    m_times[priority].watchdogAt = time;
    m_watching = (m_watching & ~(1 << priority)) | (time != NEVER) << priority;
}

void
FlowControl::RingWatchdog(uint8_t priority)
{
    Station& station = *m_port.station;
    const Switch::Watchdog& watchdog = station.GetSwitch()->GetWatchdog();
    const uint8_t bit = 1 << priority;
    if (m_port.waiting & bit)
    {
        ++station.GetCounters().watchdogTrips;
        m_port.discarding |= bit;
        SetWatchdog(priority, station.GetNow() + watchdog.recovery);
        station.Flush(m_port, priority, DropReason::WATCHDOG);
        return;
    }
    m_port.discarding &= ~bit;
    const bool watch = m_port.paused & ~m_frozen & bit && watchdog.detection;
    SetWatchdog(priority, watch ? station.GetNow() + watchdog.detection : NEVER);
}

void
FlowControl::Rearm()
{
    Picoseconds next = m_refreshAt;
    for (uint32_t watching = m_watching; watching; watching &= watching - 1)
    {
        next = std::min(next, m_times[__builtin_ctz(watching)].watchdogAt);
    }
    for (uint32_t expiring = m_port.paused & ~m_frozen; expiring; expiring &= expiring - 1)
    {
        next = std::min(next, m_times[__builtin_ctz(expiring)].pausedUntil);
    }
    m_port.station->SetAlarm(*this, next);
}

} // namespace ns3::rdma
