// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_COLLECTIVE_SCHEDULE_H
#define RDMA_COLLECTIVE_SCHEDULE_H

#include <cstdint>
#include <optional>
#include <vector>

namespace ns3::rdma
{

/// One block crossing one whole path in one step.
struct ScheduledTransfer
{
    uint32_t from;                  ///< The processor that sends.
    uint32_t to;                    ///< The processor that receives.
    uint32_t origin;                ///< The processor whose block it is.
    std::optional<uint32_t> target; ///< The processor it is meant for. None in a broadcast.
    std::vector<uint32_t> routers;  ///< From the sender's router to the receiver's, both included.
};

/**
 * A list of steps, each a list of transfers.
 *
 * A schedule that looks the same from every router of a fat cube stores only one router's
 * transfers, and computes the others when they are read.
 */
class CollectiveSchedule
{
  public:
    /// An empty schedule that stores every transfer.
    CollectiveSchedule() = default;

    /**
     * An empty schedule in which each transfer added stands for @p routers of them: for each x
     * below that power of two, the one with every router number XORed with x.
     */
    CollectiveSchedule(uint32_t routers, uint32_t processorsPerRouter);

    void AddStep();
    /// Add to the last step.
    void AddTransfer(const ScheduledTransfer& transfer);

    uint32_t GetNSteps() const;
    /// @return the transfers of all steps
    uint64_t GetNTransfers() const;
    uint32_t GetNTransfers(uint32_t step) const;
    /// @return a transfer, in time proportional to its path. Steps and transfers count from 0.
    ScheduledTransfer GetTransfer(uint32_t step, uint32_t index) const;

  private:
    struct Entry
    {
        uint32_t from;
        uint32_t to;
        uint32_t origin;
        std::optional<uint32_t> target;
        uint32_t pathEnd; ///< In m_paths, where the next entry's path begins.
    };

    uint32_t m_copies{1};
    uint32_t m_processorsPerRouter{1};
    std::vector<uint32_t> m_stepStarts{0}; ///< In m_entries, with the end of the last step.
    std::vector<Entry> m_entries;
    std::vector<uint32_t> m_paths;
};

/// @return the routers of a cube from @p from to @p to, crossing the lowest dimension first
std::vector<uint32_t> GetDimensionOrderPath(uint32_t from, uint32_t to);

} // namespace ns3::rdma

#endif // RDMA_COLLECTIVE_SCHEDULE_H
