// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-requester.h"

#include "rdma-connection.h"

#include <boost/range/irange.hpp>
#include <cmath>

namespace ns3::rdma
{

namespace
{

/// A quarter of the PSN space, so that a READ on top of it still compares correctly.
constexpr uint64_t MAX_IN_FLIGHT = (1 << 22) - 1;
/// The most that one READ request asks for. A RETH holds 32 bits.
constexpr uint64_t MAX_READ_BYTES = 1 << 30;
/// Selective repeat learns of a lost response from the answer to a later request.
constexpr uint64_t SELECTIVE_READ_PACKETS = 16;
constexpr uint8_t UNLIMITED_RNR_RETRIES = 7;

/// @return the wait that an RNR NAK's code stands for: 10, 20, 30, 40, 60, 80, 120 us and so on
Picoseconds
GetRnrWait(uint8_t code)
{
    const uint8_t step = code == 0 ? 32 : code;
    return 10 * MICROSECOND * (step == 1 ? 1 : (2 + step % 2) << (step / 2 - 1));
}

} // namespace

Requester::Requester(Connection& connection)
    : m_connection(connection),
      m_timer(connection)
{
}

void
Requester::Start(uint64_t first, double selectiveCap)
{
    m_unacked = m_next = m_neverSent = m_end = m_answerDueUpTo = first;
    m_packetCap = MAX_IN_FLIGHT;
    const TransportSettings& settings = m_connection.settings;
    if (settings.selective)
    {
        m_scoreboard = std::make_unique<Scoreboard>(first);
        m_packetCap = std::clamp<double>(
            std::ceil(selectiveCap * m_connection.pacer.GetState().bdp / settings.mtu),
            1,
            MAX_IN_FLIGHT);
    }
}

void
Requester::HeedRepeats()
{
    const CongestionState& state = m_connection.pacer.GetState();
    m_repeats = std::make_unique<DupAckPacer>(state.baseRtt, state.bdp / m_connection.settings.mtu);
}

void
Requester::Post(Verb verb, uint64_t bytes, uint64_t id, uint32_t immediate, Picoseconds time)
{
    const uint64_t first = m_end;
    m_end += CountPackets(bytes, m_connection.settings.mtu);
    m_messages.Push({first, m_end, m_postedBytes, bytes, id, time, immediate, verb});
    m_postedBytes += bytes;
}

const Requester::Message&
Requester::Find(uint64_t packet) const
{
    const auto indices = boost::irange(m_messages.size());
    return m_messages[*std::partition_point(indices.begin(), indices.end(), [&](size_t index) {
        return m_messages[index].end <= packet;
    })];
}

uint64_t
Requester::GetByte(const Message& message, uint64_t packet) const
{
    return message.firstByte +
           std::min((packet - message.first) * m_connection.settings.mtu, message.bytes);
}

bool
Requester::IsWindowOpen() const
{
    const CongestionState& state = m_connection.pacer.GetState();
    return m_next - m_unacked < m_packetCap && !m_timer.IsProbing() &&
           m_connection.pacer.Allows(state.sentBytes - state.ackedBytes);
}

inline Picoseconds
Requester::GetPacedTime(const Message& message) const
{
    const Picoseconds time = std::max(m_heldUntil, message.readyAt);
    return m_repeats && message.verb != Verb::READ ? std::max(time, m_repeats->GetReadyTime())
                                                   : time;
}

Picoseconds
Requester::GetReadyTime() const
{
    if (m_scoreboard && m_scoreboard->HasLost())
    {
        return GetPacedTime(Find(m_scoreboard->PeekLost()));
    }
    // With no answer due, nothing else would ever open the window.
    if (m_next == m_end || (AwaitsAnswer() && !IsWindowOpen()))
    {
        return NEVER;
    }
    return GetPacedTime(m_messages[m_current]);
}

uint64_t
Requester::WriteReadRequest(Frame& frame, const Message& message, uint64_t packet) const
{
    uint64_t packets =
        std::min({message.end - packet, MAX_READ_BYTES / m_connection.settings.mtu, MAX_IN_FLIGHT});
    if (m_scoreboard)
    {
        packets = packet < m_next ? 1 : std::min(packets, SELECTIVE_READ_PACKETS);
    }
    frame.opcode = Opcode::READ_REQUEST;
    frame.length = GetByte(message, packet + packets) - GetByte(message, packet);
    frame.payload = 0;
    return packets;
}

void
Requester::WriteData(Frame& frame, const Message& message, uint64_t packet) const
{
    const bool first = packet == message.first;
    const bool last = packet + 1 == message.end;
    const bool immediate = last && (message.verb == Verb::WRITE_WITH_IMMEDIATE ||
                                    message.verb == Verb::SEND_WITH_IMMEDIATE);
    frame.opcode =
        GetDataOpcode(message.verb <= Verb::WRITE_WITH_IMMEDIATE, first, last, immediate);
    frame.length = immediate ? message.immediate : std::min<uint64_t>(message.bytes, UINT32_MAX);
    frame.payload = GetByte(message, packet + 1) - GetByte(message, packet);
}

void
Requester::Emit(Frame& frame)
{
    const Picoseconds now = m_connection.station->GetNow();
    const bool selected = m_scoreboard && m_scoreboard->HasLost();
    const uint64_t packet = selected ? m_scoreboard->TakeLost() : m_next;
    const Message& message = selected ? Find(packet) : m_messages[m_current];
    const bool isRead = message.verb == Verb::READ;
    uint64_t end = packet + 1;
    if (isRead)
    {
        end = packet + WriteReadRequest(frame, message, packet);
    }
    else
    {
        WriteData(frame, message, packet);
    }
    frame.psn = packet & PSN_MASK;
    frame.sentAt = now;
    m_connection.PrepareData(frame, !isRead);

    const bool resent = packet < m_neverSent;
    m_retransmissions += resent;
    m_connection.station->GetCounters().retransmissions += resent;
    m_neverSent = std::max(m_neverSent, end);
    for (uint64_t each = packet; m_scoreboard && each < end; ++each)
    {
        m_scoreboard->NoteSent(each, isRead, now);
    }
    if (!selected)
    {
        m_next = end;
        m_current += end == message.end;
        m_connection.pacer.GetState().sentBytes = GetByte(message, end);
    }
    m_connection.pacer.OnSend(now, frame.size);
    if (m_repeats && !isRead)
    {
        m_repeats->NoteSend(now);
    }

    if (++m_sinceAckRequest >= m_connection.settings.ackInterval || end == message.end || isRead ||
        selected || !IsWindowOpen() || (m_repeats && m_repeats->IsPacing()))
    {
        frame.flags |= Frame::ACK_REQUEST;
        m_sinceAckRequest = 0;
        if (!AwaitsAnswer())
        {
            m_timer.Start(now);
        }
        m_answerDueUpTo = std::max(m_answerDueUpTo, end);
    }
}

void
Requester::Complete(CompletionStatus status)
{
    const Message message = m_messages.Pop();
    m_current -= m_current > 0;
    m_connection.station->GetCounters().messages += status == CompletionStatus::SUCCESS;
    m_connection.Complete(
        {message.id, message.verb, status, message.bytes, m_connection.station->GetNow()});
}

void
Requester::Retire(uint64_t end)
{
    if (end <= m_unacked)
    {
        return;
    }
    m_unacked = end;
    m_rnrRetriesUsed = 0;
    while (!m_messages.empty() && m_messages.front().end <= end)
    {
        Complete(CompletionStatus::SUCCESS);
    }
    CongestionState& state = m_connection.pacer.GetState();
    const uint64_t ackedBytes =
        m_messages.empty() ? m_postedBytes : GetByte(m_messages.front(), end);
    m_connection.station->GetCounters().acknowledgedBytes += ackedBytes - state.ackedBytes;
    state.ackedBytes = ackedBytes;
    if (m_next < end)
    {
        Rewind();
    }
    m_timer.NoteProgress();
    if (m_messages.empty())
    {
        m_timer.Stop();
    }
}

bool
Requester::Acknowledge(uint64_t end)
{
    if (m_scoreboard)
    {
        m_scoreboard->NoteExecuted(end);
        Retire(m_scoreboard->GetFirst());
        return false;
    }
    uint64_t finished = end;
    for (size_t i = 0; i < m_messages.size() && m_messages[i].first < finished; ++i)
    {
        finished = m_messages[i].verb == Verb::READ ? m_messages[i].first : finished;
    }
    Retire(finished);
    return m_unacked < end;
}

void
Requester::Rewind()
{
    m_next = m_answerDueUpTo = m_unacked;
    m_current = 0;
    m_connection.pacer.GetState().sentBytes = m_connection.pacer.GetState().ackedBytes;
}

void
Requester::RecoverFromGap()
{
    ExpectLosses();
    // All that was in flight behind the gap tells of it again.
    if (std::exchange(m_gapAt, m_unacked) != m_unacked)
    {
        Rewind();
    }
}

void
Requester::FindLosses(const Frame& frame)
{
    const FabricSettings& fabric = m_connection.station->GetSettings();
    Picoseconds allowance = m_connection.settings.reorderAllowance;
    if (allowance < 0)
    {
        allowance = !fabric.reorders ? 0 : m_timer.ExpectsLosses() ? m_timer.GetRtt() : LATEST;
    }
    // A READ has no ACKs, so nothing would undo a cut for its loss.
    if (m_scoreboard->ExpireBefore(frame.sentAt - allowance) &&
        !(m_scoreboard->HasLost() && Find(m_scoreboard->PeekLost()).verb == Verb::READ))
    {
        m_connection.pacer.OnLoss(m_connection.station->GetNow(), false);
    }
}

void
Requester::ReceiveRnrNak(const Frame& frame, uint64_t packet)
{
    const Picoseconds now = m_connection.station->GetNow();
    if (now < m_heldUntil)
    {
        return;
    }
    const uint8_t allowed = m_connection.settings.rnrRetryCount;
    if (allowed != UNLIMITED_RNR_RETRIES && !m_connection.peer.rnrIsFlowControl &&
        m_rnrRetriesUsed++ == allowed)
    {
        Fail(packet, CompletionStatus::RNR_RETRY_EXCEEDED);
        return;
    }
    m_heldUntil = now + GetRnrWait(frame.syndrome - SYNDROME_RNR);
    m_timer.NoteProgress();
    m_timer.Start(m_heldUntil);
    if (m_scoreboard)
    {
        m_scoreboard->NoteLost(packet);
    }
    else
    {
        Rewind();
    }
}

void
Requester::Sample(const Frame& frame, uint64_t ackedBytes)
{
    static const std::vector<TelemetryHop> noHops;
    const Picoseconds now = m_connection.station->GetNow();
    const bool marked = frame.flags & Frame::ECHO;
    m_timer.NoteRtt(now - frame.sentAt);
    if (marked && m_connection.settings.cnpOnAck)
    {
        m_connection.pacer.OnCnp(now);
    }
    m_connection.pacer.OnAck(now,
                             {now - frame.sentAt,
                              ackedBytes,
                              marked,
                              frame.flags & Frame::TELEMETRY ? frame.annex->hops : noHops,
                              frame.flags & Frame::GUIDED ? frame.annex->guide : RateGuide()});
}

void
Requester::ReceiveAck(const Frame& frame)
{
    const Picoseconds now = m_connection.station->GetNow();
    const bool positive = frame.syndrome <= SYNDROME_ACK;
    const uint64_t end = ExpandPsn(frame.psn, m_unacked) + positive;
    if (m_repeats && frame.syndrome == SYNDROME_ACK)
    {
        m_repeats->NoteAck(end, now);
    }
    else if (m_repeats)
    {
        m_repeats->NoteAnswer(now);
    }
    if (!positive && !(frame.flags & Frame::SELECTIVE))
    {
        ExpectLosses();
    }
    if (m_messages.empty() || end > m_neverSent)
    {
        return;
    }
    Pacer& pacer = m_connection.pacer;
    const uint64_t ackedBefore = pacer.GetState().ackedBytes;
    const bool stale = end < m_unacked;
    if (frame.flags & Frame::SELECTIVE)
    {
        m_scoreboard->NoteReceived(ExpandPsn(frame.selectivePsn, m_unacked));
    }
    const bool readDataMissing = Acknowledge(end);
    if (frame.sentAt == Frame::UNPROMPTED)
    {
        return;
    }
    Sample(frame, pacer.GetState().ackedBytes - ackedBefore);

    if (positive || frame.flags & Frame::SELECTIVE)
    {
        if (m_scoreboard)
        {
            FindLosses(frame);
        }
        else if (readDataMissing)
        {
            RecoverFromGap();
        }
    }
    else if (stale || end == m_neverSent)
    {
        return;
    }
    else if (frame.syndrome < SYNDROME_SEQUENCE)
    {
        ReceiveRnrNak(frame, end);
    }
    else if (frame.syndrome != SYNDROME_SEQUENCE)
    {
        Fail(end, CompletionStatus::REMOTE_INVALID_REQUEST);
    }
    else if (pacer.GetState().ackedBytes > ackedBefore || m_timer.UseRetry())
    {
        if (Find(end).verb != Verb::READ)
        {
            pacer.OnLoss(now, false);
        }
        Rewind();
    }
    else
    {
        Fail(m_unacked, CompletionStatus::RETRY_EXCEEDED);
    }
}

void
Requester::ReceiveReadResponse(const Frame& frame)
{
    const uint64_t packet = ExpandPsn(frame.psn, m_unacked);
    if (packet < m_unacked || packet >= m_neverSent)
    {
        return;
    }
    m_responsesUpTo = std::max(m_responsesUpTo, packet + 1);
    if (m_scoreboard)
    {
        m_scoreboard->NoteReceived(packet);
        Retire(m_scoreboard->GetFirst());
        FindLosses(frame);
    }
    else if (Acknowledge(packet))
    {
        RecoverFromGap();
    }
    else
    {
        Retire(packet + 1);
    }
}

bool
Requester::MayComplete(const Frame& frame) const
{
    if (m_messages.empty())
    {
        return false;
    }
    const uint64_t end = m_messages.front().end;
    const bool isAck = frame.opcode == Opcode::ACKNOWLEDGE;
    if (isAck && frame.syndrome > SYNDROME_ACK && !(frame.flags & Frame::SELECTIVE))
    {
        return true;
    }
    return ExpandPsn(frame.psn, m_unacked) + 1 >= end || (!isAck && m_responsesUpTo >= end);
}

void
Requester::TimeOut(bool mayRetry)
{
    const Picoseconds now = m_connection.station->GetNow();
    ++m_connection.station->GetCounters().timeouts;
    if (!mayRetry)
    {
        Fail(m_unacked, CompletionStatus::RETRY_EXCEEDED);
        return;
    }
    if (m_messages.front().verb != Verb::READ)
    {
        m_connection.pacer.OnLoss(now, true);
    }
    if (m_scoreboard)
    {
        // The answer to this one shows which of the others are lost.
        m_scoreboard->NoteLost(m_unacked);
        m_timer.Start(now);
    }
    else
    {
        Rewind();
    }
    m_connection.Update();
}

void
Requester::Fail(uint64_t packet, CompletionStatus status)
{
    while (m_messages.front().end <= packet)
    {
        Complete(CompletionStatus::FLUSHED);
    }
    Complete(status);
    m_connection.EnterErrorState();
}

void
Requester::Flush()
{
    while (!m_messages.empty())
    {
        Complete(CompletionStatus::FLUSHED);
    }
    m_unacked = m_next = m_neverSent = m_answerDueUpTo = m_end;
    m_scoreboard = nullptr;
    m_timer.Stop();
}

} // namespace ns3::rdma
