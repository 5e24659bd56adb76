// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-overlay-connection.h"

#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

constexpr uint64_t REQUEST_HEADER = 40; ///< Bytes: call, source, span, sequence, oldest and tag.
constexpr uint64_t REPLY_HEADER = 8;
/// Each is replaced as it completes, so this need only cover the SENDs of one tick.
constexpr int RECEIVE_DEPTH = 8;

/// @return the bytes of two lengths, the targets, and the visited as a list or else a bitmap
uint64_t
GetSearchSize(const OverlaySearch& search)
{
    constexpr uint64_t WORD = sizeof(OverlayRank);
    const uint64_t visited = std::count(search.visited.begin(), search.visited.end(), true);
    return WORD * (2 + search.targets.size()) +
           std::min<uint64_t>(WORD * visited, (search.visited.size() + 7) / 8);
}

} // namespace

uint64_t
OverlayConnection::GetSize(const OverlayRequest& request)
{
    return REQUEST_HEADER + (request.span ? 0 : GetSearchSize(request.search)) +
           request.message.bytes;
}

OverlayConnection::OverlayConnection(Ptr<QueuePair> queuePair, Time timeout)
    : m_queuePair(queuePair),
      m_timeout(timeout)
{
}

std::shared_ptr<OverlayConnection>
OverlayConnection::Open(const Nic::Ends& ends,
                        const Time& timeout,
                        Server serve,
                        std::function<void()> failed)
{
    auto local = std::make_shared<OverlayConnection>(ends.local, timeout);
    const auto remote = std::make_shared<OverlayConnection>(ends.remote, timeout);
    local->m_peer = remote;
    local->m_failed = std::move(failed);
    remote->m_peer = local;
    remote->m_serve = std::move(serve);
    local->Listen();
    remote->Listen();
    return local;
}

void
OverlayConnection::Listen()
{
    m_queuePair->SetCompletionHandler(
        [self = shared_from_this()](const Completion& completion) { self->Complete(completion); });
    for (int i = 0; i < RECEIVE_DEPTH; ++i)
    {
        m_queuePair->PostRecv(INT64_MAX);
    }
}

void
OverlayConnection::Call(OverlayRequest request, OverlayReplyHandler handler)
{
    const uint64_t bytes = GetSize(request);
    m_calls.emplace(m_nextCall, std::move(handler));
    Send({m_nextCall++, std::move(request)}, bytes);
}

void
OverlayConnection::Send(Envelope envelope, uint64_t bytes)
{
    if (!m_queuePair)
    {
        return;
    }
    if (const auto peer = m_peer.lock())
    {
        peer->m_inbound.push_back(std::move(envelope));
    }
    m_queuePair->PostSend(bytes);
    if (m_posted++ == m_completed)
    {
        Watch();
    }
}

void
OverlayConnection::Complete(const Completion& completion)
{
    if (!m_queuePair)
    {
        return;
    }
    if (completion.status != CompletionStatus::SUCCESS)
    {
        Fail();
    }
    else if (completion.verb == Verb::RECV)
    {
        m_queuePair->PostRecv(INT64_MAX);
        Receive();
    }
    else
    {
        ++m_completed;
    }
    // Removed and not cancelled, since it would still put off the end of the run.
    if (m_posted == m_completed && m_calls.empty())
    {
        Simulator::Remove(m_timer);
    }
}

void
OverlayConnection::Receive()
{
    Envelope envelope = std::move(m_inbound.front());
    m_inbound.pop_front();
    if (auto* reply = std::get_if<OverlayReply>(&envelope.content))
    {
        m_calls.extract(envelope.call).mapped()(std::move(*reply));
        return;
    }
    m_serve(std::get<OverlayRequest>(std::move(envelope.content)),
            [weak = weak_from_this(), call = envelope.call](OverlayReply reply) {
                uint64_t bytes = REPLY_HEADER;
                for (const OverlaySearch& search : reply)
                {
                    bytes += GetSearchSize(search);
                }
                if (const auto self = weak.lock())
                {
                    self->Send({call, std::move(reply)}, bytes);
                }
            });
}

void
OverlayConnection::Watch()
{
    m_progress = m_completed + m_queuePair->GetAcknowledgedBytes();
    Simulator::Remove(m_timer);
    m_timer = Simulator::Schedule(m_timeout, &OverlayConnection::Check, this);
}

void
OverlayConnection::Check()
{
    if (m_posted == m_completed)
    {
        m_queuePair->PostWrite(0);
        ++m_posted;
    }
    else if (m_progress == m_completed + m_queuePair->GetAcknowledgedBytes())
    {
        Fail();
        return;
    }
    Watch();
}

void
OverlayConnection::Fail()
{
    const auto keep = shared_from_this();
    const Ptr<QueuePair> queuePair = std::exchange(m_queuePair, nullptr);
    Simulator::Remove(m_timer);
    queuePair->Close();
    queuePair->SetCompletionHandler(nullptr);
    if (m_failed)
    {
        m_failed();
    }
    for (const auto& [call, handler] : std::exchange(m_calls, {}))
    {
        handler(std::nullopt);
    }
}

} // namespace ns3::rdma
