// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-binomial-overlay.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-version.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(BinomialOverlay);

TypeId
BinomialOverlay::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::BinomialOverlay")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<BinomialOverlay>()
            .AddAttribute("Timeout",
                          "How long, beyond four idle round trips, a neighbour may acknowledge "
                          "nothing before it is suspected. It must outlast queues and pauses.",
                          TimeValue(MilliSeconds(10)),
                          MakeTimeAccessor(&BinomialOverlay::m_timeout),
                          MakeTimeChecker(MicroSeconds(1), Seconds(1000)))
            .AddAttribute("Quarantine",
                          "How long a suspected neighbour is avoided, unless it is heard from.",
                          TimeValue(Seconds(1)),
                          MakeTimeAccessor(&BinomialOverlay::m_quarantine),
                          MakeTimeChecker(Time(0), Seconds(100000)))
            .AddAttribute("Priority",
                          "The traffic class of its connections.",
                          UintegerValue(DEFAULT_PRIORITY),
                          MakeUintegerAccessor(&BinomialOverlay::m_priority),
                          MakeUintegerChecker<uint8_t>(0, PRIORITIES - 1))
            .AddTraceSource("Delivered",
                            "A destination has received a message.",
                            MakeTraceSourceAccessor(&BinomialOverlay::m_deliveredTrace),
                            "ns3::rdma::BinomialOverlay::DeliveredTracedCallback")
            .AddTraceSource("Finished",
                            "A source has learnt that all destinations have its message, but for "
                            "those that no path led to.",
                            MakeTraceSourceAccessor(&BinomialOverlay::m_finishedTrace),
                            "ns3::rdma::BinomialOverlay::FinishedTracedCallback")
            .AddTraceSource("Suspected",
                            "A connection to a neighbour has timed out or failed.",
                            MakeTraceSourceAccessor(&BinomialOverlay::m_suspectedTrace),
                            "ns3::rdma::BinomialOverlay::SuspectedTracedCallback");
    return tid;
}

void
BinomialOverlay::Build(Ptr<Fabric> fabric, std::vector<NodeId> hosts)
{
    NS_ABORT_MSG_IF(m_graph, "An overlay is built once.");
    if (hosts.size() < 2 || hosts.size() > MAX_MEMBERS)
    {
        throw InputError("an overlay has from 2 to " + std::to_string(MAX_MEMBERS) +
                         " hosts, not " + std::to_string(hosts.size()));
    }
    if (std::set(hosts.begin(), hosts.end()).size() < hosts.size())
    {
        throw InputError("a host can be a member of an overlay only once");
    }
    m_hosts = std::move(hosts);
    m_graph.emplace(m_hosts.size());
    for (OverlayRank rank = 0; rank < m_hosts.size(); ++rank)
    {
        m_members.push_back(
            std::make_unique<OverlayMember>(*this, rank, fabric->GetNic(m_hosts[rank])));
    }
    for (OverlayRank rank = 0; rank < m_hosts.size(); ++rank)
    {
        // The ring of ranks joins them all.
        if (const NodeId next = m_hosts[m_graph->GetNeighbour(rank, 1)];
            !fabric->AreConnected(m_hosts[rank], next))
        {
            throw InputError("hosts " + std::to_string(m_hosts[rank]) + " and " +
                             std::to_string(next) + " of the overlay cannot reach each other");
        }
    }
    fabric->UsePriorities(1 << m_priority);
    const Topology& topology = fabric->GetTopology();
    m_physical = topology.GetShape<BinomialGraph>() && m_hosts == topology.GetHosts();
    for (OverlayRank rank = 0; rank < m_hosts.size(); ++rank)
    {
        WatchLinks(*fabric, rank);
    }
    Simulator::ScheduleDestroy(&BinomialOverlay::Dispose, Ptr<BinomialOverlay>(this));
}

void
BinomialOverlay::WatchLinks(Fabric& fabric, OverlayRank rank)
{
    const auto watch = [&](NodeId node, PortId port, auto listener) {
        FabricNetDevice* device = PeekPointer(fabric.GetDevice(node, port));
        device->AddLinkChangeCallback(
            MakeLambdaCallback<void>([device, listener] { listener(device->IsLinkUp()); }));
        if (!device->IsLinkUp())
        {
            listener(false);
        }
    };
    OverlayMember* member = m_members[rank].get();
    const Topology& topology = fabric.GetTopology();
    const std::vector<Adjacency>& own = topology.GetPorts(m_hosts[rank]);
    for (PortId port = 0; port < own.size(); ++port)
    {
        watch(m_hosts[rank], port, [member](bool up) {
            if (up)
            {
                member->Rejoin();
            }
        });
    }
    // A node of a physical graph is a host together with its router.
    const NodeId router = own[0].peer;
    for (PortId port = 0; m_physical && port < topology.GetPorts(router).size(); ++port)
    {
        if (const NodeId peer = topology.GetPorts(router)[port].peer; !topology.IsHost(peer))
        {
            const OverlayRank neighbour = peer - m_hosts.size();
            watch(router, port, [member, neighbour](bool up) { member->NoteLink(neighbour, up); });
        }
    }
}

void
BinomialOverlay::DoDispose()
{
    m_members.clear();
    Object::DoDispose();
}

void
BinomialOverlay::Check(OverlayRank rank, uint64_t bytes) const
{
    if (rank >= m_members.size())
    {
        throw InputError("the overlay has no rank " + std::to_string(rank) + ": it has " +
                         std::to_string(m_members.size()) + " members");
    }
    if (bytes > MAX_MESSAGE_BYTES)
    {
        throw InputError("a message of the overlay has at most 2 GiB");
    }
}

void
BinomialOverlay::Unicast(OverlayRank from, OverlayRank to, uint64_t bytes, uint64_t tag)
{
    Multicast(from, {to}, bytes, tag);
}

void
BinomialOverlay::Multicast(OverlayRank from,
                           std::vector<OverlayRank> to,
                           uint64_t bytes,
                           uint64_t tag)
{
    Check(from, bytes);
    for (const OverlayRank rank : to)
    {
        Check(rank, bytes);
    }
    m_members[from]->GetProtocol().Multicast(std::move(to), bytes, tag);
}

void
BinomialOverlay::Broadcast(OverlayRank from, uint64_t bytes, uint64_t tag)
{
    Check(from, bytes);
    m_members[from]->GetProtocol().Broadcast(bytes, tag);
}

} // namespace ns3::rdma
