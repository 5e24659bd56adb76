// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-runner.h"

#include "ns3/rdma-deadlock-search.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-pinned-routing.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

[[noreturn]] void
RefuseOverdue(Picoseconds first, Picoseconds second, Picoseconds now)
{
    const auto format = [](Picoseconds time) { return std::to_string(time / NANOSECOND) + "ns"; };
    throw InputError("flows due at " + format(first) + " and " + format(second) +
                     " would start together, since it is already " + format(now) +
                     "; times count from the start of the simulation, so give a later start=");
}

} // namespace

FlowRunner::FlowRunner(Ptr<Fabric> fabric, std::unique_ptr<FlowSource> flows)
    : m_fabric(fabric),
      m_flows(std::move(flows)),
      m_next(m_flows->Next())
{
    for (const NodeId host : m_fabric->GetTopology().GetHosts())
    {
        m_nics.push_back(m_fabric->GetNic(host));
    }
    std::vector<TransferJob> jobs = m_flows->TakeJobs();
    for (const TransferJob& job : jobs)
    {
        if (job.paths)
        {
            PinnedRouting::CheckUsual(m_fabric->GetRouting());
            m_fabric->WrapRouting([&](std::unique_ptr<Routing> usual) {
                return std::make_unique<PinnedRouting>(m_fabric->GetTopology(),
                                                       std::move(usual),
                                                       job.paths);
            });
        }
    }
    m_fabric->UsePriorities(m_flows->GetPriorities());
    ScheduleNext();
    for (TransferJob& job : jobs)
    {
        m_jobs.push_back(std::make_unique<JobRunner>(*this, m_fabric, std::move(job)));
    }
}

bool
FlowRunner::HasWork() const
{
    return m_next || !m_active.empty() ||
           std::any_of(m_jobs.begin(), m_jobs.end(), [](const auto& job) {
               return job->HasWork();
           });
}

std::vector<JobResult>
FlowRunner::GetJobResults() const
{
    std::vector<JobResult> results;
    results.reserve(m_jobs.size());
    for (const auto& job : m_jobs)
    {
        results.push_back(job->GetResult());
    }
    return results;
}

void
FlowRunner::AddStartListener(std::function<void(uint64_t, const Flow&)> listener)
{
    m_startListeners.push_back(std::move(listener));
}

void
FlowRunner::AddResultListener(std::function<void(const FlowResult&)> listener)
{
    m_resultListeners.push_back(std::move(listener));
}

void
FlowRunner::ScheduleNext()
{
    if (m_next)
    {
        // In the tick before, so that it starts at its own picosecond.
        const Time tick = ToTime(m_next->start / GetTick() * GetTick());
        m_startEvent =
            Simulator::Schedule(Max(tick - Simulator::Now(), Time()), &FlowRunner::StartDue, this);
    }
}

Nic::Ends
FlowRunner::Post(const Flow& flow, uint64_t id)
{
    const Ptr<Nic> nic = m_fabric->GetNic(flow.source);
    const Visit visit(&m_fabric->GetStation(flow.source));
    Nic::Ends ends = nic->Connect(m_fabric->GetNic(flow.destination), {flow.priority, true});
    ends.local->SetCompletionRecorder(
        [this, id](const Completion& completion) { Record(id, completion); });
    ends.local->Post(Verb::WRITE, flow.bytes, id, 0, flow.start);
    return ends;
}

void
FlowRunner::StartDue()
{
    const Picoseconds now = m_fabric->GetTimekeeper().GetNow();
    const auto isDue = [&, nextTick = now + GetTick()] {
        return m_next && m_next->start < nextTick;
    };
    const Picoseconds first = m_next->start;
    while (isDue())
    {
        // A few at a time, so that the cache misses of their hosts overlap.
        constexpr size_t BATCH = 16;
        m_startingHosts.clear();
        for (; m_starting.size() < BATCH && isDue(); m_next = m_flows->Next())
        {
            m_starting.Push(*m_next);
            m_startingHosts.insert(m_startingHosts.end(), {m_next->source, m_next->destination});
        }
        m_fabric->GetTimekeeper().GetPrefetcher().FetchConnecting(m_startingHosts);
        while (!m_starting.empty())
        {
            Flow flow = m_starting.Pop();
            if (flow.start < now)
            {
                if (flow.start != first)
                {
                    RefuseOverdue(first, flow.start, now);
                }
                flow.start = now;
            }
            ++m_unrecorded;
            Open(flow, Post(flow, m_firstId + m_active.size()));
        }
    }
    ScheduleNext();
}

uint64_t
FlowRunner::Open(const Flow& flow, const Nic::Ends& ends, uint64_t bytesBefore)
{
    const uint64_t id = m_firstId + m_active.size();
    m_active.emplace_back(new Active{{}, flow, ends.local, ends.remote, bytesBefore});
    for (const auto& listener : m_startListeners)
    {
        listener(id, flow);
    }
    return id;
}

