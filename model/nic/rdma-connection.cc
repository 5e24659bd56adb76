// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-connection.h"

#include "rdma-nic.h"

#include "ns3/rdma-hash.h"

namespace ns3::rdma
{

Connection::Connection(QueuePair& owner,
                       Station& host,
                       const TransportSettings& transport,
                       uint8_t trafficClass)
    : station(&host),
      priority(trafficClass),
      settings(transport),
      m_owner(owner)
{
}

void
Connection::Meet(const Peer& other)
{
    peer = other;
    responder.Meet(station->GetNic()->GetReceiveQueue());
    if (peer.repeatsAcks)
    {
        requester.HeedRepeats();
    }
}

bool
Connection::Route()
{
    static thread_local std::vector<Hop> scratch;
    const FabricSettings& fabric = station->GetSettings();
    const Hops hops =
        fabric.routing->GetHops({station->GetId(), station->GetId(), peer.node, entropy, 0, 0},
                                scratch);
    if (hops.count == 0 && port)
    {
        return false;
    }
    if (port)
    {
        station->GetNic()->GetSendQueue(port->id).Remove(*this);
    }
    // With no route, frames go by the first port to be dropped, until there is one.
    firstHop = hops.count ? hops.first[Pick(entropy, hops.count)] : Hop{};
    port = &station->GetPort(firstHop.port);
    priority = fabric.lanes.GetPriority(priority, firstHop.lane);
    return hops.count > 0;
}

inline void
Connection::Address(Frame& frame) const
{
    frame.ingress.port = Frame::LOCAL;
    frame.destination = peer.node;
    frame.source = station->GetId();
    frame.lane = firstHop.lane;
    frame.priority = priority;
    frame.queuePair = peer.number;
    frame.routeState = firstHop.state;
    frame.entropy = entropy;
}

void
Connection::PrepareData(Frame& frame, bool acknowledged) const
{
    Address(frame);
    frame.flags = Frame::ECN_CAPABLE;
    frame.size = station->GetSettings().format.GetDataSize(frame.opcode,
                                                           frame.payload,
                                                           acknowledged ? extraBytes : 0);
    if (acknowledged && settings.telemetry)
    {
        frame.flags |= Frame::TELEMETRY;
        frame.telemetryHops = telemetryHops;
        frame.GetAnnex().hops.clear();
        frame.annex->hops.reserve(telemetryHops);
    }
}

void
Connection::PrepareAck(Frame& frame, bool marked, bool selective) const
{
    const uint32_t extra = (frame.opcode < Opcode::READ_REQUEST ? peer.extraBytes : 0) +
                           selective * WireFormat::SELECTIVE_PSN + (guide ? WireFormat::GUIDE : 0);
    Address(frame);
    frame.opcode = Opcode::ACKNOWLEDGE;
    frame.size = station->GetSettings().format.GetAckSize(extra);
    frame.flags = (frame.flags & Frame::TELEMETRY) | (marked && peer.wantsEcho ? Frame::ECHO : 0) |
                  (selective ? Frame::SELECTIVE : 0) |
                  (settings.acksIgnorePause ? Frame::IGNORES_PAUSE : 0);
    if (guide)
    {
        frame.flags |= Frame::GUIDED;
        frame.GetAnnex().guide = guide;
    }
}

void
Connection::SendAck(Frame* frame)
{
    station->Send(*port, frame, settings.acksIgnorePause ? CONTROL_QUEUE : priority);
}

void
Connection::AnswerMark(const Frame& frame)
{
    if (peer.cnpOnAck && IsRequest(frame.opcode))
    {
        ++station->GetCounters().cnps;
        return;
    }
    if (station->GetNow() < m_nextCnp)
    {
        return;
    }
    m_nextCnp = station->GetNow() + peer.cnpInterval;
    ++station->GetCounters().cnps;
    Frame* cnp = station->GetPool().Take();
    Address(*cnp);
    cnp->opcode = Opcode::CNP;
    cnp->flags = 0;
    cnp->psn = 0;
    cnp->priority = CONTROL_QUEUE;
    cnp->size = station->GetSettings().format.GetCnpSize();
    station->Send(*port, cnp, CONTROL_QUEUE);
}

void
Connection::Receive(Frame* frame)
{
    if (frame->flags & Frame::MARKED && peer.wantsCnps)
    {
        AnswerMark(*frame);
    }
    if (IsRequest(frame->opcode))
    {
        responder.Receive(frame);
        return;
    }
    if (frame->opcode == Opcode::ACKNOWLEDGE)
    {
        requester.ReceiveAck(*frame);
    }
    else if (frame->opcode == Opcode::CNP)
    {
        pacer.OnCnp(station->GetNow());
    }
    else
    {
        requester.ReceiveReadResponse(*frame);
    }
    station->GetPool().Return(frame);
    Update();
}

bool
Connection::MayComplete(const Frame& frame) const
{
    return IsRequest(frame.opcode) ? responder.MayComplete(frame)
                                   : frame.opcode != Opcode::CNP && requester.MayComplete(frame);
}

Frame*
Connection::Emit()
{
    Frame* frame = station->GetPool().Take();
    m_replyWentLast = responder.HasReplies() &&
                      (!m_replyWentLast || requester.GetReadyTime() > station->GetNow());
    if (m_replyWentLast)
    {
        responder.Emit(*frame);
    }
    else
    {
        requester.Emit(*frame);
    }
    Update();
    return frame;
}

void
Connection::Update()
{
    Nic& nic = *station->GetNic();
    const Picoseconds ready = responder.HasReplies() ? 0 : requester.GetReadyTime();
    if (ready == NEVER)
    {
        nic.GetSendQueue(port->id).Remove(*this);
    }
    else
    {
        const Picoseconds time = std::max(ready, pacer.GetNextSend());
        nic.GetSendQueue(port->id).Set(*this, time, station->GetNow());
        station->Wake(*port, time);
    }
    if (nic.TracesRates() && m_tracedRate != pacer.GetState().rate)
    {
        m_tracedRate = pacer.GetState().rate;
        nic.TraceRate(*this);
    }
}

void
Connection::Complete(const Completion& completion)
{
    m_owner.Complete(completion);
}

void
Connection::PrefetchResponder() const
{
    PrefetchBytes(this, sizeof(Connection) - sizeof(pacer) - sizeof(requester));
}

void
Connection::PrefetchAlgorithm() const
{
    // Its size is unknown. One that reads telemetry keeps the last.
    PrefetchBytes(pacer.GetAlgorithm(), (settings.telemetry ? 6 : 3) * CACHE_LINE);
}

void
Connection::PrefetchOwner(bool forRequest) const
{
    if (forRequest ? responder.HasRecvs() : requester.HasSentAll())
    {
        PrefetchBytes(&m_owner, sizeof(QueuePair));
        station->GetNic()->PrefetchNumber(number);
    }
}

void
Connection::ReportSilence()
{
    station->Report(Notice::Lost{peer.node, peer.number, entropy});
}

void
Connection::EnterErrorState()
{
    Flush();
    ReportSilence();
}

void
Connection::Flush()
{
    failed = true;
    closedAt = std::min(closedAt, station->GetNow());
    requester.Flush();
    responder.Flush();
    Update();
}

} // namespace ns3::rdma
