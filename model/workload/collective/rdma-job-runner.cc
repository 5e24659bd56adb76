// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-runner.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-flow-runner.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

bool
HasStoppedForGood(Station& host)
{
    return host.Share([&] { return host.GetNic()->IsPausingForGood(); });
}

} // namespace

JobRunner::JobRunner(FlowRunner& flows, Ptr<Fabric> fabric, TransferJob job)
    : m_flows(flows),
      m_fabric(fabric),
      m_job(std::move(job)),
      m_result{m_job.description, static_cast<uint32_t>(m_job.hosts.size()), {}}
{
    for (const NodeId host : m_job.hosts)
    {
        m_fabric->GetNic(host);
    }
    Simulator::Schedule(Max(ToTime(m_job.start) - Simulator::Now(), Time()),
                        &JobRunner::BeginRepetition,
                        this);
}

Picoseconds
JobRunner::GetNow() const
{
    return m_fabric->GetTimekeeper().GetNow();
}

Flow
JobRunner::Describe(const Transfer& transfer, Picoseconds start) const
{
    if (const uint32_t rank = std::max(transfer.from, transfer.to); rank >= m_job.hosts.size())
    {
        throw InputError("a transfer names rank " + std::to_string(rank) + ", but its job has " +
                         std::to_string(m_job.hosts.size()) + " ranks, numbered from 0");
    }
    return {m_job.hosts[transfer.from],
            m_job.hosts[transfer.to],
            transfer.bytes,
            start,
            m_job.priority};
}

uint64_t
JobRunner::GetChannelKey(const Transfer& transfer) const
{
    const uint64_t ranks = m_job.hosts.size();
    return transfer.path == Transfer::NO_PATH ? transfer.from * ranks + transfer.to
                                              : ranks * ranks + transfer.path;
}

bool
JobRunner::IsKept(const Transfer& transfer) const
{
    return transfer.uses == 0 ||
           (m_job.lasting && m_result.repetitions.size() + 1 < m_job.repetitions);
}

JobRunner::Channel&
JobRunner::GetChannel(Pending& pending)
{
    const Transfer& transfer = pending.transfer;
    const bool alone = transfer.uses == 1 && (!m_job.lasting || m_job.repetitions == 1);
    Channel& channel = alone ? pending.own : m_channels[GetChannelKey(transfer)];
    if (!channel.sender)
    {
        ConnectOptions options{m_job.priority, true};
        if (transfer.path != Transfer::NO_PATH)
        {
            options.entropies = PinnedPaths::GetEntropies(transfer.path);
        }
        const Nic::Ends ends = m_fabric->GetNic(m_job.hosts[transfer.from])
                                   ->Connect(m_fabric->GetNic(m_job.hosts[transfer.to]), options);
        channel.sender = ends.local;
        channel.receiver = ends.remote;
        ends.local->SetCompletionHandler([this](const Completion& c) { OnSenderCompletion(c); });
        ends.remote->SetCompletionHandler([this](const Completion& c) { OnReceiverCompletion(c); });
    }
    return channel;
}

void
JobRunner::BeginRepetition()
{
    if (!m_finished)
    {
        m_lastCompletion = m_began = GetNow();
        m_job.plan->Begin(m_released);
        Proceed();
    }
}

void
JobRunner::Proceed()
{
    for (const Transfer& transfer : m_released)
    {
        if (m_freeSlots.empty())
        {
            m_freeSlots.push_back(m_pending.size());
            m_pending.emplace_back();
        }
        const uint32_t slot = m_freeSlots.back();
        m_freeSlots.pop_back();
        m_pending[slot] = {transfer};
        ++m_live;
        if (transfer.delay > 0)
        {
            Simulator::Schedule(ToTime(transfer.delay), &JobRunner::Start, this, slot);
        }
        else
        {
            Start(slot);
        }
    }
    m_released.clear();
    if (m_live == 0 && !m_failure)
    {
        m_result.repetitions.push_back(
            {m_began, m_lastCompletion - m_began, FlowStatus::COMPLETED});
        m_began = NEVER;
        if (HasWork())
        {
            Simulator::Schedule(ToTime(m_job.gap), &JobRunner::BeginRepetition, this);
        }
    }
}

void
JobRunner::Post(uint32_t slot, const Flow& flow)
{
    const Visit source(&m_fabric->GetStation(flow.source));
    const Visit destination(&m_fabric->GetStation(flow.destination));
    Pending& pending = m_pending[slot];
    pending.channel = &GetChannel(pending);
    pending.channel->receiver->PostRecv(0, slot);
    pending.channel->sender->PostWriteWithImmediate(flow.bytes, slot, slot);
}

void
JobRunner::Start(uint32_t slot)
{
    if (m_finished)
    {
        return;
    }
    Pending& pending = m_pending[slot];
    pending.start = GetNow();
    const Flow flow = Describe(pending.transfer, pending.start);
    Post(slot, flow);
    Channel& channel = *pending.channel;
    pending.flow = m_flows.Open(flow, {channel.sender, channel.receiver}, channel.postedBytes);
    channel.postedBytes += flow.bytes;
}

void
JobRunner::Report(const Pending& pending, FlowStatus status, Picoseconds completionTime)
{
    Channel& channel = *pending.channel;
    const uint64_t total = channel.sender->GetRetransmissions();
    m_flows.CloseTransfer(pending.flow,
                          status,
                          completionTime,
                          total - std::exchange(channel.retransmissions, total));
}

