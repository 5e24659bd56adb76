// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-runner.h"

#include "ns3/rdma-nic.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

FlowRunner::FlowRunner(Ptr<Fabric> fabric, std::unique_ptr<FlowSource> flows)
    : m_fabric(fabric),
      m_flows(std::move(flows)),
      m_next(m_flows->Next())
{
    m_fabric->UsePriorities(m_flows->GetPriorities());
    ScheduleNext();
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

void
FlowRunner::StartDue()
{
    const Picoseconds now = m_fabric->GetTimekeeper().GetNow();
    for (const Picoseconds nextTick = now + GetTick(); m_next && m_next->start < nextTick;
         m_next = m_flows->Next())
    {
        Flow& flow = *m_next;
        flow.start = std::max(flow.start, now);
        const uint64_t id = m_nextId++;
        const Nic::Ends ends =
            m_fabric->GetNic(flow.source)
                ->Connect(m_fabric->GetNic(flow.destination), {flow.priority, true});
        ends.local->SetCompletionRecorder(
            [this, id](const Completion& completion) { Record(id, completion); });
        ends.local->Post(Verb::WRITE, flow.bytes, id, 0, flow.start);
        m_active.emplace(id, Active{flow, ends.local, ends.remote});
        for (const auto& listener : m_startListeners)
        {
            listener(id, flow);
        }
    }
    ScheduleNext();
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
    const auto entry = m_active.extract(id);
    const Active& active = entry.mapped();
    const bool completed = completion.status == CompletionStatus::SUCCESS;
    End(id,
        active.flow,
        completed ? FlowStatus::COMPLETED : Diagnose(active.flow, FlowStatus::RETRIES_EXCEEDED),
        completion.time - active.flow.start,
        active.sender->GetRetransmissions());
    // At a time that does not depend on how late this record is.
    const Picoseconds closeAt = completion.time + m_fabric->GetTimekeeper().GetMaxLag() + 1;
    active.sender->CloseAt(closeAt);
    active.receiver->CloseAt(closeAt);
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
FlowRunner::Finish(bool repairsPending)
{
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    timekeeper.CatchUpAll();
    m_startEvent.Cancel();
    const FlowStatus usual =
        timekeeper.GetEarliest() == NEVER ? FlowStatus::STALLED : FlowStatus::STOPPED;
    for (const auto& [id, active] : std::map<uint64_t, Active>(m_active.begin(), m_active.end()))
    {
        End(id,
            active.flow,
            repairsPending ? FlowStatus::STOPPED : Diagnose(active.flow, usual),
            0,
            active.sender->GetRetransmissions());
        active.sender->SetCompletionRecorder(nullptr);
    }
    m_active.clear();
    for (; m_next; m_next = m_flows->Next())
    {
        End(m_nextId++, *m_next, FlowStatus::NOT_STARTED, 0, 0);
    }
}

} // namespace ns3::rdma
