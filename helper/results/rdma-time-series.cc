// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-time-series.h"

#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

using InNanoseconds = OutputFile::InNanoseconds;

namespace
{

struct PausedRow
{
    NodeId node;
    PortId port;
    uint8_t priority;
};

std::vector<PausedRow>
FindPaused(const Fabric& fabric)
{
    std::vector<PausedRow> rows;
    for (const auto& station : fabric.GetStations())
    {
        for (const Port& port : station->GetPorts())
        {
            for (uint8_t priority = 0; priority < PRIORITIES; ++priority)
            {
                if (port.paused >> priority & 1)
                {
                    rows.push_back({station->GetId(), port.id, priority});
                }
            }
        }
    }
    // Each rank of a script writes the pauses, so each needs them all.
    return Ranks::Gather(std::move(rows));
}

} // namespace

TimeSeries::TimeSeries(Ptr<Fabric> fabric, Picoseconds interval)
    : m_fabric(fabric),
      m_interval(ToPicoseconds(ToTime(std::max<Picoseconds>(interval, 1))))
{
    for (const auto& station : fabric->GetStations())
    {
        for (const Port& port : station->GetPorts())
        {
            m_ports.push_back({&port});
        }
    }
    fabric->GetTimekeeper().AddListener([this](Picoseconds earliest) {
        m_workedAt = m_fabric->GetTimekeeper().GetNow();
        SampleAfter(earliest);
    });
}

void
TimeSeries::EnableRates(const std::string& path, FlowRunner& flows)
{
    m_rates.emplace(path) << "time_ns,flow,rate_gbps,goodput_gbps\n";
    m_flows = &flows;
    flows.AddStartListener(
        [this](uint64_t id, const Flow&) { m_flowHistories[id].active = m_flows->GetActive(id); });
    flows.AddResultListener([this](const FlowResult& result) {
        if (const auto entry = m_flowHistories.find(result.id); entry != m_flowHistories.end())
        {
            const FlowRunner::Active active = std::exchange(entry->second.active, {});
            entry->second.finalBytes = result.status == FlowStatus::COMPLETED
                                           ? result.flow.bytes
                                           : active.GetAcknowledgedBytes();
        }
    });
}

void
TimeSeries::EnableQueues(const std::string& path)
{
    m_queues.emplace(path) << "time_ns,node,port,priority,queue_bytes\n";
}

void
TimeSeries::EnableLinks(const std::string& path)
{
    m_links.emplace(path) << "time_ns,node,port,peer,utilization,throughput_gbps\n";
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    if (const Picoseconds now = timekeeper.GetNow(); now > 0)
    {
        m_sampledAt = now;
        timekeeper.CatchUpAll();
        for (PortHistory& history : m_ports)
        {
            history.sentBytes = history.port->sentBytes;
            history.unsent = std::max<Picoseconds>(history.port->busyUntil - now, 0);
        }
    }
}

void
TimeSeries::EnablePauses(const std::string& path)
{
    m_pauses.emplace(path) << "node,port,priority,start_ns,end_ns\n";
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    if (const Picoseconds now = timekeeper.GetNow(); now > 0)
    {
        timekeeper.CatchUpAll();
        for (const PausedRow& row : FindPaused(*m_fabric))
        {
            m_openPauses.emplace(PausedQueue(row.node, row.port, row.priority), now);
        }
    }
    m_fabric->GetNotices().AddPauseListener(
        [this](Picoseconds time, NodeId node, const Notice::PauseChanged& change) {
            // Pauses and their ends come in turn.
            const auto [entry, began] =
                m_openPauses.emplace(PausedQueue(node, change.port, change.priority), time);
            if (!began)
            {
                WritePause(entry->first, entry->second, time);
                m_openPauses.erase(entry);
            }
        });
}

void
TimeSeries::WritePause(const PausedQueue& queue, Picoseconds start, Picoseconds end)
{
    if (m_pauses)
    {
        const auto [node, port, priority] = queue;
        *m_pauses << node << ',' << port << ',' << priority << ',' << InNanoseconds{start} << ','
                  << InNanoseconds{end} << '\n';
    }
}

void
TimeSeries::SampleAfter(Picoseconds time)
{
    if (time == NEVER || !(m_rates || m_queues || m_links))
    {
        return;
    }
    // A series that begins in mid-run may hear of work that lags behind the clock.
    const Picoseconds now = m_fabric->GetTimekeeper().GetNow();
    const Picoseconds due =
        (std::max({time, m_sampledAt + 1, now}) + m_interval - 1) / m_interval * m_interval;
    if (due < m_sampleAt)
    {
        Simulator::Remove(m_event);
        m_sampleAt = due;
        m_event = Simulator::Schedule(ToTime(due) - Simulator::Now(), &TimeSeries::Sample, this);
    }
}

