// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-queue-pair.h"

#include "rdma-nic.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-fabric.h"

namespace ns3::rdma
{

QueuePair::QueuePair(Station& station)
    : m_station(&station)
{
}

template <typename Read>
auto
QueuePair::Get(Read read) const
{
    const Visit visit(m_station);
    return m_station->Share([&] { return read(*m_connection); });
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
    const Visit visit(m_station);
    if (!m_connection)
    {
        return;
    }
    const Picoseconds now = m_station->GetFabric().GetTimekeeper().GetNow();
    if (m_connection->failed || m_connection->closedAt <= now)
    {
        Complete({id, verb, CompletionStatus::FLUSHED, verb == Verb::RECV ? 0 : bytes, now});
    }
    else if (verb == Verb::RECV)
    {
        m_connection->responder.PostRecv(bytes, id);
    }
    else
    {
        m_connection->requester.Post(verb, bytes, id, immediate, std::max(now, notBefore));
        m_connection->Update();
    }
}

void
QueuePair::SetCompletionHandler(CompletionHandler handler)
{
    const Visit visit(m_station, Station::Attention::LISTENING);
    m_handler = std::move(handler);
    m_recordsOnly = false;
}

void
QueuePair::SetCompletionRecorder(CompletionHandler recorder)
{
    const Visit visit(m_station);
    m_handler = std::move(recorder);
    m_recordsOnly = true;
}

void
QueuePair::Complete(Completion completion)
{
    completion.retransmissions = m_connection->requester.GetRetransmissions();
    if (m_station->GetNic()->TracesCompletions())
    {
        m_station->Deliver(Notice::Completed{completion, m_own.number, m_serial, true});
    }
    const Notice::Completed notice{completion, m_own.number, m_serial, false};
    if (!m_handler)
    {
        m_completions.push_back(completion);
    }
    else if (m_recordsOnly)
    {
        m_station->Report(notice);
    }
    else
    {
        m_station->Deliver(notice);
    }
}

std::vector<Completion>
QueuePair::Poll()
{
    const Visit visit(m_station);
    return Ranks::Gather(std::exchange(m_completions, {}));
}

void
QueuePair::Close()
{
    const Visit visit(m_station);
    if (m_connection)
    {
        m_connection->EnterErrorState();
    }
    CloseAt(m_station->GetNow());
}

void
QueuePair::CloseAt(Picoseconds time)
{
    if (m_connection)
    {
        m_connection->closedAt = std::min(m_connection->closedAt, time);
    }
    if (!std::exchange(m_retired, true))
    {
        m_station->GetNic()->Retire(m_own.number, time);
    }
}

bool
QueuePair::IsInError() const
{
    return Get([](const Connection& end) { return end.failed; });
}

DataRate
QueuePair::GetRate() const
{
    return Get([](const Connection& end) { return std::llround(end.pacer.GetState().rate); });
}

uint64_t
QueuePair::GetAcknowledgedBytes() const
{
    return Get([](const Connection& end) { return end.pacer.GetState().ackedBytes; });
}

uint64_t
QueuePair::GetReceivedBytes() const
{
    return Get([](const Connection& end) { return end.responder.GetReceivedBytes(); });
}

uint64_t
QueuePair::GetRetransmissions() const
{
    return Get([](const Connection& end) { return end.requester.GetRetransmissions(); });
}

uint64_t
QueuePair::GetDeliveredBytes() const
{
    return Get([](const Connection& end) { return end.responder.GetDeliveredBytes(); });
}

uint64_t
QueuePair::GetUnacknowledgedBytes() const
{
    return Get([](const Connection& end) {
        return end.pacer.GetState().sentBytes - end.pacer.GetState().ackedBytes;
    });
}

} // namespace ns3::rdma
