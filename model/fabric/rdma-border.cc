// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-border.h"

#include "rdma-fabric.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-ranks.h"

#include <boost/container_hash/hash.hpp>

namespace ns3::rdma
{

namespace
{

/// What comes before each frame in a parcel.
struct Address
{
    Picoseconds arrival; ///< NEVER ends the frames.
    NodeId node;
    PortId port;
};

} // namespace

Border::Border(Fabric& fabric)
    : m_fabric(fabric),
      m_out(Ranks::GetCount()),
      m_in(Ranks::GetCount())
{
}

void
Border::NoteVisit(NodeId node)
{
    boost::hash_combine(m_history, node);
}

Picoseconds
Border::Pack(Shard& shard)
{
    Picoseconds earliest = NEVER;
    for (const auto& [port, frame, arrival] : shard.outboxes.back())
    {
        Parcel& parcel = m_out[port->station->GetRank()];
        parcel.Put(Address{arrival, port->station->GetId(), port->id});
        parcel.Put<FrameFields>(*frame);
        if (frame->flags & Frame::TELEMETRY)
        {
            parcel.PutAll(frame->annex->hops);
        }
        if (frame->flags & Frame::GUIDED)
        {
            parcel.Put(frame->annex->guide);
        }
        shard.pool.Return(frame);
        earliest = std::min(earliest, arrival);
    }
    shard.outboxes.back().clear();
    return earliest;
}

void
Border::Unpack(Parcel& parcel)
{
    for (auto to = parcel.Take<Address>(); to.arrival != NEVER; to = parcel.Take<Address>())
    {
        Station& station = m_fabric.GetStation(to.node);
        Frame* frame = station.GetPool().Take();
        static_cast<FrameFields&>(*frame) = parcel.Take<FrameFields>();
        if (frame->flags & Frame::TELEMETRY)
        {
            frame->GetAnnex().hops.clear();
            parcel.TakeAll(frame->annex->hops);
        }
        if (frame->flags & Frame::GUIDED)
        {
            frame->GetAnnex().guide = parcel.Take<RateGuide>();
        }
        station.Accept(station.GetPort(to.port), frame, to.arrival);
    }
}

Outlook
Border::Meet(Outlook own,
             const std::vector<std::unique_ptr<Shard>>& shards,
             std::vector<Notice>& notices)
{
    boost::hash_combine(m_history, m_fabric.GetTimekeeper().GetNow());
    for (Parcel& parcel : m_out)
    {
        parcel.Reset();
        parcel.Put(m_history);
    }
    for (const auto& shard : shards)
    {
        own.earliest = std::min(own.earliest, Pack(*shard));
        notices.insert(notices.end(), shard->notices.begin(), shard->notices.end());
        shard->notices.clear();
    }
    for (Parcel& parcel : m_out)
    {
        parcel.Put(Address{NEVER, 0, 0});
        parcel.Put(own);
        parcel.PutAll(notices);
    }
    Ranks::Exchange(m_out, m_in);
    Outlook whole = own;
    for (Parcel& parcel : m_in)
    {
        if (&parcel == &m_in[Ranks::GetOwn()])
        {
            continue;
        }
        if (parcel.IsEmpty() || parcel.Take<uint64_t>() != m_history)
        {
            throw InputError(
                "the MPI ranks are out of step: each must make every call on the fabric, "
                "also those that concern other ranks' nodes");
        }
        Unpack(parcel);
        const auto other = parcel.Take<Outlook>();
        whole = {std::min(whole.earliest, other.earliest),
                 std::min(whole.lowest, other.lowest),
                 std::min(whole.windowEnd, other.windowEnd),
                 std::min(whole.watched, other.watched),
                 whole.interrupted || other.interrupted};
        parcel.TakeAll(notices);
    }
    return whole;
}

} // namespace ns3::rdma
