// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-queue-pair.h"

#include "rdma-nic.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-fabric.h"

namespace ns3::rdma
{

QueuePair::QueuePair(Station& station, const TransportSettings& settings, uint8_t priority)
    : m_connection(station, settings, priority)
{
    m_connection.onCompletion = [this](const Completion& completion) { Complete(completion); };
}

void
QueuePair::PostWrite(uint64_t bytes, uint64_t id)
{
    Post(Verb::WRITE, bytes, id);
}

void
QueuePair::PostWriteWithImmediate(uint64_t bytes, uint32_t immediate, uint64_t id)
{
    Post(Verb::WRITE_WITH_IMMEDIATE, bytes, id, immediate);
}

void
QueuePair::PostSend(uint64_t bytes, uint64_t id)
{
    Post(Verb::SEND, bytes, id);
}

void
QueuePair::PostSendWithImmediate(uint64_t bytes, uint32_t immediate, uint64_t id)
{
    Post(Verb::SEND_WITH_IMMEDIATE, bytes, id, immediate);
}

void
QueuePair::PostRead(uint64_t bytes, uint64_t id)
{
    Post(Verb::READ, bytes, id);
}

void
QueuePair::PostRecv(uint64_t bytes, uint64_t id)
{
    Post(Verb::RECV, bytes, id);
}

void
QueuePair::Post(Verb verb, uint64_t bytes, uint64_t id, uint32_t immediate, Picoseconds notBefore)
{
    if (verb != Verb::RECV &&
        (bytes > INT64_MAX || !m_sends || (verb == Verb::READ && !m_peerSends)))
    {
        throw InputError(bytes > INT64_MAX ? "a message has fewer than 2^63 bytes"
                                           : "this connection carries data one way only");
    }
    const Visit visit(m_connection.station);
    const Picoseconds now = m_connection.station->GetFabric().GetTimekeeper().GetNow();
    if (m_connection.failed || m_connection.closedAt <= now)
    {
        Complete({id, verb, CompletionStatus::FLUSHED, verb == Verb::RECV ? 0 : bytes, now});
    }
    else if (verb == Verb::RECV)
    {
        m_connection.responder.PostRecv(bytes, id);
    }
    else
    {
        m_connection.requester.Post(verb, bytes, id, immediate, std::max(now, notBefore));
        m_connection.Update();
    }
}

void
QueuePair::SetCompletionHandler(CompletionHandler handler)
{
    const Visit visit(m_connection.station, Station::Attention::LISTENING);
    m_handler = std::move(handler);
    m_recordsOnly = false;
}

void
QueuePair::SetCompletionRecorder(CompletionHandler recorder)
{
    const Visit visit(m_connection.station);
    m_handler = std::move(recorder);
    m_recordsOnly = true;
}

void
QueuePair::Complete(const Completion& completion)
{
    Station& station = *m_connection.station;
    station.GetNic()->TraceCompletion(m_connection, completion);
    if (!m_handler)
    {
        m_completions.push_back(completion);
        return;
    }
    // A copy runs, since a handler may replace itself. Only a retired queue pair, which no worker
    // thread reaches, can be freed before then.
    auto call = [this, keep = Ptr<QueuePair>(m_retired ? this : nullptr), completion] {
        if (const CompletionHandler handler = m_handler)
        {
            handler(completion);
        }
    };
    if (m_recordsOnly)
    {
        station.Report(call);
    }
    else
    {
        station.Deliver(call);
    }
}

std::vector<Completion>
QueuePair::Poll()
{
    const Visit visit(m_connection.station);
    return std::exchange(m_completions, {});
}

void
QueuePair::Close()
{
    const Visit visit(m_connection.station);
    m_connection.EnterErrorState();
    CloseAt(m_connection.station->GetNow());
}

void
QueuePair::CloseAt(Picoseconds time)
{
    m_connection.closedAt = std::min(m_connection.closedAt, time);
    if (!std::exchange(m_retired, true))
    {
        m_connection.station->GetNic()->Retire(m_connection.number, time);
    }
}

bool
QueuePair::IsInError() const
{
    const Visit visit(m_connection.station);
    return m_connection.failed;
}

DataRate
QueuePair::GetRate() const
{
    const Visit visit(m_connection.station);
    return std::llround(m_connection.pacer.GetState().rate);
}

uint64_t
QueuePair::GetAcknowledgedBytes() const
{
    const Visit visit(m_connection.station);
    return m_connection.pacer.GetState().ackedBytes;
}

uint64_t
QueuePair::GetReceivedBytes() const
{
    const Visit visit(m_connection.station);
    return m_connection.responder.GetReceivedBytes();
}

uint64_t
QueuePair::GetRetransmissions() const
{
    const Visit visit(m_connection.station);
    return m_connection.requester.GetRetransmissions();
}

uint64_t
QueuePair::GetDeliveredBytes() const
{
    const Visit visit(m_connection.station);
    return m_connection.responder.GetDeliveredBytes();
}

uint64_t
QueuePair::GetUnacknowledgedBytes() const
{
    const Visit visit(m_connection.station);
    return m_connection.pacer.GetState().sentBytes - m_connection.pacer.GetState().ackedBytes;
}

} // namespace ns3::rdma