void
TimeSeries::Sample()
{
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    const Picoseconds now = timekeeper.GetNow();
    const Picoseconds workedAt = m_workedAt;
    timekeeper.CatchUpAll();
    if (m_rates)
    {
        WriteRates(now);
    }
    if (m_queues)
    {
        WriteQueues(now);
    }
    const bool busy = m_links && WriteLinks(now);
    const bool idle = timekeeper.GetEarliest() == NEVER;
    if (idle)
    {
        // Under MPI, reading the rates would otherwise leave a meeting to an event of its own.
        timekeeper.CatchUpAll();
    }
    m_workedAt = workedAt;
    m_overrun = idle ? now - workedAt : 0;
    m_eventCount = Simulator::GetEventCount();
    m_sampledAt = now;
    m_sampleAt = NEVER;
    SampleAfter(busy ? now : timekeeper.GetEarliest());
}

void
TimeSeries::WriteRates(Picoseconds now)
{
    m_flows->CatchUp();
    // The last interval of a run may be short.
    const double interval = (now - 1) % m_interval + 1;
    for (auto entry = m_flowHistories.begin(); entry != m_flowHistories.end();)
    {
        auto& [id, history] = *entry;
        const auto* active = history.finalBytes ? nullptr : &history.active;
        const uint64_t acked = active ? active->GetAcknowledgedBytes() : *history.finalBytes;
        *m_rates << InNanoseconds{now} << ',' << id << ','
                 << (active ? active->sender->GetRate().GetBitRate() / 1e9 : 0.0) << ','
                 << (acked - history.ackedBytes) * ByteTime(GBPS) / interval << '\n';
        history.ackedBytes = acked;
        entry = active ? std::next(entry) : m_flowHistories.erase(entry);
    }
}

void
TimeSeries::WriteQueues(Picoseconds now)
{
    struct Row
    {
        NodeId node;
        PortId port;
        int priority;
        uint64_t bytes;
    };

    std::vector<Row> rows;
    for (PortHistory& history : m_ports)
    {
        const Port& port = *history.port;
        for (uint32_t rest = (port.waiting | history.waiting) & ((1 << PRIORITIES) - 1); rest;
             rest &= rest - 1)
        {
            const int priority = __builtin_ctz(rest);
            rows.push_back(
                {port.station->GetId(), port.id, priority, port.classes[priority].queueBytes});
        }
        history.waiting = port.waiting;
    }
    for (const Row& row : Ranks::Merge(std::move(rows)))
    {
        *m_queues << InNanoseconds{now} << ',' << row.node << ',' << row.port << ',' << row.priority
                  << ',' << row.bytes << '\n';
    }
}

bool
TimeSeries::WriteLinks(Picoseconds now)
{
    struct Row
    {
        NodeId node;
        PortId port;
        NodeId peer;
        double use;
        double gbps;
    };

    std::vector<Row> rows;
    bool busy = false;
    // The first and the last interval may be short.
    const Picoseconds interval =
        std::clamp<Picoseconds>(now - m_sampledAt, 1, (now - 1) % m_interval + 1);
    for (PortHistory& history : m_ports)
    {
        const Port& port = *history.port;
        const Picoseconds unsent = std::max<Picoseconds>(port.busyUntil - now, 0);
        const double busyTime =
            (port.sentBytes - history.sentBytes) * port.byteTime + history.unsent - unsent;
        const double use = std::clamp(busyTime / interval, 0.0, 1.0);
        if (use > 0 || history.wasBusy)
        {
            rows.push_back({port.station->GetId(),
                            port.id,
                            port.peer->station->GetId(),
                            use,
                            use * ByteTime(GBPS) / port.byteTime});
        }
        history.sentBytes = port.sentBytes;
        history.unsent = unsent;
        history.wasBusy = use > 0 || unsent > 0;
        busy |= history.wasBusy;
    }
    for (const Row& row : Ranks::Merge(std::move(rows)))
    {
        *m_links << InNanoseconds{now} << ',' << row.node << ',' << row.port << ',' << row.peer
                 << ',' << row.use << ',' << row.gbps << '\n';
    }
    return Ranks::Any(busy);
}

Picoseconds
TimeSeries::GetEnd() const
{
    const Picoseconds now = m_fabric->GetTimekeeper().GetNow();
    return Simulator::GetEventCount() == m_eventCount ? now - m_overrun : now;
}

void
TimeSeries::Close()
{
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    timekeeper.CatchUpAll();
    if (m_sampleAt - m_interval < timekeeper.GetNow() && timekeeper.GetNow() > m_sampledAt)
    {
        Sample();
    }
    Simulator::Remove(m_event);
    m_flowHistories.clear();
    for (const auto& [place, start] : m_openPauses)
    {
        WritePause(place, start, GetEnd());
    }
    for (std::optional<OutputFile>* file : {&m_rates, &m_queues, &m_links, &m_pauses})
    {
        if (*file)
        {
            (*file)->Close();
            file->reset();
        }
    }
}

} // namespace ns3::rdma
