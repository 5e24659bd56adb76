// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_RUNNER_H
#define RDMA_FLOW_RUNNER_H

#include "rdma-flow.h"

#include "ns3/event-id.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-queue-pair.h"

#include <unordered_map>

namespace ns3::rdma
{

/**
 * Runs flows on a fabric, each as one WRITE on a connection of its own, and gives one result for
 * each. Its memory follows the flows under way. It must outlive Simulator::Run.
 */
class FlowRunner
{
  public:
    /// A flow under way.
    struct Active
    {
        Flow flow;
        Ptr<QueuePair> sender;
        Ptr<QueuePair> receiver;
    };

    /// @throw InputError if the fabric cannot carry the priorities of @p flows
    FlowRunner(Ptr<Fabric> fabric, std::unique_ptr<FlowSource> flows);
    FlowRunner(const FlowRunner&) = delete;
    FlowRunner& operator=(const FlowRunner&) = delete;

    /// Hear of each flow as it starts, with its id.
    void AddStartListener(std::function<void(uint64_t, const Flow&)> listener);

    /// Hear of each flow's result, in order of completion and up to a few microseconds late.
    void AddResultListener(std::function<void(const FlowResult&)> listener);

    /**
     * Give the results of all that has not finished. Call it once, after Simulator::Run.
     * @param repairsPending whether failed links would have come back, had the run gone on
     */
    void Finish(bool repairsPending = false);

    const std::unordered_map<uint64_t, Active>& GetActive() const
    {
        return m_active;
    }

    /// @return whether any flow is under way or still to start
    bool HasWork() const
    {
        return m_next || !m_active.empty();
    }

    /// @return the bytes of all flows, or an estimate
    double GetTotalBytes() const
    {
        return m_flows->GetTotalBytes();
    }

  private:
    void ScheduleNext();
    void StartDue();
    void Record(uint64_t id, const Completion& completion);
    /// @return why a flow cannot finish, or @p otherwise if the fabric gives no reason
    FlowStatus Diagnose(const Flow& flow, FlowStatus otherwise) const;
    void End(uint64_t id,
             const Flow& flow,
             FlowStatus status,
             Picoseconds completionTime,
             uint64_t retransmissions);

    Ptr<Fabric> m_fabric;
    std::unique_ptr<FlowSource> m_flows;
    std::optional<Flow> m_next;
    uint64_t m_nextId{0};
    EventId m_startEvent;
    std::unordered_map<uint64_t, Active> m_active;
    std::vector<std::function<void(uint64_t, const Flow&)>> m_startListeners;
    std::vector<std::function<void(const FlowResult&)>> m_resultListeners;
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_RUNNER_H
