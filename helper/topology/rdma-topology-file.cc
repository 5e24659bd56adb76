// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology-file.h"

#include "rdma-topology-spec.h"

#include "ns3/rdma-limits.h"
#include "ns3/rdma-text-reader.h"

namespace ns3::rdma
{

namespace
{

struct Counts
{
    uint64_t nodes;
    uint64_t switches;
    uint64_t links;
};

Counts
ReadCounts(TextReader& reader)
{
    if (!reader.FindRow())
    {
        reader.Refuse("there is no topology here: expected a line 'nodes switches links'");
    }
    if (reader.GetNFields() != 6)
    {
        reader.ExpectFields(3, 4, "nodes switches links");
    }
    // ns3-datacenter: nodes switches tors links [host_bps fabric_bps]
    // SimAI:          nodes gpus_per_server nvswitches switches links gpu_type
    const bool simAi = reader.GetNFields() == 6 && !LooksLikeNumber(reader.GetField(5));
    const size_t linkColumn = simAi ? 4 : reader.GetNFields() == 3 ? 2 : 3;
    Counts counts{};
    counts.nodes = reader.GetInteger(0, "the number of nodes", 1, MAX_NODES);
    const uint64_t nvSwitches =
        simAi ? reader.GetInteger(2, "the number of NVSwitches", 0, counts.nodes) : 0;
    counts.switches =
        nvSwitches +
        reader.GetInteger(simAi ? 3 : 1, "the number of switches", 0, counts.nodes - nvSwitches);
    counts.links = reader.GetInteger(linkColumn, "the number of links", 0, MAX_LINKS);
    return counts;
}

/// @return whether each node is a switch. The list may run over several lines.
std::vector<bool>
ReadSwitches(TextReader& reader, const Counts& counts)
{
    std::vector<bool> isSwitch(counts.nodes);
    for (uint64_t listed = 0; listed < counts.switches; listed += reader.GetNFields())
    {
        reader.NextCountedRow(listed, counts.switches, "switches");
        const std::string what = "the header declares " + std::to_string(counts.switches) +
                                 " switches, but the switch id";
        for (size_t column = 0; column < reader.GetNFields(); ++column)
        {
            const uint64_t node = reader.GetInteger(column, what, 0, counts.nodes - 1);
            if (isSwitch[node] || listed + column == counts.switches)
            {
                reader.Refuse(what + " " + std::to_string(node) +
                              (isSwitch[node] ? " comes twice" : " is one too many"));
            }
            isSwitch[node] = true;
        }
    }
    return isSwitch;
}

void
ReadLink(const TextReader& reader, Topology& topology)
{
    if (reader.GetNFields() == 3 &&
        reader.GetField(2).find_first_not_of("0123456789") == std::string_view::npos)
    {
        reader.Refuse("the link has no rate and delay, as in PrioPlus's files; write each link as "
                      "'a b rate delay loss', such as '0 1 100Gbps 1us 0'");
    }
    reader.ExpectFields(4, 5, "a b rate delay loss");
    const NodeId a = reader.GetInteger(0, "node", 0, topology.GetNNodes() - 1);
    const NodeId b = reader.GetInteger(1, "node", 0, topology.GetNNodes() - 1);
    LinkProperties link;
    link.rate = reader.GetRate(2, "rate");
    link.delay = reader.GetTime(3, "delay");
    link.loss = reader.GetNFields() == 5 ? reader.GetNumber(4, "loss", 0, 1) : 0;
    reader.WithPlace([&] { topology.AddLink(a, b, link); });
}

const bool g_registered = TopologyKinds().AddPathKind(
    "file",
    "a topology file of the HPCC simulator or one of its forks",
    [](const Spec& spec) { return ReadTopologyFile(spec.GetArgument()); });

} // namespace

Topology
ReadTopologyFile(const std::string& path)
{
    TextReader reader(path);
    const Counts counts = ReadCounts(reader);
    Topology topology;
    for (const bool isSwitch : ReadSwitches(reader, counts))
    {
        isSwitch ? topology.AddSwitch() : topology.AddHost();
    }
    for (uint64_t link = 0; link < counts.links; ++link)
    {
        reader.NextCountedRow(link, counts.links, "links");
        ReadLink(reader, topology);
    }
    return topology;
}

} // namespace ns3::rdma
