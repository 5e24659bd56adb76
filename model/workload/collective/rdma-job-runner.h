// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOB_RUNNER_H
#define RDMA_JOB_RUNNER_H

#include "rdma-job-result.h"

#include "ns3/rdma-fabric.h"
#include "ns3/rdma-queue-pair.h"

#include <deque>
#include <unordered_map>

namespace ns3::rdma
{

class FlowRunner;

/**
 * Runs one job for a FlowRunner, which numbers its transfers and reports them as flows. Each is a
 * WRITE with immediate, for which a RECV is ready. Its memory follows the transfers under way and
 * the open queue pairs.
 */
class JobRunner
{
  public:
    /// @throw InputError for a rank that is not a host
    JobRunner(FlowRunner& flows, Ptr<Fabric> fabric, TransferJob job);
    JobRunner(const JobRunner&) = delete;
    JobRunner& operator=(const JobRunner&) = delete;

    /// @return whether a transfer is under way, or will start
    bool HasWork() const
    {
        return m_live > 0 || (!m_failure && m_result.repetitions.size() < m_job.repetitions);
    }

    /// @return the repetitions that have ended, and after Finish all of them
    const JobResult& GetResult() const
    {
        return m_result;
    }

    /// Report all that has not finished. @param diagnose gives the status of a flow under way
    void Finish(const std::function<FlowStatus(const Flow&)>& diagnose);

  private:
    /// A queue pair's two ends.
    struct Channel
    {
        Ptr<QueuePair> sender;
        Ptr<QueuePair> receiver;
        uint64_t postedBytes{0};
        uint64_t retransmissions{0}; ///< That have been put down to a transfer.
        uint32_t finished{0};        ///< Transfers of this repetition.
    };

    /// A transfer from its release until both its ends have completed.
    struct alignas(64) Pending
    {
        Transfer transfer;
        Channel* channel{nullptr}; ///< Null until it starts.
        Channel own{}; ///< Serves if no other transfer shares it, which spares a look-up.
        uint64_t flow{0};
        Picoseconds start{NEVER};
        bool arrived{false};
        bool acknowledged{false};
        bool failed{false};

        bool IsDone() const
        {
            return arrived && acknowledged;
        }
    };

    uint64_t GetChannelKey(const Transfer& transfer) const;
    /// @return whether the queue pair of @p transfer stays open after its uses in this repetition
    bool IsKept(const Transfer& transfer) const;
    Channel& GetChannel(Pending& pending);
    Flow Describe(const Transfer& transfer, Picoseconds start) const;
    Picoseconds GetNow() const;

    void BeginRepetition();
    /// Start or delay the transfers in m_released, and end the repetition if nothing is left.
    void Proceed();
    /// Post the work requests of a transfer at both its ends.
    void Post(uint32_t slot, const Flow& flow);
    void Start(uint32_t slot);
    void OnSenderCompletion(const Completion& completion);
    void OnReceiverCompletion(const Completion& completion);
    void Report(const Pending& pending, FlowStatus status, Picoseconds completionTime);
    void Settle(uint32_t slot, Picoseconds time);

    void AbandonPending(const std::function<FlowStatus(const Flow&)>& diagnose);
    /// Have the plan release what waits for @p pending. Report it with @p status if it never
    /// started.
    void Abandon(const Pending& pending, FlowStatus status);
    void AbandonReleased(FlowStatus status);

    FlowRunner& m_flows;
    Ptr<Fabric> m_fabric;
    TransferJob m_job;
    JobResult m_result;
    std::unordered_map<uint64_t, Channel> m_channels;
    std::deque<Pending> m_pending; ///< By slot, which is the id of the work requests.
    std::vector<uint32_t> m_freeSlots;
    TransferPlan::Released m_released;
    uint64_t m_live{0};         ///< The pending transfers that have not failed.
    Picoseconds m_began{NEVER}; ///< This repetition, if one is under way.
    Picoseconds m_lastCompletion{0};
    std::optional<FlowStatus> m_failure; ///< Why the job can never finish.
    bool m_finished{false};
};

} // namespace ns3::rdma

#endif // RDMA_JOB_RUNNER_H
