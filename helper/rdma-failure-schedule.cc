// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-failure-schedule.h"

#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-version.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

const SpecKey AT{"at", "when it fails"};
const SpecKey UNTIL{"until", "when it comes back (never)"};

Outage
ReadTimes(const Spec& spec)
{
    Outage outage{{}, {}, spec.GetTime("at"), spec.GetTime("until", NEVER)};
    if (outage.until <= outage.from)
    {
        spec.Refuse("until must be later than at");
    }
    return outage;
}

Outage
ReadLink(const Spec& spec, const Topology& topology)
{
    Outage outage = ReadTimes(spec);
    const uint64_t a = spec.GetInteger("a", 0, topology.GetNNodes() - 1);
    const uint64_t b = spec.GetInteger("b", 0, topology.GetNNodes() - 1);
    outage.links = spec.WithPlace([&] { return FindLinks(topology, a, b); });
    if (spec.Has("index"))
    {
        outage.links = {outage.links[spec.GetInteger("index", 0, outage.links.size() - 1)]};
    }
    return outage;
}

template <bool IsHost>
Outage
ReadNode(const Spec& spec, const Topology& topology)
{
    Outage outage = ReadTimes(spec);
    outage.node = spec.GetInteger("node", 0, topology.GetNNodes() - 1);
    if (topology.IsHost(*outage.node) != IsHost)
    {
        spec.Refuse("node " + std::to_string(*outage.node) + " is a " +
                    (IsHost ? "switch" : "host"));
    }
    return outage;
}

} // namespace

SpecRegistry<Outage, const Topology&>&
FailureKinds()
{
    static auto kinds = [] {
        SpecRegistry<Outage, const Topology&> builtin("failure");
        builtin.Add("link",
                    "the links between two nodes",
                    {{"a", "one end"},
                     {"b", "the other"},
                     {"index", "which of several parallel links, from 0 (all)"},
                     AT,
                     UNTIL},
                    ReadLink);
        builtin.Add("switch",
                    "a switch with all its links",
                    {{"node", "its number"}, AT, UNTIL},
                    ReadNode<false>);
        builtin.Add("host",
                    "all the links of a host",
                    {{"node", "its number"}, AT, UNTIL},
                    ReadNode<true>);
        return builtin;
    }();
    return kinds;
}

std::vector<uint32_t>
FindLinks(const Topology& topology, uint64_t a, uint64_t b)
{
    std::vector<uint32_t> links;
    for (PortId port = 0; a < topology.GetNNodes() && port < topology.GetPorts(a).size(); ++port)
    {
        if (topology.GetPorts(a)[port].peer == b)
        {
            links.push_back(topology.GetPorts(a)[port].link);
        }
    }
    if (links.empty())
    {
        throw InputError("no link joins nodes " + std::to_string(a) + " and " + std::to_string(b));
    }
    return links;
}

std::vector<Outage>
ReadOutages(const std::string& spec, const Topology& topology)
{
    std::vector<Outage> outages;
    for (const std::string& part : SplitJoinedSpecs(spec, FailureKinds()))
    {
        outages.push_back(FailureKinds().Make(Spec(part), topology));
    }
    return outages;
}

void
ScheduleOutages(Ptr<Fabric> fabric, const std::vector<Outage>& outages)
{
    // For each part, how many outages hold it down.
    const auto depths = std::make_shared<std::map<std::pair<bool, uint32_t>, int>>();
    const auto schedule = [&](Picoseconds time, bool isNode, uint32_t part, int step) {
        if (time != NEVER)
        {
            Simulator::Schedule(Max(ToTime(time) - Simulator::Now(), Time()), &RunAction, [=] {
                const bool up = ((*depths)[{isNode, part}] += step) == 0;
                isNode ? fabric->SetNodeUp(part, up) : fabric->SetLinkUp(part, up);
            });
        }
    };
    for (const Outage& outage : outages)
    {
        fabric->ExpectFailures();
        for (const uint32_t part : outage.node ? std::vector{*outage.node} : outage.links)
        {
            schedule(outage.from, outage.node.has_value(), part, 1);
            schedule(outage.until, outage.node.has_value(), part, -1);
        }
    }
}

std::vector<bool>
FindLastingLinks(const Topology& topology, const std::vector<Outage>& outages, Picoseconds time)
{
    std::vector<bool> lasting(topology.GetLinks().size(), true);
    for (const Outage& outage : outages)
    {
        if (outage.from > time || outage.until != NEVER)
        {
            continue;
        }
        for (const uint32_t link : outage.links)
        {
            lasting[link] = false;
        }
        for (PortId port = 0; outage.node && port < topology.GetPorts(*outage.node).size(); ++port)
        {
            lasting[topology.GetPorts(*outage.node)[port].link] = false;
        }
    }
    return lasting;
}

} // namespace ns3::rdma
