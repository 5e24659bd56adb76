// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-overlay-member.h"

#include "rdma-binomial-overlay.h"

#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <cmath>

namespace ns3::rdma
{

OverlayMember::OverlayMember(BinomialOverlay& overlay, OverlayRank rank, Ptr<Nic> nic)
    : m_overlay(overlay),
      m_rank(rank),
      m_nic(nic),
      m_protocol(
          overlay.GetGraph(),
          rank,
          *this,
          [this](const OverlayMessage& message) { m_overlay.m_deliveredTrace(m_rank, message); },
          [this](const OverlayMessage& message, const std::vector<OverlayRank>& unreached) {
              m_overlay.m_finishedTrace(message, unreached);
          })
{
    UintegerValue mtu;
    nic->GetAttribute("Mtu", mtu);
    m_mtu = mtu.Get();
}

bool
OverlayMember::Suspects(OverlayRank neighbour) const
{
    const auto known = m_neighbours.find(neighbour);
    return known != m_neighbours.end() &&
           (!known->second.linkUp || Simulator::Now() < known->second.suspectUntil);
}

void
OverlayMember::Call(OverlayRank neighbour, OverlayRequest request, OverlayReplyHandler handler)
{
    // Copies that shared the host's one port would all arrive as late as the last of them.
    const Topology& topology = m_nic->GetFabric()->GetTopology();
    const auto& ports = topology.GetPorts(m_nic->GetId());
    const Time wait = Max(m_portFreeAt - Simulator::Now(), Time());
    if (ports.size() == 1)
    {
        const WireFormat& format = m_nic->GetFabric()->GetSettings().format;
        const uint64_t bytes = OverlayConnection::GetSize(request);
        const uint64_t headers =
            CountPackets(bytes, m_mtu) * format.GetDataSize(Opcode::SEND_MIDDLE, 0);
        const double byteTime = ByteTime(topology.GetLinks()[ports[0].link].rate);
        m_portFreeAt = Simulator::Now() + wait + ToTime(std::llround((bytes + headers) * byteTime));
    }
    Simulator::ScheduleWithContext(
        m_nic->GetObject<Node>()->GetId(),
        wait,
        &RunAction,
        [this, neighbour, request = std::move(request), handler = std::move(handler)] {
            Post(neighbour, request, handler);
        });
}

void
OverlayMember::Post(OverlayRank neighbour, OverlayRequest request, OverlayReplyHandler handler)
{
    if (Suspects(neighbour))
    {
        handler(std::nullopt);
        return;
    }
    std::shared_ptr<OverlayConnection>& connection = m_neighbours[neighbour].connection;
    if (!connection)
    {
        connection = Connect(neighbour);
    }
    connection->Call(std::move(request), std::move(handler));
}

std::shared_ptr<OverlayConnection>
OverlayMember::Connect(OverlayRank neighbour)
{
    constexpr int64_t ROUND_TRIPS = 4;
    OverlayMember& peer = *m_overlay.m_members[neighbour];
    const Nic::Ends ends = m_nic->Connect(peer.m_nic, {m_overlay.m_priority});
    const Picoseconds roundTrip = m_nic->GetIdealTime(peer.m_nic->GetId(), 0);
    return OverlayConnection::Open(
        ends,
        m_overlay.m_timeout + ToTime(ROUND_TRIPS * roundTrip),
        [&peer, from = m_rank](OverlayRequest request, std::function<void(OverlayReply)> reply) {
            Neighbour& state = peer.m_neighbours[from];
            state.suspectUntil = Time();
            state.trustUntil = Simulator::Now() + peer.m_overlay.m_timeout;
            peer.m_protocol.Serve(std::move(request), std::move(reply));
        },
        [this, neighbour] {
            Neighbour& state = m_neighbours[neighbour];
            state.connection = nullptr;
            if (state.linkUp)
            {
                const Time now = Simulator::Now();
                state.suspectUntil = now < state.trustUntil ? Time() : now + m_overlay.m_quarantine;
                m_overlay.m_suspectedTrace(m_rank, neighbour);
            }
        });
}

void
OverlayMember::NoteLink(OverlayRank neighbour, bool up)
{
    Neighbour& state = m_neighbours[neighbour];
    state.linkUp = up;
    state.suspectUntil = Time();
    if (!up && state.connection)
    {
        state.connection->Fail();
    }
}

void
OverlayMember::Rejoin()
{
    for (const OverlayRank neighbour : m_overlay.GetGraph().GetNeighbours(m_rank))
    {
        m_neighbours[neighbour].suspectUntil = Time();
        Call(neighbour, {}, [](const std::optional<OverlayReply>&) {});
    }
}

} // namespace ns3::rdma
