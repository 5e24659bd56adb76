// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JOB_TEST_SUPPORT_H
#define RDMA_JOB_TEST_SUPPORT_H

#include "ns3/rdma-collective-helper.h"
#include "ns3/rdma-fabric-helper.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

/// Passes all on to a plan, and shows a test each transfer as it is released and as it arrives.
class ObservedPlan : public TransferPlan
{
  public:
    using Observer = std::function<void(const Transfer&)>;

    ObservedPlan(std::unique_ptr<TransferPlan> plan, Observer onRelease, Observer onArrival)
        : m_plan(std::move(plan)),
          m_onRelease(std::move(onRelease)),
          m_onArrival(std::move(onArrival))
    {
    }

    void Begin(Released& released) override
    {
        Observe(released, [&] { m_plan->Begin(released); });
    }

    void OnArrival(const Transfer& transfer, Released& released) override
    {
        m_onArrival(transfer);
        Observe(released, [&] { m_plan->OnArrival(transfer, released); });
    }

    void OnAcknowledgement(const Transfer& transfer, Released& released) override
    {
        Observe(released, [&] { m_plan->OnAcknowledgement(transfer, released); });
    }

  private:
    void Observe(Released& released, const std::function<void()>& call)
    {
        const size_t before = released.size();
        call();
        std::for_each(released.begin() + before, released.end(), m_onRelease);
    }

    std::unique_ptr<TransferPlan> m_plan;
    Observer m_onRelease;
    Observer m_onArrival;
};

/// A fabric and its jobs, which owns ns-3's simulator while it lives.
struct JobBench
{
    explicit JobBench(const std::string& topology, const std::string& cc = "none")
        : fabric(Build(topology, cc)),
          helper(fabric)
    {
    }

    ~JobBench()
    {
        Simulator::Destroy();
    }

    static Ptr<Fabric> Build(const std::string& topology, const std::string& cc)
    {
        FabricHelper builder;
        builder.SetCongestionControl(cc);
        return builder.Install(topology);
    }

    /// Run all that the helper has been given. @return the first repetition's completion time
    Picoseconds Run()
    {
        runner = helper.Install();
        runner->AddResultListener([this](const FlowResult& result) { flows[result.id] = result; });
        Simulator::Run();
        runner->Finish();
        jobs = runner->GetJobResults();
        return jobs.at(0).repetitions.at(0).completionTime;
    }

    Picoseconds Run(const std::string& spec)
    {
        helper.Add(spec);
        return Run();
    }

    size_t Count(FlowStatus status) const
    {
        return std::count_if(flows.begin(), flows.end(), [&](const auto& entry) {
            return entry.second.status == status;
        });
    }

    Ptr<Fabric> fabric;
    CollectiveHelper helper;
    std::unique_ptr<FlowRunner> runner;
    std::map<uint64_t, FlowResult> flows;
    std::vector<JobResult> jobs;
};

/**
 * @return the picoseconds that a message takes of a 100 Gb/s link. RoCEv2 adds 82 bytes to each
 *         packet, with the preamble and the gap, and an ACK takes 86.
 * @param withAcks whether the link also carries the ACKs of a like message that goes the other way
 */
inline double
GetBlockTime(double bytes, bool withAcks)
{
    return 80 * (bytes + std::ceil(bytes / 1024) * (withAcks ? 82 + 86 : 82));
}

} // namespace ns3::rdma

#endif // RDMA_JOB_TEST_SUPPORT_H
