// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-responder.h"

#include "rdma-connection.h"
#include "rdma-receive-queue.h"

namespace ns3::rdma
{

namespace
{

constexpr bool
EndsSend(Opcode opcode)
{
    return IsAnyOf<Opcode::SEND_LAST,
                   Opcode::SEND_LAST_IMMEDIATE,
                   Opcode::SEND_ONLY,
                   Opcode::SEND_ONLY_IMMEDIATE>(opcode);
}

constexpr bool
EndsRecv(Opcode opcode)
{
    return EndsSend(opcode) || HasImmediate(opcode);
}

constexpr bool
NeedsRecv(Opcode opcode)
{
    return opcode == Opcode::SEND_FIRST || EndsRecv(opcode);
}

} // namespace

void
Responder::Meet(ReceiveQueue* queue)
{
    m_queue = queue;
    m_flow = queue ? queue->Open(m_connection) : nullptr;
}

uint64_t
Responder::GetDeliveredBytes() const
{
    if (!m_queue)
    {
        return m_receivedBytes;
    }
    m_queue->CatchUp();
    return m_flow->drainedBytes;
}

inline bool
Responder::IsPacing() const
{
    return m_queue && m_queue->GetSignaller().IsPacing();
}

bool
Responder::MayComplete(const Frame& request) const
{
    return EndsRecv(request.opcode) || m_heldCompletions > 0;
}

uint8_t
Responder::CompleteRecv(const Request& request)
{
    const Recv recv = m_recvs.Pop();
    const bool fits = !EndsSend(request.opcode) || m_messageBytes <= recv.bytes;
    const bool immediate = HasImmediate(request.opcode);
    const Completion completion{recv.id,
                                Verb::RECV,
                                fits ? CompletionStatus::SUCCESS
                                     : CompletionStatus::LOCAL_LENGTH_ERROR,
                                m_messageBytes,
                                m_connection.station->GetNow(),
                                immediate,
                                immediate ? request.immediate : 0};
    if (m_queue && fits)
    {
        m_queue->CompleteLater(*m_flow, completion);
        return SYNDROME_ACK;
    }
    if (m_queue)
    {
        ReceiveQueue::Close(*m_flow);
    }
    m_connection.Complete(completion);
    return fits ? SYNDROME_ACK : SYNDROME_INVALID_REQUEST;
}

inline uint8_t
Responder::Execute(const Request& request)
{
    if (NeedsRecv(request.opcode) && m_recvs.empty())
    {
        return SYNDROME_RNR + m_connection.settings.rnrTimer;
    }
    m_messageBytes += request.payload;
    if (EndsMessage(request.opcode))
    {
        if (EndsRecv(request.opcode) && CompleteRecv(request) != SYNDROME_ACK)
        {
            return SYNDROME_INVALID_REQUEST;
        }
        m_messageBytes = 0;
        ++m_msn;
    }
    m_receivedBytes += request.payload;
    m_nakSent = false;
    ++m_expected;
    return SYNDROME_ACK;
}

void
Responder::Hold(uint64_t packet, const Request& request)
{
    while (m_held.size() <= packet - m_expected)
    {
        m_held.Push({});
    }
    Request& place = m_held[packet - m_expected];
    m_heldCompletions += !place.present && EndsRecv(request.opcode);
    place = request;
}

uint8_t
Responder::ExecuteHeld()
{
    const uint64_t arrived = m_expected;
    while (!m_held.empty() && m_held.front().present)
    {
        const Request request = std::exchange(m_held.front(), {});
        m_heldCompletions -= EndsRecv(request.opcode);
        if (const uint8_t syndrome = Execute(request); syndrome != SYNDROME_ACK)
        {
            m_refusedButStored = m_expected > arrived ? m_expected : m_refusedButStored;
            return syndrome;
        }
        m_held.Pop();
    }
    return SYNDROME_ACK;
}

bool
Responder::Store(Frame* frame, uint64_t packet)
{
    Station& station = *m_connection.station;
    if (m_queue->GetResponse() == ReceiveQueue::DUP_ACK)
    {
        m_queue->GetSignaller().NoteRequest(*m_flow, station.GetNow());
    }
    const uint64_t ahead = packet - m_expected;
    const bool isNew = ahead == 0 ? !NeedsRecv(frame->opcode) || !m_recvs.empty()
                                  : packet > m_expected && m_connection.settings.selective &&
                                        (ahead >= m_held.size() || !m_held[ahead].present);
    if (!isNew || packet == m_refusedButStored || m_queue->Store(*m_flow, frame->payload))
    {
        return true;
    }
    // A host that has stopped for good goes silent, so that its senders give up.
    if (ahead == 0 && m_queue->GetResponse() == ReceiveQueue::RNR && !m_queue->IsBeyondHope())
    {
        Answer(frame, SYNDROME_RNR + m_queue->GetRnrTimer());
    }
    else
    {
        station.Drop(*m_connection.port, frame, DropReason::TARGET_FULL);
    }
    return false;
}

void
Responder::Receive(Frame* frame)
{
    const uint64_t packet = ExpandPsn(frame->psn, m_expected);
    m_marked |= (frame->flags & Frame::MARKED) != 0;
    if (frame->opcode == Opcode::READ_REQUEST)
    {
        ReceiveRead(frame, packet);
        return;
    }
    if (m_queue && !Store(frame, packet))
    {
        return;
    }
    if (packet > m_expected)
    {
        ReceiveEarly(frame, packet);
        return;
    }
    uint8_t syndrome = SYNDROME_ACK;
    bool answer = frame->flags & Frame::ACK_REQUEST || IsPacing();
    if (packet == m_expected)
    {
        const Request request{frame->opcode, true, frame->payload, frame->immediate};
        if (m_held.empty())
        {
            syndrome = Execute(request);
        }
        else
        {
            Hold(packet, request);
            syndrome = ExecuteHeld();
            answer = true;
        }
    }
    if (answer || syndrome != SYNDROME_ACK)
    {
        Answer(frame, syndrome);
    }
    else
    {
        m_connection.station->GetPool().Return(frame);
    }
}

void
Responder::ReceiveEarly(Frame* frame, uint64_t packet)
{
    if (m_connection.settings.selective)
    {
        Hold(packet, {frame->opcode, true, frame->payload, frame->immediate});
        frame->selectivePsn = frame->psn;
        Answer(frame, SYNDROME_SEQUENCE, true);
    }
    else if (!m_nakSent)
    {
        Answer(frame, SYNDROME_SEQUENCE);
    }
    else
    {
        m_connection.station->GetPool().Return(frame);
    }
}

void
Responder::ReceiveRead(Frame* frame, uint64_t packet)
{
    const bool selective = m_connection.settings.selective;
    if (packet > m_expected && !selective)
    {
        ReceiveEarly(frame, packet);
        return;
    }
    if (packet < m_expected && !selective && !m_replies.empty())
    {
        size_t lastRead = m_replies.size() - 1;
        while (m_replies[lastRead].ack)
        {
            --lastRead;
        }
        // The requester has gone back, and will ask again for all that is still to be sent. Those
        // further requests follow the replay of the first, and must not cancel it.
        if (packet < m_replies[lastRead].end)
        {
            m_connection.ReportSilence();
            DropReplies();
        }
    }
    const uint64_t end = packet + CountPackets(frame->length, m_connection.settings.mtu);
    m_replies.Push({nullptr, packet, packet, end, frame->length, frame->sentAt});
    const bool fillsGap = packet <= m_expected && !m_held.empty();
    if (packet <= m_expected && m_held.empty() && end > m_expected)
    {
        m_expected = end;
        m_nakSent = false;
        ++m_msn;
    }
    // Out of order, it is answered at once and only its numbers are held.
    for (uint64_t each = std::max(packet, m_expected); each < end; ++each)
    {
        Hold(each,
             {each == packet ? Opcode::READ_REQUEST : Opcode::READ_RESPONSE_MIDDLE, true, 0, 0});
    }
    m_connection.Update();
    if (fillsGap)
    {
        Answer(frame, ExecuteHeld());
    }
    else
    {
        m_connection.station->GetPool().Return(frame);
    }
}

void
Responder::Answer(Frame* frame, uint8_t syndrome, bool selective)
{
    const bool positive = syndrome == SYNDROME_ACK;
    if (positive && m_queue && std::exchange(m_ackedUpTo, m_expected) == m_expected &&
        m_queue->GetResponse() == ReceiveQueue::DUP_ACK)
    {
        syndrome = SYNDROME_RE_ACK;
    }
    if (!positive)
    {
        Counters& counters = m_connection.station->GetCounters();
        counters.naks += syndrome == SYNDROME_SEQUENCE;
        counters.rnrNaks += syndrome < SYNDROME_SEQUENCE;
        m_nakSent = true;
    }
    frame->psn = (m_expected - positive) & PSN_MASK;
    frame->syndrome = syndrome;
    frame->msn = m_msn & PSN_MASK;
    m_connection.PrepareAck(*frame, std::exchange(m_marked, false), selective);
    if (syndrome == SYNDROME_INVALID_REQUEST)
    {
        m_connection.EnterErrorState();
    }
    SendInTurn(frame);
    if (IsPacing() && !m_connection.failed)
    {
        RepeatAck();
    }
}

void
Responder::RepeatAck()
{
    // What has not been said cannot be repeated.
    for (int copies = std::exchange(m_ackedUpTo, m_expected) == m_expected ? 1 : 2; copies > 0;
         --copies)
    {
        Frame* frame = m_connection.station->GetPool().Take();
        frame->opcode = Opcode::ACKNOWLEDGE;
        frame->flags = 0;
        frame->sentAt = Frame::UNPROMPTED;
        frame->psn = (m_expected - 1) & PSN_MASK;
        frame->syndrome = SYNDROME_ACK;
        frame->msn = m_msn & PSN_MASK;
        m_connection.PrepareAck(*frame, false, false);
        SendInTurn(frame);
    }
    ++m_connection.station->GetCounters().duplicateAcks;
}

void
Responder::SendInTurn(Frame* ack)
{
    if (m_replies.empty())
    {
        m_connection.SendAck(ack);
    }
    else
    {
        m_replies.Push({ack});
    }
}

void
Responder::Emit(Frame& frame)
{
    Reply& reply = m_replies.front();
    const bool first = reply.next == reply.first;
    const bool last = reply.next + 1 == reply.end;
    frame.opcode = first ? (last ? Opcode::READ_RESPONSE_ONLY : Opcode::READ_RESPONSE_FIRST)
                         : (last ? Opcode::READ_RESPONSE_LAST : Opcode::READ_RESPONSE_MIDDLE);
    frame.psn = reply.next++ & PSN_MASK;
    frame.syndrome = SYNDROME_ACK;
    frame.msn = m_msn & PSN_MASK;
    frame.payload = std::min<uint64_t>(reply.bytesLeft, m_connection.settings.mtu);
    frame.sentAt = reply.requestedAt;
    reply.bytesLeft -= frame.payload;
    m_connection.PrepareData(frame, false);
    m_connection.pacer.OnSend(m_connection.station->GetNow(), frame.size);
    if (last)
    {
        m_replies.Pop();
        // The port has yet to start this frame, and would let an ACK leave before it.
        Port& port = *m_connection.port;
        port.busyUntil =
            m_connection.station->GetNow() + SerializationTime(frame.size, port.byteTime);
        while (!m_replies.empty() && m_replies.front().ack)
        {
            m_connection.SendAck(m_replies.Pop().ack);
        }
    }
}

void
Responder::DropReplies()
{
    while (!m_replies.empty())
    {
        if (Frame* ack = m_replies.Pop().ack)
        {
            m_connection.station->GetPool().Return(ack);
        }
    }
}

void
Responder::Flush()
{
    if (m_flow)
    {
        ReceiveQueue::Close(*m_flow);
    }
    DropReplies();
    m_held.clear();
    m_heldCompletions = 0;
    while (!m_recvs.empty())
    {
        m_connection.Complete({m_recvs.Pop().id,
                               Verb::RECV,
                               CompletionStatus::FLUSHED,
                               0,
                               m_connection.station->GetNow()});
    }
}

} // namespace ns3::rdma
