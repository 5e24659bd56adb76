// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-receiver-guide.h"

#include "rdma-guided-ops.h"

#include "ns3/rdma-connection.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

/// A link is full from this share of what the guides aim at.
constexpr double FULL = 0.88;
/// The weight of an interval in the rate of unguided traffic.
constexpr double OTHER_GAIN = 0.25;
/// Unguided traffic never takes more than this share of the link from the guides.
constexpr double MOST_OTHER = 0.5;
/// Each frame pays for sharing the link among this many flows, which bounds the work in any incast.
constexpr uint64_t FLOWS_PER_FRAME = 16;

} // namespace

ReceiverGuide::ReceiverGuide(Station& station, const GuideSettings& settings)
    : m_station(station),
      m_settings(settings),
      m_capacity(GetLinkCapacity(station))
{
}

double
GetLinkCapacity(Station& host)
{
    double capacity = 0;
    for (const Port& port : host.GetPorts())
    {
        capacity += ByteTime(port.byteTime);
    }
    return capacity;
}

Ptr<CongestionOps>
ReceiverGuide::Wrap(Ptr<CongestionOps> algorithm, WindowMode& window)
{
    return CreateObject<GuidedOps>(algorithm, std::exchange(window, WINDOW_FIXED), m_settings);
}

ReceiverGuide::Entry&
ReceiverGuide::Find(Connection& connection, Picoseconds now)
{
    // A queue pair's number is used again, but not with the same entropy.
    const uint64_t key = uint64_t{connection.number} << 32 | connection.peer.entropy;
    uint32_t& slot = connection.guideSlot;
    if (slot < m_entries.size() && m_entries[slot].key == key)
    {
        return m_entries[slot];
    }
    const Entry entry{{now, connection.peer.baseRtt, m_capacity / (m_ranked.size() + 1)}, key};
    if (m_freeSlots.empty())
    {
        slot = m_entries.size();
        return m_entries.emplace_back(entry);
    }
    slot = m_freeSlots.back();
    m_freeSlots.pop_back();
    return m_entries[slot] = entry;
}

void
ReceiverGuide::Receive(Connection& connection, const Frame& frame)
{
    const Picoseconds now = m_station.GetNow();
    if (now - m_reviewedAt >= m_settings.interval)
    {
        Review(now);
    }
    m_bytes += frame.size;
    m_report.bytes += frame.size;
    m_report.markedBytes += frame.flags & Frame::MARKED ? frame.size : 0;
    double worth = 0;
    if (IsRequest(frame.opcode) && frame.opcode != Opcode::READ_REQUEST)
    {
        Entry& entry = Find(connection, now);
        entry.flow.Receive(frame, now);
        if (entry.hasShare != entry.flow.WantsShare())
        {
            entry.hasShare = !entry.hasShare;
            m_report.joins += entry.hasShare;
            m_stale = true;
        }
        if (++m_framesSinceShare * FLOWS_PER_FRAME >= m_ranked.size() && m_stale)
        {
            Share(now);
        }
        connection.guide = entry.flow.GetGuide();
        worth = entry.worth;
    }
    else if (frame.opcode == Opcode::ACKNOWLEDGE)
    {
        m_acknowledged[connection.entropy % m_acknowledged.size()] = true;
    }
    m_report.progress += worth * frame.size;
    if (worth == 0)
    {
        m_otherBytes += frame.size;
        m_report.otherBytes += frame.size;
    }
}

void
ReceiverGuide::Review(Picoseconds now)
{
    const Picoseconds elapsed = now - std::exchange(m_reviewedAt, now);
    m_capacity = GetLinkCapacity(m_station);
    const double aim = m_capacity * std::min(1.0, m_settings.utilization);
    const InboundFlow::Link link{m_capacity,
                                 std::exchange(m_mostFlows, m_ranked.size()) > 1,
                                 std::exchange(m_bytes, 0) * ByteTime(elapsed) >= FULL * aim};
    m_report.fullTime += link.full ? elapsed : 0;
    m_otherRate += std::min(1.0, OTHER_GAIN * elapsed / m_settings.interval) *
                   (std::exchange(m_otherBytes, 0) * ByteTime(elapsed) - m_otherRate);
    for (Entry& entry : m_entries)
    {
        if (entry.key && entry.flow.IsGone(now, m_settings.interval))
        {
            entry.key = 0;
            entry.hasShare = false;
            m_freeSlots.push_back(&entry - m_entries.data());
        }
        else if (entry.key)
        {
            entry.flow.Review(now, link);
        }
    }
    if (m_freeSlots.size() == m_entries.size())
    {
        m_entries.clear();
        m_freeSlots.clear();
    }
    Share(now);
}

