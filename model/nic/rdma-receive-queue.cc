// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-receive-queue.h"

#include "rdma-nic.h"

#include "ns3/rdma-accessors.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(ReceiveQueue);

TypeId
ReceiveQueue::GetTypeId()
{
    constexpr uint32_t FIXED_AT_CONSTRUCTION = TypeId::ATTR_GET | TypeId::ATTR_CONSTRUCT;
    static TypeId tid =
        TypeId("ns3::rdma::ReceiveQueue")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<ReceiveQueue>()
            .AddAttribute("Size",
                          "Bytes of payload that it holds.",
                          FIXED_AT_CONSTRUCTION,
                          UintegerValue(512000),
                          MakeUintegerAccessor(&ReceiveQueue::m_size),
                          MakeUintegerChecker<uint64_t>(1, INT64_MAX))
            .AddAttribute("Response",
                          "What the NIC does as it fills.",
                          FIXED_AT_CONSTRUCTION,
                          EnumValue(DUP_ACK),
                          MakeEnumMemberAccessor(&ReceiveQueue::m_response),
                          MakeEnumChecker(DROP, "Drop", RNR, "Rnr", PFC, "Pfc", DUP_ACK, "DupAck"))
            .AddAttribute("Threshold",
                          "Bytes above which DupAck paces. 0 gives a quarter of the longest path's "
                          "bandwidth-delay product.",
                          FIXED_AT_CONSTRUCTION,
                          UintegerValue(0),
                          MakeUintegerAccessor(&ReceiveQueue::m_threshold),
                          MakeUintegerChecker<uint64_t>())
            .AddAttribute("PacketCost",
                          "The time that each packet takes, besides that of its bytes.",
                          FIXED_AT_CONSTRUCTION,
                          TimeValue(Time(0)),
                          MakeTimeAccessor(&ReceiveQueue::m_packetCost),
                          MakeTimeChecker(Time(0), Seconds(1)))
            .AddAttribute("RnrTimer",
                          "InfiniBand's code for the wait that Rnr asks for: 1 is 10 us.",
                          FIXED_AT_CONSTRUCTION,
                          UintegerValue(1),
                          MakeUintegerAccessor(&ReceiveQueue::m_rnrTimer),
                          MakeUintegerChecker<uint8_t>(0, 31))
            .AddTraceSource(
                "BytesInQueue",
                "A packet has arrived or drained.",
                MakeWatchedTraceAccessor<&ReceiveQueue::WatchBytes>(&ReceiveQueue::m_bytesTrace),
                "ns3::rdma::ReceiveQueue::BytesTracedCallback");
    return tid;
}

void
ReceiveQueue::Install(Ptr<Nic> nic)
{
    Fabric& fabric = *nic->GetFabric();
    fabric.PrepareChange();
    nic->SetReceiveQueue(this);
    m_station = &fabric.GetStation(nic->GetId());
    m_cost = ToPicoseconds(m_packetCost);
    fabric.GetNode(nic->GetId())->AggregateObject(this);
}

void
ReceiveQueue::DoDispose()
{
    m_station = nullptr;
    Object::DoDispose();
}

void
ReceiveQueue::Configure()
{
    const uint32_t mtu = m_station->GetNic()->GetMtu();
    const std::string name = "the receive queue of host " + std::to_string(m_station->GetId());
    uint64_t headroom = 0;
    for (Port& port : m_station->GetPorts())
    {
        if (m_response == PFC)
        {
            port.headroom = FlowControl::GetHeadroom(port);
            headroom += port.headroom;
        }
    }
    if (m_size < headroom + mtu)
    {
        throw InputError(name + " is too small: it has " + std::to_string(m_size) +
                         " bytes and needs at least " + std::to_string(headroom + mtu) +
                         " for one packet" + (headroom ? " and its PFC headroom" : ""));
    }
    if (m_threshold >= m_size)
    {
        throw InputError(name + " must be larger than its threshold");
    }
    if (m_response == PFC && m_station->GetSwitch())
    {
        throw InputError(name + " cannot pause links that also carry other hosts' frames");
    }
    m_pauseAbove = m_response == PFC ? m_size - headroom : m_size;
    m_signaller.Configure(m_threshold, m_size, uint64_t{mtu} * m_station->GetPorts().size());
    if (m_pausing)
    {
        SetPausing(true);
    }
}

void
ReceiveQueue::SetDrainSchedule(std::shared_ptr<const DrainSchedule> schedule)
{
    NS_ABORT_MSG_IF(m_station, "Set the schedule before the queue is installed.");
    m_schedule = std::move(schedule);
}

void
ReceiveQueue::SetDrainRate(DataRate rate)
{
    const Visit visit(m_station);
    CatchUp();
    if (!m_ownSchedule)
    {
        m_schedule = m_ownSchedule = std::make_shared<DrainSchedule>(*m_schedule);
    }
    m_ownSchedule->Set(m_station->GetNow(), rate.GetBitRate());
    if (!m_entries.empty())
    {
        m_headDrainsAt = m_schedule->GetEnd(m_headStartsAt, m_entries.front().bytes);
    }
    Rearm();
}