void
JobRunner::OnSenderCompletion(const Completion& completion)
{
    if (m_finished)
    {
        return;
    }
    Pending& pending = m_pending[completion.id];
    PrefetchBytes(&m_flows.GetActive(pending.flow), sizeof(FlowRunner::Active));
    PrefetchBytes(PeekPointer(pending.channel->receiver), sizeof(QueuePair));
    PrefetchBytes(m_fabric->GetStation(m_job.hosts[pending.transfer.to]).GetNic(), sizeof(Nic));
    if (completion.status != CompletionStatus::SUCCESS)
    {
        const FlowStatus status = m_flows.Diagnose(Describe(pending.transfer, pending.start),
                                                   FlowStatus::RETRIES_EXCEEDED);
        Report(pending, status, completion.time - pending.start);
        m_failure = m_failure.value_or(status);
        pending.failed = true;
        --m_live;
        return;
    }
    Report(pending, FlowStatus::COMPLETED, completion.time - pending.start);
    pending.acknowledged = true;
    m_job.plan->OnAcknowledgement(pending.transfer, m_released);
    Settle(completion.id, completion.time);
}

void
JobRunner::OnReceiverCompletion(const Completion& completion)
{
    if (!m_finished && completion.status == CompletionStatus::SUCCESS)
    {
        Pending& pending = m_pending[completion.id];
        pending.arrived = true;
        m_job.plan->OnArrival(pending.transfer, m_released);
        Settle(completion.id, completion.time);
    }
}

void
JobRunner::Settle(uint32_t slot, Picoseconds time)
{
    m_lastCompletion = std::max(m_lastCompletion, time);
    if (const Pending& pending = m_pending[slot]; pending.IsDone())
    {
        --m_live;
        m_freeSlots.push_back(slot);
        Channel& channel = *pending.channel;
        if (!IsKept(pending.transfer) && ++channel.finished == pending.transfer.uses)
        {
            // Just after this tick, whose arrivals either end may or may not have taken yet.
            const Picoseconds closeAt = GetNow() + 1;
            channel.sender->CloseAt(closeAt);
            channel.receiver->CloseAt(closeAt);
            if (&channel != &pending.own)
            {
                m_channels.erase(GetChannelKey(pending.transfer));
            }
        }
    }
    Proceed();
}

void
JobRunner::Abandon(const Pending& pending, FlowStatus status)
{
    if (!pending.channel)
    {
        m_flows.Skip(Describe(pending.transfer, NEVER), status);
    }
    if (!pending.arrived)
    {
        m_job.plan->OnArrival(pending.transfer, m_released);
    }
    if (!pending.acknowledged)
    {
        m_job.plan->OnAcknowledgement(pending.transfer, m_released);
    }
}

void
JobRunner::AbandonReleased(FlowStatus status)
{
    while (!m_released.empty())
    {
        for (const Transfer& transfer : std::exchange(m_released, {}))
        {
            Abandon({transfer}, status);
        }
    }
}

void
JobRunner::AbandonPending(const std::function<FlowStatus(const Flow&)>& diagnose)
{
    std::vector<const Pending*> unfinished;
    for (const Pending& pending : m_pending)
    {
        if (!pending.IsDone())
        {
            unfinished.push_back(&pending);
        }
    }
    // Those that started, in that order, and then those that are being delayed.
    std::stable_sort(unfinished.begin(), unfinished.end(), [](const auto* a, const auto* b) {
        return std::tie(a->start, a->flow) < std::tie(b->start, b->flow);
    });
    std::vector<const Pending*> doomed;
    for (const Pending* pending : unfinished)
    {
        FlowStatus status = FlowStatus::STOPPED;
        // Data that waits in a receive queue has no more need of the fabric.
        const bool draining =
            pending->acknowledged &&
            !HasStoppedForGood(m_fabric->GetStation(m_job.hosts[pending->transfer.to]));
        if (pending->channel && !pending->failed && !draining)
        {
            status = diagnose(Describe(pending->transfer, pending->start));
            if (!pending->acknowledged)
            {
                // The run may have stopped in the tick of the last ACK, just before its handler.
                const FlowRunner::Active& active = m_flows.GetActive(pending->flow);
                status = active.GetAcknowledgedBytes() < active.flow.bytes ? status
                                                                           : FlowStatus::STOPPED;
                Report(*pending, status, 0);
            }
        }
        if (pending->failed || status != FlowStatus::STOPPED)
        {
            m_failure = m_failure.value_or(status);
            doomed.push_back(pending);
        }
        else
        {
            Abandon(*pending, FlowStatus::NOT_STARTED);
        }
    }
    // What is released before the doomed are heard of would have started, given time.
    AbandonReleased(FlowStatus::NOT_STARTED);
    for (const Pending* pending : doomed)
    {
        Abandon(*pending, FlowStatus::STALLED);
    }
    AbandonReleased(FlowStatus::STALLED);
}

void
JobRunner::Finish(const std::function<FlowStatus(const Flow&)>& diagnose)
{
    if (std::exchange(m_finished, true))
    {
        return;
    }
    if (m_began != NEVER)
    {
        AbandonPending(diagnose);
        m_result.repetitions.push_back({m_began, 0, m_failure.value_or(FlowStatus::STOPPED)});
    }
    const FlowStatus status = m_failure ? FlowStatus::STALLED : FlowStatus::NOT_STARTED;
    while (m_result.repetitions.size() < m_job.repetitions)
    {
        m_job.plan->Begin(m_released);
        AbandonReleased(status);
        m_result.repetitions.push_back({NEVER, 0, status});
    }
    m_live = 0;
}

} // namespace ns3::rdma