void
ReceiverGuide::Rank()
{
    m_ranked.clear();
    for (const Entry& entry : m_entries)
    {
        if (entry.hasShare)
        {
            m_ranked.push_back(&entry - m_entries.data());
        }
    }
    const size_t count = m_ranked.size();
    const size_t ranks = std::min(count, ReceiverReport::RANKS);
    std::partial_sort(m_ranked.begin(),
                      m_ranked.begin() + ranks,
                      m_ranked.end(),
                      [&](auto a, auto b) {
                          return std::pair(m_entries[a].flow.GetRemaining(), a) <
                                 std::pair(m_entries[b].flow.GetRemaining(), b);
                      });
    const double step = std::exp(-m_steering.lead);
    double weight = 1;
    for (size_t rank = 0; rank < count; ++rank)
    {
        Entry& entry = m_entries[m_ranked[rank]];
        entry.weight = weight;
        entry.worth = (rank < ranks ? 2.0 * (count - rank) - 1 : count - ranks) / count;
        weight *= rank < ranks ? step : 1;
    }
    m_mostFlows = std::max(m_mostFlows, count);
}

void
ReceiverGuide::Share(Picoseconds now)
{
    CountActiveTime(now);
    Rank();
    m_stale = false;
    m_framesSinceShare = 0;

    double allWeight = 0;
    for (const uint32_t slot : m_ranked)
    {
        allWeight += m_entries[slot].weight;
    }
    const double total =
        m_settings.utilization * std::max(m_capacity - m_otherRate, (1 - MOST_OTHER) * m_capacity);
    double spare = total;
    double freeWeight = 0;
    for (const uint32_t slot : m_ranked)
    {
        Entry& entry = m_entries[slot];
        entry.weight = (1 - m_settings.equalShare) * entry.weight / allWeight +
                       m_settings.equalShare / m_ranked.size();
        spare -= entry.flow.IsLimited() ? entry.flow.GetRate() : 0;
        freeWeight += entry.flow.IsLimited() ? 0 : entry.weight;
    }
    // What limited flows leave goes to the rest. Each of them is offered what it would get, were
    // it to catch up.
    for (const uint32_t slot : m_ranked)
    {
        Entry& entry = m_entries[slot];
        const double level = entry.flow.IsLimited()
                                 ? (spare + entry.flow.GetRate()) / (freeWeight + entry.weight)
                                 : spare / freeWeight;
        entry.flow.SetGuide(now,
                            m_steering.gain * entry.weight * std::max(total, level),
                            m_capacity);
    }
}

void
ReceiverGuide::CountActiveTime(Picoseconds now)
{
    const Picoseconds elapsed = now - std::exchange(m_countedAt, now);
    m_report.activeTime += m_ranked.empty() ? 0 : elapsed;
}

void
ReceiverGuide::Steer(const Steering& steering)
{
    m_steering = steering;
    m_stale = true;
}

ReceiverReport
ReceiverGuide::TakeReport(Picoseconds now)
{
    CountActiveTime(now);
    ReceiverReport report = std::exchange(m_report, {});
    report.capacity = m_capacity;
    report.flows = m_ranked.size();
    report.outboundFlows = (m_acknowledged & m_acknowledgedBefore).count();
    m_acknowledgedBefore = std::exchange(m_acknowledged, {});
    report.steering = m_steering;
    for (const uint32_t slot : m_ranked)
    {
        const InboundFlow& flow = m_entries[slot].flow;
        if (slot == m_ranked.front())
        {
            report.firstIsLimited = flow.IsLimited();
            report.leastRemaining = flow.GetRemaining();
        }
        report.limitedFlows += flow.IsLimited();
        report.totalRemaining += flow.GetRemaining();
    }
    return report;
}

} // namespace ns3::rdma
