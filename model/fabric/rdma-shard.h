// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SHARD_H
#define RDMA_SHARD_H

#include "rdma-agenda.h"
#include "rdma-frame-pool.h"
#include "rdma-notice.h"
#include "rdma-outbox.h"
#include "rdma-prefetcher.h"

namespace ns3::rdma
{

class Station;
struct Port;
struct Shard;

/// Stations that are joined by short links, and so advance together. Most groups have one.
struct Group
{
    Shard* shard{nullptr};
    uint32_t slot{0};  ///< In the shard's agenda.
    uint32_t index{0}; ///< Among all groups, which are in the order of their first nodes.
    Picoseconds due{NEVER};
    Station* only{nullptr}; ///< The member of a group of one.
    bool advancing{false};
    bool listening{false};        ///< Whether a member's completions need ns-3 events.
    bool eager{false};            ///< Whether all that it does needs ns-3 events.
    Picoseconds lookahead{NEVER}; ///< The shortest delay between members.
    std::vector<Station*> members;
    Agenda agenda; ///< Of the members, if there are several.

    /// Note that a member has something to do at @p time.
    void Advertise(uint32_t member, Picoseconds time);

    /// Do all that is due up to and including @p limit.
    void Advance(Picoseconds limit);

    /// @return the earliest time up to @p limit at which a completion may occur, or a later one
    Picoseconds FindCompletion(Picoseconds limit) const;
};

/// The groups that one thread advances, and all that it writes to while it does.
struct alignas(64) Shard
{
    uint32_t index{0};
    FramePool pool;
    Prefetcher prefetcher;
    Agenda agenda;
    std::vector<Group> groups;
    std::vector<uint32_t> due; ///< Scratch space for slots.
    std::vector<Outbox> outboxes;
    std::vector<Notice> notices;

    /// Advance every group to @p limit.
    void Advance(Picoseconds limit);

    /// Call @p act with each group that is due by @p limit and @p wanted, having prefetched for it.
    template <typename Predicate, typename Action>
    void ForEachDue(Picoseconds limit, Predicate wanted, Action act)
    {
        // A trace sink may lead back here.
        std::vector<uint32_t> slots = std::move(due);
        slots.clear();
        agenda.FindDue(limit, slots);
        slots.erase(std::remove_if(slots.begin(),
                                   slots.end(),
                                   [&](uint32_t slot) { return !wanted(groups[slot]); }),
                    slots.end());
        for (size_t next = 0, fetched = 0; next < slots.size(); ++next)
        {
            fetched = next < fetched ? fetched : prefetcher.Run(*this, slots, next, limit);
            act(groups[slots[next]]);
        }
        due = std::move(slots);
    }
};

} // namespace ns3::rdma

#endif // RDMA_SHARD_H
