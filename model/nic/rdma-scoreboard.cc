// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-scoreboard.h"

namespace ns3::rdma
{

Scoreboard::Entry*
Scoreboard::Find(uint64_t packet)
{
    return packet - m_first < m_entries.size() ? &m_entries[packet - m_first] : nullptr;
}

bool
Scoreboard::IsPending(const Transmission& sent)
{
    const Entry* entry = Find(sent.packet);
    return entry && entry->state == IN_FLIGHT && entry->sentAt == sent.time;
}

void
Scoreboard::Tidy()
{
    // A request that the peer only holds may yet be refused for want of a RECV.
    while (!m_entries.empty() && m_entries.front().state == RECEIVED &&
           (m_entries.front().isRead || m_first < m_executed))
    {
        m_entries.Pop();
        ++m_first;
    }
    while (!m_transmissions.empty() && !IsPending(m_transmissions.front()))
    {
        m_transmissions.Pop();
    }
    while (!m_lost.empty() && (!Find(m_lost.front()) || Find(m_lost.front())->state != LOST))
    {
        m_lost.Pop();
    }
}

void
Scoreboard::NoteSent(uint64_t packet, bool isRead, Picoseconds now)
{
    if (Entry* entry = Find(packet))
    {
        *entry = {now, IN_FLIGHT, isRead};
        Tidy();
    }
    else
    {
        m_entries.Push({now, IN_FLIGHT, isRead});
    }
    m_transmissions.Push({packet, now});
}

void
Scoreboard::NoteReceived(uint64_t packet)
{
    if (Entry* entry = Find(packet))
    {
        entry->state = RECEIVED;
        Tidy();
    }
}

void
Scoreboard::NoteExecuted(uint64_t end)
{
    for (m_executed = std::max(m_executed, m_first); m_executed < end; ++m_executed)
    {
        if (Entry* entry = Find(m_executed); entry && !entry->isRead)
        {
            entry->state = RECEIVED;
        }
    }
    Tidy();
}

void
Scoreboard::NoteLost(uint64_t packet)
{
    if (Entry* entry = Find(packet);
        entry && entry->state != LOST && (entry->isRead || packet >= m_executed))
    {
        entry->state = LOST;
        m_lost.Push(packet);
    }
}

bool
Scoreboard::ExpireBefore(Picoseconds time)
{
    bool any = false;
    while (!m_transmissions.empty() && m_transmissions.front().time < time)
    {
        if (const Transmission sent = m_transmissions.Pop(); IsPending(sent))
        {
            NoteLost(sent.packet);
            any = true;
        }
    }
    return any;
}

uint64_t
Scoreboard::TakeLost()
{
    return m_lost.Pop();
}

} // namespace ns3::rdma
