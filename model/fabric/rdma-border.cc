// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-border.h"

#include "rdma-fabric.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-ranks.h"

#include <boost/container_hash/hash.hpp>

namespace ns3::rdma
{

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

Outlook
Border::Meet(Outlook own,
             const std::vector<std::unique_ptr<Shard>>& shards,
             std::vector<Notice>& notices)
{
    boost::hash_combine(m_history, m_fabric.GetTimekeeper().GetNow());
    for (const auto& shard : shards)
    {
        for (uint32_t rank = 0; rank < m_out.size(); ++rank)
        {
            own.earliest = std::min(own.earliest, shard->outboxes[rank].earliest);
        }
        notices.insert(notices.end(), shard->notices.begin(), shard->notices.end());
        shard->notices.clear();
    }
    for (uint32_t rank = 0; rank < m_out.size(); ++rank)
    {
        Parcel& parcel = m_out[rank];
        parcel.Reset();
        parcel.Put(m_history);
        parcel.Put(own);
        parcel.PutAll(notices);
        for (const auto& shard : shards)
        {
            parcel.PutContents(shard->outboxes[rank].parcel);
            shard->outboxes[rank].Clear();
        }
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
        const auto other = parcel.Take<Outlook>();
        whole = {std::min(whole.earliest, other.earliest),
                 std::min(whole.lowest, other.lowest),
                 std::min(whole.windowEnd, other.windowEnd),
                 std::min(whole.watched, other.watched),
                 whole.interrupted || other.interrupted};
        parcel.TakeAll(notices);
        Outbox::Unpack(parcel, m_fabric);
    }
    return whole;
}

} // namespace ns3::rdma
