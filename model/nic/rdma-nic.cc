// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-nic.h"

#include "rdma-receive-queue.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-foreign-traffic.h"
#include "ns3/rdma-hash.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

uint32_t
CountTelemetryHops(uint32_t links)
{
    return std::min<uint32_t>(links - 1, UINT8_MAX);
}

BitsPerSecond
GetLineRate(const Connection& end)
{
    return end.station->GetFabric().GetTopology().GetLink(end.station->GetId(), end.port->id).rate;
}

} // namespace

void
Nic::Attach(Station& station)
{
    m_station = &station;
    station.Attach(this);
    m_sendQueues.resize(station.GetPorts().size());
    m_queuePairs.resize(FIRST_NUMBER);
}

void
Nic::DoDispose()
{
    for (const Ptr<QueuePair>& end : m_queuePairs)
    {
        if (end)
        {
            // Handlers often hold their own queue pair.
            end->m_handler = nullptr;
            end->m_station = nullptr;
        }
    }
    m_queuePairs.clear();
    m_connections.clear();
    m_station = nullptr;
    m_algorithm = nullptr;
    Object::DoDispose();
}

void
Nic::SetGuide(std::shared_ptr<NicGuide> guide)
{
    const Visit visit(m_station);
    m_guide = std::move(guide);
}

NodeId
Nic::GetId() const
{
    return m_station->GetId();
}

Fabric*
Nic::GetFabric() const
{
    return m_station ? &m_station->GetFabric() : nullptr;
}

void
Nic::Configure()
{
    if (!m_algorithmType.IsChildOf(CongestionOps::GetTypeId()) || !m_algorithmType.HasConstructor())
    {
        throw InputError(m_algorithmType.GetName() +
                         " is not a congestion control algorithm with a constructor");
    }
    if (!m_algorithm || m_algorithm->GetInstanceTypeId() != m_algorithmType)
    {
        ObjectFactory factory;
        factory.SetTypeId(m_algorithmType);
        m_algorithm = factory.Create<CongestionOps>();
    }
    m_needs = m_algorithm->GetNeeds();
    if (m_window != WINDOW_AUTO)
    {
        m_needs.window = m_window;
    }
    m_settings = {m_mtu,
                  m_ackInterval,
                  m_recovery == RECOVERY_AUTO ? m_station->GetSettings().reorders
                                              : m_recovery == RECOVERY_SELECTIVE,
                  m_needs.Has(CongestionNeeds::TELEMETRY),
                  m_needs.Has(CongestionNeeds::CNPS) && m_cnpOnAck,
                  m_acksIgnorePause,
                  m_retryCount,
                  m_rnrRetryCount,
                  m_rnrTimer,
                  ToPicoseconds(m_timeout),
                  ToInterval(m_minTimeout),
                  m_reorderAllowance.IsStrictlyNegative() ? -1 : ToPicoseconds(m_reorderAllowance)};
    Timekeeper& timekeeper = GetFabric()->GetTimekeeper();
    timekeeper.LimitWindow(m_settings.timeout ? m_settings.timeout : NEVER);
    if (!m_needs.Has(CongestionNeeds::CLOCK_FREE))
    {
        Ranks::Refuse(m_algorithmType.GetName() + ", which is not CLOCK_FREE,");
        timekeeper.Attend(*m_station, Station::Attention::EAGER);
    }
}

uint32_t
Nic::GetExtraBytes(uint32_t links) const
{
    const WireFormat& format = m_station->GetSettings().format;
    return (m_needs.Has(CongestionNeeds::TELEMETRY)
                ? format.GetTelemetryBytes(CountTelemetryHops(links))
                : 0) +
           (m_needs.Has(CongestionNeeds::TIMESTAMPS) ? format.GetTimestampBytes() : 0);
}

uint32_t
Nic::GetLargestFrame() const
{
    uint32_t links = 1;
    if (m_needs.Has(CongestionNeeds::TELEMETRY))
    {
        for (const PathSummary& path : GetFabric()->GetExtremePaths())
        {
            links = std::max(links, path.links);
        }
    }
    const FabricSettings& fabric = m_station->GetSettings();
    const uint32_t size =
        fabric.format.GetDataSize(Opcode::WRITE_ONLY_IMMEDIATE, m_mtu, GetExtraBytes(links));
    // Connections keep the MTU and the algorithm that they were made with.
    return m_queuePairs.size() > FIRST_NUMBER ? std::max(size, fabric.largestFrame) : size;
}

