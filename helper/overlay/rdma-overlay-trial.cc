// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-overlay-trial.h"

#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-number-list.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/simulator.h"

#include <boost/algorithm/string/split.hpp>
#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using Json = nlohmann::ordered_json;

/// @param text such as "3/8-11", whose ranges may overlap
std::vector<OverlayRank>
ParseRanks(const std::string& text, uint32_t members)
{
    std::set<OverlayRank> ranks;
    std::vector<std::string> ranges;
    for (const std::string& range : boost::split(ranges, text, [](char c) { return c == '/'; }))
    {
        const std::vector<uint32_t> own = ParseHostList(range, members);
        ranks.insert(own.begin(), own.end());
    }
    return {ranks.begin(), ranks.end()};
}

OverlayOrder
ReadOrder(const Spec& spec, uint32_t members)
{
    OverlayOrder order{spec.GetKind(),
                       static_cast<OverlayRank>(spec.GetInteger("from", 0, members - 1, 0)),
                       {},
                       spec.GetBytes("size", 1000),
                       spec.GetTime("at", 0)};
    if (order.bytes > BinomialOverlay::MAX_MESSAGE_BYTES)
    {
        spec.Refuse("size is at most 2GiB");
    }
    if (order.kind == "unicast")
    {
        order.to.push_back(spec.GetInteger("to", 0, members - 1));
    }
    else if (order.kind == "multicast")
    {
        const std::string text = spec.GetText("to");
        order.to = spec.WithPlace([&] { return ParseRanks(text, members); }, "to");
    }
    return order;
}

Json
ToMicroseconds(std::optional<Picoseconds> time)
{
    return time ? Json(static_cast<double>(*time) / MICROSECOND) : Json();
}

bool
HasLinkUp(const Fabric& fabric, NodeId host)
{
    bool up = false;
    for (PortId port = 0; port < fabric.GetTopology().GetPorts(host).size(); ++port)
    {
        up = up || fabric.GetDevice(host, port)->IsLinkUp();
    }
    return up;
}

} // namespace

SpecRegistry<OverlayOrder, uint32_t>&
OverlayOrderKinds()
{
    static auto kinds = [] {
        const SpecKey from{"from", "the source's place among the hosts (0)"};
        const SpecKey size{"size", "of the message (1KB)"};
        const SpecKey at{"at", "when it is sent (0s)"};
        SpecRegistry<OverlayOrder, uint32_t> builtin("message");
        builtin.Add("broadcast", "to every other host", {from, size, at}, ReadOrder);
        builtin.Add("multicast",
                    "to some hosts",
                    {{"to", "their places, such as 3/8-11"}, from, size, at},
                    ReadOrder);
        builtin.Add("unicast", "to one host", {{"to", "its place"}, from, size, at}, ReadOrder);
        return builtin;
    }();
    return kinds;
}

OverlayTrial::OverlayTrial(Ptr<Fabric> fabric,
                           Ptr<BinomialOverlay> overlay,
                           const std::string& spec)
    : m_fabric(fabric),
      m_overlay(overlay)
{
    for (const std::string& part : SplitJoinedSpecs(spec, OverlayOrderKinds()))
    {
        m_records.push_back(
            {OverlayOrderKinds().Make(Spec(part), overlay->GetGraph().GetNNodes())});
    }
    for (uint64_t index = 0; index < m_records.size(); ++index)
    {
        Simulator::Schedule(Max(ToTime(m_records[index].order.at) - Simulator::Now(), Time()),
                            &OverlayTrial::Send,
                            this,
                            index);
    }
    overlay->TraceConnectWithoutContext(
        "Delivered",
        MakeLambdaCallback<void, OverlayRank, const OverlayMessage&>(
            [this](OverlayRank, const OverlayMessage& message) {
                Record& record = m_records.at(message.tag);
                ++record.deliveries;
                record.lastDelivery = ToPicoseconds(Simulator::Now() - ToTime(record.order.at));
            }));
    overlay->TraceConnectWithoutContext("Finished", MakeCallback(&OverlayTrial::Finish, this));
    overlay->TraceConnectWithoutContext("Suspected",
                                        MakeLambdaCallback<void, OverlayRank, OverlayRank>(
                                            [this](OverlayRank, OverlayRank) { ++m_timeouts; }));
}

void
OverlayTrial::Send(uint64_t index)
{
    const OverlayOrder& order = m_records[index].order;
    if (order.to.empty())
    {
        m_overlay->Broadcast(order.from, order.bytes, index);
    }
    else
    {
        m_overlay->Multicast(order.from, order.to, order.bytes, index);
    }
}

void
OverlayTrial::Finish(const OverlayMessage& message, const std::vector<OverlayRank>& unreached)
{
    Record& record = m_records.at(message.tag);
    record.finished = ToPicoseconds(Simulator::Now() - ToTime(record.order.at));
    for (const OverlayRank rank : unreached)
    {
        (HasLinkUp(*m_fabric, m_overlay->GetHost(rank)) ? record.cutOff : record.failed)
            .push_back(rank);
    }
}

std::string
OverlayTrial::Report(bool partial) const
{
    const BinomialGraph& graph = m_overlay->GetGraph();
    Json messages = Json::array();
    for (const Record& record : m_records)
    {
        const OverlayOrder& order = record.order;
        messages.push_back(
            {{"kind", order.kind},
             {"from", order.from},
             {"bytes", order.bytes},
             {"start_us", ToMicroseconds(order.at)},
             {"destinations", order.to.empty() ? graph.GetNNodes() - 1 : order.to.size()},
             {"deliveries", record.deliveries},
             {"last_delivery_us", ToMicroseconds(record.lastDelivery)},
             {"finished_us", ToMicroseconds(record.finished)},
             {"failed", record.failed},
             {"cut_off", record.cutOff}});
    }
    const Counters counters = m_fabric->GetCounters();
    return Json{{"partial", partial},
                {"members", graph.GetNNodes()},
                {"degree", graph.GetDegree()},
                {"physical", m_overlay->IsPhysical()},
                {"messages", messages},
                {"timeouts", m_timeouts},
                {"drops", counters.drops},
                {"packet_hops", counters.packetHops}}
        .dump(2);
}

std::vector<std::string>
OverlayTrial::ListPartitions() const
{
    std::vector<std::string> lines;
    for (const Record& record : m_records)
    {
        if (!record.cutOff.empty())
        {
            lines.push_back("the " + record.order.kind + " from " +
                            std::to_string(record.order.from) + " found no path to " +
                            std::to_string(record.cutOff.size()) +
                            " live destinations: failures have partitioned the overlay, or its "
                            "Timeout is too short for the congestion");
        }
    }
    return lines;
}

} // namespace ns3::rdma
