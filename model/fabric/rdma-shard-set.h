// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SHARD_SET_H
#define RDMA_SHARD_SET_H

#include "rdma-shard.h"

#include <chrono>

namespace ns3::rdma
{

class WorkerPool;

/// This rank's stations, divided into groups and shards, and the threads that advance them.
class ShardSet
{
  public:
    explicit ShardSet(Fabric& fabric);
    ~ShardSet();

    /**
     * Divide the stations afresh. They must all be up to date.
     * @return the shortest delay between two groups of any rank, or NEVER
     * @throw InputError if a group would have nodes of two ranks
     */
    Picoseconds Arrange(uint32_t threads);

    /// Each has an outbox for each rank, and then one for each shard.
    const std::vector<std::unique_ptr<Shard>>& GetShards() const
    {
        return m_shards;
    }

    /// @return the groups by their index
    const std::vector<Group*>& GetGroups() const
    {
        return m_groups;
    }

    /// @return the time of the next thing that any of the stations has to do, or NEVER
    Picoseconds GetEarliest() const;

    /// Advance every group to @p limit, and hand over the frames between shards.
    void Advance(Picoseconds limit);

    /// Hand over the frames that @p shard has sent to other shards.
    void EmptyOutboxes(Shard& shard) const;

    /// Use one thread from now on, since Packets or other shared objects are about.
    void StaySerial()
    {
        m_serial = true;
    }

    /// @return the seconds of wall time in which several threads have been at work
    double GetThreadedSeconds() const
    {
        return m_threadedTime.count();
    }

  private:
    std::vector<std::vector<NodeId>> FindOwnGroups();
    void FillShards(const std::vector<std::vector<NodeId>>& groups, uint32_t threads);
    /// @return the shortest delay from one of this rank's groups to another group
    Picoseconds ConnectPorts();
    void EmptyOutbox(Shard& shard, uint32_t target) const;

    Fabric& m_fabric;
    uint32_t m_ranks;
    std::vector<std::unique_ptr<Shard>> m_shards;
    std::vector<Group*> m_groups;
    Group m_farGroup; ///< Of all other ranks' stations. It has no shard, and is never due.
    std::unique_ptr<WorkerPool> m_workers;
    std::chrono::duration<double> m_threadedTime{0};
    bool m_serial{false};
};

} // namespace ns3::rdma

#endif // RDMA_SHARD_SET_H