Picoseconds
Nic::GetIdealTime(NodeId peer, uint64_t bytes) const
{
    Fabric& fabric = *GetFabric();
    fabric.ApplyChanges();
    const WireFormat& format = fabric.GetSettings().format;
    const uint32_t mtu = std::min(m_mtu, fabric.GetNic(peer)->m_mtu);
    const uint64_t count = CountPackets(bytes, mtu);
    const uint32_t rest = bytes - (count - 1) * mtu;
    // With no telemetry, so that slowdowns under different algorithms share a denominator.
    const FrameTrain train{count,
                           count == 1 ? format.GetDataSize(Opcode::WRITE_ONLY, rest)
                                      : format.GetDataSize(Opcode::WRITE_FIRST, mtu),
                           format.GetDataSize(Opcode::WRITE_MIDDLE, mtu),
                           format.GetDataSize(Opcode::WRITE_LAST, rest),
                           format.GetAckSize()};
    return fabric.GetPaths().GetIdealTime(GetId(), peer, train, fabric.GetSettings().reorders);
}

CongestionState
Nic::MakeState(const PathSummary& own, uint32_t mtu, uint32_t extraBytes) const
{
    Fabric& fabric = *GetFabric();
    const WireFormat& format = fabric.GetSettings().format;
    CongestionState state{};
    state.now = m_station->GetNow();
    state.switches = own.links - 1;
    const auto cover = [&](const PathSummary& path) {
        const Picoseconds rtt =
            2 * path.delay +
            SerializationTime(format.GetRoundTripBytes(mtu, extraBytes), path.byteTime);
        state.baseRtt = std::max(state.baseRtt, rtt);
        state.window = state.bdp = std::max(state.bdp, rtt / ByteTime(path.bottleneck));
    };
    cover(own);
    if (m_uniformRtt)
    {
        std::for_each(fabric.GetExtremePaths().begin(), fabric.GetExtremePaths().end(), cover);
    }
    return state;
}

void
Nic::PrefetchQueuePair(uint32_t number) const
{
    PrefetchBytes(PeekPointer(m_queuePairs[number]), sizeof(QueuePair));
    PrefetchBytes(m_station->IsLocal() ? m_connections[number] : nullptr, CACHE_LINE);
}

void
Nic::PrefetchRetired() const
{
    if (!m_retired.empty() && m_station->IsLocal())
    {
        PrefetchQueuePair(m_retired.front().number);
        PrefetchBytes(m_connections[m_retired.front().number], sizeof(Connection));
    }
}

void
Nic::PrefetchRetiredAlgorithm() const
{
    if (!m_retired.empty() && m_station->IsLocal())
    {
        m_connections[m_retired.front().number]->PrefetchAlgorithm();
    }
}

uint32_t
Nic::TakeNumber()
{
    // Not before all of the old queue pair's completions have been handed out.
    if (!m_retired.empty() &&
        m_retired.front().time + GetFabric()->GetTimekeeper().GetMaxLag() < m_station->GetNow())
    {
        const uint32_t number = m_retired.Pop().number;
        if (m_station->IsLocal())
        {
            m_connections[number]->Flush();
        }
        m_queuePairs[number]->m_handler = nullptr;
        return number;
    }
    if (m_queuePairs.size() > PSN_MASK)
    {
        throw InputError("host " + std::to_string(GetId()) +
                         " has used all 2^24 queue pair numbers at once");
    }
    m_queuePairs.emplace_back();
    return m_queuePairs.size() - 1;
}

Ptr<QueuePair>
Nic::CreateEnd(uint32_t entropy, bool sends)
{
    const auto end = Create<QueuePair>(*m_station);
    end->m_own = {GetId(), TakeNumber(), entropy};
    end->m_serial = m_endsMade++;
    end->m_sends = sends;
    return m_queuePairs[end->m_own.number] = end;
}

