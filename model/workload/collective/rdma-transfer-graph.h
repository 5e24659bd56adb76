// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSFER_GRAPH_H
#define RDMA_TRANSFER_GRAPH_H

#include "rdma-transfer-plan.h"

#include <optional>

namespace ns3::rdma
{

/// Transfers that are listed beforehand, each with those that it waits for.
class TransferGraph : public TransferPlan
{
  public:
    /// Since all are held in memory.
    static constexpr uint32_t MOST_TRANSFERS = 20000000;

    /// What a transfer may wait for in another.
    enum Event : uint8_t
    {
        ARRIVAL,
        ACKNOWLEDGEMENT,
    };

    /**
     * @param transfer whose tag and uses the graph sets
     * @return its number, from 0
     * @throw InputError past MOST_TRANSFERS
     */
    uint32_t Add(const Transfer& transfer);

    /// Make transfer @p later wait for @p event of @p earlier. Add all before the first repetition.
    void AddDependency(uint32_t later, uint32_t earlier, Event event = ARRIVAL);

    /**
     * @return a cycle, if there is one, from its lowest number on. Each transfer in it waits for
     *         the next, and the last for the first.
     */
    std::vector<uint32_t> FindCycle();

    /// @return the greatest sum of delays along a chain of dependencies, in picoseconds
    double GetLongestDelay();

    const std::vector<Transfer>& GetTransfers() const
    {
        return m_transfers;
    }

    /// @throw InputError if there is a cycle
    void Begin(Released& released) override;
    void OnArrival(const Transfer& transfer, Released& released) override;
    void OnAcknowledgement(const Transfer& transfer, Released& released) override;

  private:
    struct Dependency
    {
        uint32_t event; ///< Twice the earlier transfer's number, plus the Event.
        uint32_t later;
    };

    /// Index the dependencies, count the uses, and play the graph through once.
    void Prepare();
    void CountUses();
    /// Release all that can be, which leaves waiting just what a cycle holds up.
    void Rehearse();
    std::vector<uint32_t> TraceCycle() const;
    void Reset(Released& released);
    void Release(uint32_t event, Released& released);

    std::vector<Transfer> m_transfers;
    std::vector<Dependency> m_dependencies; ///< Once prepared, in order of event.
    std::vector<size_t> m_firstOfEvent;     ///< In m_dependencies.
    std::vector<uint32_t> m_waitsLeft;
    std::vector<uint32_t> m_cycle;
    double m_longestDelay{0};
    bool m_prepared{false};
};

} // namespace ns3::rdma

#endif // RDMA_TRANSFER_GRAPH_H