uint64_t
ReceiveQueue::GetBytes()
{
    const Visit visit(m_station);
    CatchUp();
    return m_station->Share([&] { return m_bytes; });
}

uint64_t
ReceiveQueue::GetPeakBytes()
{
    const Visit visit(m_station);
    return m_station->Share([&] { return m_peakBytes; });
}

uint64_t
ReceiveQueue::GetDrainedBytes()
{
    GetBytes();
    return m_station->Share([&] { return m_drainedBytes; });
}

uint64_t
ReceiveQueue::GetThreshold() const
{
    return m_station ? m_station->Share([&] { return m_signaller.GetThreshold(); })
                     : m_signaller.GetThreshold();
}

void
ReceiveQueue::WatchBytes()
{
    const Visit visit(m_station, Station::Attention::EAGER);
    CatchUp();
    m_traced = true;
    Rearm();
}

Ptr<TargetFlow>
ReceiveQueue::Open(Connection& connection)
{
    const auto flow = Create<TargetFlow>();
    flow->connection = &connection;
    m_signaller.NotePath(connection.peer.baseRtt / connection.port->byteTime);
    return flow;
}

void
ReceiveQueue::Close(TargetFlow& flow)
{
    while (!flow.completions.empty())
    {
        Completion completion = flow.completions.Pop();
        completion.time = flow.connection->station->GetNow();
        completion.status = CompletionStatus::FLUSHED;
        flow.connection->Complete(completion);
    }
    flow.unlink();
    flow.connection = nullptr;
}

void
ReceiveQueue::StartHead(Picoseconds time)
{
    m_headStartsAt = time + m_cost;
    m_headDrainsAt =
        m_entries.empty() ? NEVER : m_schedule->GetEnd(m_headStartsAt, m_entries.front().bytes);
}

bool
ReceiveQueue::Store(TargetFlow& flow, uint32_t bytes)
{
    CatchUp();
    if (m_bytes + bytes > m_size)
    {
        return false;
    }
    if (m_response == DUP_ACK)
    {
        m_signaller.NoteArrival(flow, m_bytes);
    }
    m_entries.Push({&flow, bytes, 0});
    if (m_entries.size() == 1)
    {
        StartHead(m_station->GetNow());
    }
    m_bytes += bytes;
    m_peakBytes = std::max(m_peakBytes, m_bytes);
    if (m_bytes > m_pauseAbove && !m_pausing)
    {
        SetPausing(true);
    }
    Rearm();
    if (m_traced)
    {
        m_bytesTrace(m_bytes);
    }
    return true;
}

void
ReceiveQueue::CompleteLater(TargetFlow& flow, const Completion& completion)
{
    CatchUp();
    if (m_entries.empty())
    {
        flow.connection->Complete(completion);
        return;
    }
    flow.completions.Push(completion);
    m_completing.Push(&flow);
    ++m_entries.back().completions;
    Rearm();
}

void
ReceiveQueue::FinishHead()
{
    const Entry entry = m_entries.Pop();
    m_bytes -= entry.bytes;
    m_drainedBytes += entry.bytes;
    entry.flow->drainedBytes += entry.bytes;
    StartHead(m_headDrainsAt);
    for (uint32_t i = 0; i < entry.completions; ++i)
    {
        if (const Ptr<TargetFlow> flow = m_completing.Pop(); flow->connection)
        {
            Completion completion = flow->completions.Pop();
            completion.time = m_station->GetNow();
            flow->connection->Complete(completion);
        }
    }
    if (m_signaller.IsPacing())
    {
        m_signaller.NoteDrained(entry.bytes, m_bytes, m_station->GetNow());
    }
    if (m_pausing && (m_bytes == 0 || m_bytes + 3 * m_station->GetNic()->GetMtu() <= m_pauseAbove))
    {
        SetPausing(false);
    }
    if (m_traced)
    {
        m_bytesTrace(m_bytes);
    }
}

void
ReceiveQueue::CatchUp()
{
    while (m_headDrainsAt <= m_station->GetNow())
    {
        FinishHead();
    }
}

void
ReceiveQueue::SetPausing(bool pausing)
{
    m_pausing = pausing;
    for (Port& port : m_station->GetPorts())
    {
        const uint32_t wanted = pausing ? m_station->GetSettings().lanes.GetUsed() : 0;
        for (uint32_t changed = wanted ^ port.pausing; changed; changed &= changed - 1)
        {
            FlowControl& control = port.GetFlowControl();
            pausing ? control.Pause(__builtin_ctz(changed))
                    : control.Resume(__builtin_ctz(changed));
        }
    }
}

void
ReceiveQueue::Rearm()
{
    const bool watched = m_signaller.IsPacing() || m_pausing || m_traced || !m_completing.empty();
    if (const Picoseconds time = watched ? m_headDrainsAt : NEVER; time != m_ringAt)
    {
        m_station->SetAlarm(*this, m_ringAt = time);
    }
}

void
ReceiveQueue::Ring()
{
    m_ringAt = NEVER;
    CatchUp();
    Rearm();
}

bool
ReceiveQueue::IsBeyondHope() const
{
    return HasStoppedForGood() &&
           (!m_ownSchedule || m_station->GetNow() - m_headStartsAt > 100 * MILLISECOND);
}

} // namespace ns3::rdma