Nic::Opening
Nic::Prepare(const QueuePair& end, const PathSummary& path, uint32_t mtu) const
{
    const uint16_t extraBytes = end.m_sends ? GetExtraBytes(path.links) : 0;
    CongestionState state = end.m_sends ? MakeState(path, mtu, extraBytes) : CongestionState{};
    state.mtu = mtu;
    return {{GetId(),
             end.m_own.number,
             end.m_own.entropy,
             extraBytes,
             m_needs.Has(CongestionNeeds::CNPS),
             m_needs.Has(CongestionNeeds::MARK_ECHO) || m_settings.cnpOnAck,
             m_settings.cnpOnAck,
             m_receiveQueue && m_receiveQueue->GetResponse() == ReceiveQueue::RNR,
             m_receiveQueue && m_receiveQueue->GetResponse() == ReceiveQueue::DUP_ACK,
             m_needs.cnpInterval,
             state.baseRtt},
            state};
}

void
Nic::Open(QueuePair& end,
          const Nic& initiator,
          uint8_t priority,
          const Opening& own,
          const Opening& other)
{
    if (!m_station->IsLocal())
    {
        return;
    }
    TransportSettings settings = m_settings;
    settings.mtu = own.state.mtu;
    settings.selective = initiator.m_settings.selective;
    end.m_connection = std::make_unique<Connection>(end, *m_station, settings, priority);
    Connection& connection = *end.m_connection;
    m_connections.resize(m_queuePairs.size());
    m_connections[end.m_own.number] = &connection;
    connection.number = end.m_own.number;
    connection.entropy = end.m_own.entropy;
    connection.extraBytes = own.description.extraBytes;
    connection.peer.node = end.m_peer.node;
    connection.Route();
    // One turn of the PSN space up, so that a stale number is never negative.
    const uint64_t first = initiator.m_initialPsn + PSN_MASK + 1;
    connection.responder.Start(first);
    if (end.m_sends)
    {
        CongestionState state = own.state;
        state.rate = state.lineRate = GetLineRate(connection);
        state.minRate = m_minRate.GetBitRate() ? m_minRate.GetBitRate() : state.lineRate / 100;
        connection.telemetryHops = CountTelemetryHops(state.switches + 1);
        CongestionNeeds needs = m_needs;
        Ptr<CongestionOps> algorithm = m_algorithm->Fork();
        if (m_guide)
        {
            algorithm = m_guide->Wrap(algorithm, needs.window);
        }
        connection.pacer.Start(algorithm, state, needs, m_pacing);
        const double usualCap = m_station->GetSettings().reorders ? 4 : 1;
        connection.requester.Start(first, m_selectiveCap > 0 ? m_selectiveCap : usualCap);
    }
    connection.Meet(other.description);
}

Nic::Ends
Nic::Connect(Ptr<Nic> peer, const ConnectOptions& options)
{
    const auto [priority, oneWay, entropies] = options;
    if (!peer || peer == this || !m_station || peer->GetFabric() != GetFabric() ||
        priority >= PRIORITIES)
    {
        throw InputError(
            "a connection needs two different hosts of one fabric, and a priority from 0 to 7");
    }
    Fabric& fabric = *GetFabric();
    fabric.UsePriorities(1 << priority);
    peer->PrefetchRetired();
    PrefetchRetired();
    const PathSummary outward = fabric.GetPaths().GetSummary(GetId(), peer->GetId());
    const PathSummary homeward = fabric.GetPaths().GetSummary(peer->GetId(), GetId());
    if (!outward.links || !homeward.links)
    {
        throw InputError("hosts " + std::to_string(GetId()) + " and " +
                         std::to_string(peer->GetId()) + " cannot reach each other");
    }
    const Visit here(m_station);
    const Visit there(peer->m_station);
    const uint64_t key = uint64_t{Scramble(uint64_t{fabric.GetSettings().salt} << 32 | GetId())}
                             << 32 |
                         m_connectionsMade++;
    const auto [out, back] = entropies.value_or(std::pair(Scramble(key), Scramble(~key)));
    const Ends ends{CreateEnd(out, true), peer->CreateEnd(back, !oneWay)};
    ends.local->m_peer = ends.remote->m_own;
    ends.remote->m_peer = ends.local->m_own;
    ends.local->m_peerSends = !oneWay;
    if (m_station->IsLocal() || peer->m_station->IsLocal())
    {
        const uint32_t mtu = std::min(m_mtu, peer->m_mtu);
        const Opening local = Prepare(*ends.local, outward, mtu);
        const Opening remote = peer->Prepare(*ends.remote, homeward, mtu);
        Open(*ends.local, *this, priority, local, remote);
        peer->Open(*ends.remote, *this, priority, remote, local);
    }
    return ends;
}

