// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_RUNNER_H
#define RDMA_FLOW_RUNNER_H

#include "rdma-flow.h"

#include "ns3/event-id.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-job-runner.h"
#include "ns3/rdma-nic.h"

#include <deque>

namespace ns3::rdma
{

/**
 * Runs flows on a fabric, each as one WRITE on a connection of its own, and gives one result for
 * each. It runs the jobs of its FlowSource too, whose transfers count as flows. Its memory follows
 * the flows under way, with 8 bytes for each since the oldest of them. It must outlive
 * Simulator::Run.
 */
class FlowRunner
{
  public:
    /// A flow under way.
    struct Active : Pooled
    {
        Flow flow;
        Ptr<QueuePair> sender;
        Ptr<QueuePair> receiver;
        uint64_t bytesBefore{0}; ///< Of earlier transfers on the same queue pair.

        uint64_t GetAcknowledgedBytes() const
        {
            return std::clamp(sender->GetAcknowledgedBytes(),
                              bytesBefore,
                              bytesBefore + flow.bytes) -
                   bytesBefore;
        }
    };

    /// @throw InputError if the fabric cannot carry the priorities or the paths of @p flows
    FlowRunner(Ptr<Fabric> fabric, std::unique_ptr<FlowSource> flows);
    FlowRunner(const FlowRunner&) = delete;
    FlowRunner& operator=(const FlowRunner&) = delete;

    /// Hear of each flow as it starts, with its id.
    void AddStartListener(std::function<void(uint64_t, const Flow&)> listener);

    /// Hear of each flow's result, in order of completion but late, unless CatchUp is called.
    void AddResultListener(std::function<void(const FlowResult&)> listener);

    /// Bring the fabric up to now, and give the results of all that has ended.
    void CatchUp();

    /**
     * Give the results of all that has not finished. Call it once, after Simulator::Run.
     * @param finalLinks if not empty, whether each link would work after all repairs still to come
     */
    void Finish(const std::vector<bool>& finalLinks = {});

    /// @param id of a flow that has started, and has no result yet
    const Active& GetActive(uint64_t id) const
    {
        return *m_active.at(id - m_firstId);
    }

    /// @return whether any flow is under way or still to start
    bool HasWork() const;

    /// @return the outcome of each job, in the order of the workload. It is whole after Finish.
    std::vector<JobResult> GetJobResults() const;

    /// @return the bytes of all flows, or an estimate
    double GetTotalBytes() const
    {
        return m_flows->GetTotalBytes();
    }

  private:
    friend class JobRunner;

    /// A transfer's result, which waits for those of the flows that ended before it.
    struct Held
    {
        Picoseconds time;
        uint64_t id;
        FlowStatus status;
        Picoseconds completionTime;
        uint64_t retransmissions;
    };

    /// Number a flow or a transfer that starts now. @return its id
    uint64_t Open(const Flow& flow, const Nic::Ends& ends, uint64_t bytesBefore = 0);
    /// Take a flow out of the active ones.
    std::unique_ptr<Active> Remove(uint64_t id);
    void CloseTransfer(uint64_t id,
                       FlowStatus status,
                       Picoseconds completionTime,
                       uint64_t retransmissions);
    /// Report a flow or a transfer that did not start.
    void Skip(const Flow& flow, FlowStatus status);
    void ReleaseHeldBefore(Picoseconds time);

    void ScheduleNext();
    /// Make the connection of a flow, and post its WRITE.
    Nic::Ends Post(const Flow& flow, uint64_t id);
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
    /// Held, since dropping the last Ptr to an aggregated object makes ns-3 visit all the
    /// aggregate.
    std::vector<Ptr<Nic>> m_nics;
    std::unique_ptr<FlowSource> m_flows;
    std::optional<Flow> m_next;
    Fifo<Flow> m_starting; ///< In this event, before m_next.
    std::vector<NodeId> m_startingHosts;
    uint64_t m_unrecorded{0}; ///< The active flows that are not transfers.
    Fifo<Held> m_held;
    std::vector<std::unique_ptr<JobRunner>> m_jobs;
    EventId m_startEvent;
    uint64_t m_firstId{0};
    /// By id, from the oldest that has no result on. Null for those that have.
    std::deque<std::unique_ptr<Active>> m_active;
    std::vector<std::function<void(uint64_t, const Flow&)>> m_startListeners;
    std::vector<std::function<void(const FlowResult&)>> m_resultListeners;
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_RUNNER_H