std::unique_ptr<FlowRunner::Active>
FlowRunner::Remove(uint64_t id)
{
    std::unique_ptr<Active> active = std::move(m_active[id - m_firstId]);
    for (; !m_active.empty() && !m_active.front(); ++m_firstId)
    {
        m_active.pop_front();
    }
    return active;
}

void
FlowRunner::CloseTransfer(uint64_t id,
                          FlowStatus status,
                          Picoseconds completionTime,
                          uint64_t retransmissions)
{
    // How late the records of flows come depends on the mode, and the order of results must not.
    const Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    const Picoseconds now = timekeeper.GetNow();
    m_held.Push({now, id, status, completionTime, retransmissions});
    ReleaseHeldBefore(m_unrecorded > 0 ? now - timekeeper.GetMaxLag() : NEVER);
}

void
FlowRunner::ReleaseHeldBefore(Picoseconds time)
{
    while (!m_held.empty() && m_held.front().time < time)
    {
        const Held held = m_held.Pop();
        End(held.id, Remove(held.id)->flow, held.status, held.completionTime, held.retransmissions);
    }
}

void
FlowRunner::Skip(const Flow& flow, FlowStatus status)
{
    const uint64_t id = m_firstId + m_active.size();
    m_active.emplace_back();
    Remove(id);
    End(id, flow, status, 0, 0);
}

void
FlowRunner::CatchUp()
{
    m_fabric->GetTimekeeper().CatchUpAll();
    ReleaseHeldBefore(NEVER);
}

FlowStatus
FlowRunner::Diagnose(const Flow& flow, FlowStatus otherwise) const
{
    if (!m_fabric->AreConnected(flow.source, flow.destination))
    {
        return FlowStatus::UNREACHABLE;
    }
    return m_fabric->IsDeadlocked() ? FlowStatus::DEADLOCK : otherwise;
}

void
FlowRunner::Record(uint64_t id, const Completion& completion)
{
    ReleaseHeldBefore(completion.time);
    const std::unique_ptr<Active> entry = Remove(id);
    const Active& active = *entry;
    PrefetchBytes(PeekPointer(active.receiver), sizeof(QueuePair));
    PrefetchBytes(m_fabric->GetStation(active.flow.destination).GetNic(), sizeof(Nic));
    const bool completed = completion.status == CompletionStatus::SUCCESS;
    End(id,
        active.flow,
        completed ? FlowStatus::COMPLETED : Diagnose(active.flow, FlowStatus::RETRIES_EXCEEDED),
        completion.time - active.flow.start,
        completion.retransmissions);
    // At a time that does not depend on how late this record is.
    const Picoseconds closeAt = completion.time + m_fabric->GetTimekeeper().GetMaxLag() + 1;
    active.sender->CloseAt(closeAt);
    active.receiver->CloseAt(closeAt);
    if (--m_unrecorded == 0)
    {
        ReleaseHeldBefore(NEVER);
    }
}

void
FlowRunner::End(uint64_t id,
                const Flow& flow,
                FlowStatus status,
                Picoseconds completionTime,
                uint64_t retransmissions)
{
    const FlowResult result{
        flow,
        id,
        completionTime,
        m_fabric->GetNic(flow.source)->GetIdealTime(flow.destination, flow.bytes),
        static_cast<uint32_t>(std::min<uint64_t>(retransmissions, UINT32_MAX)),
        status};
    for (const auto& listener : m_resultListeners)
    {
        listener(result);
    }
}

void
FlowRunner::Finish(const std::vector<bool>& finalLinks)
{
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    CatchUp();
    m_startEvent.Cancel();
    const bool moving = timekeeper.GetEarliest() != NEVER ||
                        std::any_of(m_nics.begin(), m_nics.end(), [](const Ptr<Nic>& nic) {
                            return nic->HasTimersToStart();
                        });
    const FlowStatus usual = moving ? FlowStatus::STOPPED : FlowStatus::STALLED;
    bool deadlocked = m_fabric->IsDeadlocked();
    if (deadlocked)
    {
        // The failure of one of its links may have broken the cycle since.
        timekeeper.ChangeAll([&] { deadlocked = !FindDeadlocks(*m_fabric).cycles.empty(); });
    }
    if (!finalLinks.empty() && HasWork())
    {
        m_fabric->Reroute(finalLinks);
    }
    const auto diagnose = [&](const Flow& flow) {
        const FlowStatus status = Diagnose(flow, usual);
        return status == FlowStatus::DEADLOCK && !deadlocked ? usual : status;
    };
    for (const auto& job : m_jobs)
    {
        job->Finish(diagnose);
    }
    ReleaseHeldBefore(NEVER);
    while (!m_active.empty())
    {
        const uint64_t id = m_firstId;
        const std::unique_ptr<Active> active = Remove(id);
        End(id, active->flow, diagnose(active->flow), 0, active->sender->GetRetransmissions());
        active->sender->SetCompletionRecorder(nullptr);
    }
    for (; m_next; m_next = m_flows->Next())
    {
        Skip(*m_next, FlowStatus::NOT_STARTED);
    }
}

} // namespace ns3::rdma