void
Nic::Retire(uint32_t number, Picoseconds time)
{
    m_retired.Push({number, time});
}

inline Connection*
Nic::Find(const Frame& frame) const
{
    // The entropy tells a late frame of a closed connection from one of its number's new owner.
    Connection& connection = *m_connections[frame.queuePair];
    return connection.peer.entropy == frame.entropy && m_station->GetNow() < connection.closedAt
               ? &connection
               : nullptr;
}

void
Nic::Receive(Frame* frame)
{
    if (frame->opcode == Opcode::FOREIGN)
    {
        ReceiveForeign(*m_station, frame);
    }
    else if (Connection* connection = Find(*frame))
    {
        if (m_guide)
        {
            m_guide->Receive(*connection, *frame);
        }
        connection->Receive(frame);
    }
    else
    {
        m_station->GetPool().Return(frame);
    }
}

bool
Nic::MayComplete(const Frame& frame) const
{
    if (frame.opcode == Opcode::FOREIGN)
    {
        return true;
    }
    const Connection* connection = Find(frame);
    return connection && connection->MayComplete(frame);
}

void
Nic::Reroute()
{
    for (Connection* connection : m_connections)
    {
        if (connection && connection->Route())
        {
            if (m_queuePairs[connection->number]->m_sends)
            {
                connection->pacer.SetLineRate(GetLineRate(*connection));
            }
            connection->Update();
        }
    }
}

void
Nic::WatchCompletions()
{
    const Visit visit(m_station, Station::Attention::LISTENING);
    m_tracesCompletions = true;
}

void
Nic::WatchRates()
{
    const Visit visit(m_station, Station::Attention::EAGER);
    m_tracesRates = true;
}

void
Nic::TraceRate(const Connection& connection)
{
    m_rateTrace(connection.number, std::llround(connection.pacer.GetState().rate));
}

void
Nic::Hear(const Notice::Completed& completed)
{
    if (completed.forTrace)
    {
        m_completionTrace(completed.number, completed.completion);
        return;
    }
    // Copies, since a handler may replace itself or free its queue pair.
    const Ptr<QueuePair> end = m_queuePairs[completed.number];
    if (end->m_serial != completed.serial)
    {
        return;
    }
    if (const CompletionHandler handler = end->m_handler)
    {
        handler(completed.completion);
    }
    else if (m_station->IsLocal())
    {
        end->m_completions.push_back(completed.completion);
    }
}

bool
Nic::IsPausingForGood() const
{
    return m_receiveQueue && m_receiveQueue->HasStoppedForGood();
}

void
Nic::SetReceiveQueue(ReceiveQueue* queue)
{
    if (m_receiveQueue || m_queuePairs.size() > FIRST_NUMBER)
    {
        throw InputError("host " + std::to_string(GetId()) +
                         (m_receiveQueue
                              ? " has a receive queue already"
                              : " has connections already: give it its receive queue first"));
    }
    m_receiveQueue = queue;
}

void
Nic::Hear(Notice::Lost lost, Picoseconds time)
{
    Fabric& fabric = *GetFabric();
    for (int side = 0; side < 2; ++side)
    {
        const Ptr<QueuePair> end = fabric.GetNic(lost.host)->m_queuePairs[lost.number];
        if (end->m_peer.entropy != lost.entropy || std::exchange(end->m_lossReported, true))
        {
            return;
        }
        ++m_timersToStart;
        Simulator::Schedule(ToTime(time + fabric.GetTimekeeper().GetMaxLag()) - Simulator::Now(),
                            &RunAction,
                            [this, end] {
                                --m_timersToStart;
                                const Visit visit(end->m_station);
                                if (end->m_connection)
                                {
                                    end->m_connection->requester.ExpectLosses();
                                }
                            });
        lost = {end->m_peer.node, end->m_peer.number, end->m_own.entropy};
    }
}

} // namespace ns3::rdma
