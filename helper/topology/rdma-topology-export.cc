// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology-export.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-quantity.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace ns3::rdma
{

namespace
{

bool
HasDirectedLink(const Topology& topology)
{
    const auto& links = topology.GetLinks();
    return std::any_of(links.begin(), links.end(), [](const Link& link) { return link.directed; });
}

/// @return the fewest digits that read back as @p loss
std::string
ToExactLoss(double loss)
{
    std::array<char, 32> text;
    char* begin = text.data();
    return {begin, std::to_chars(begin, begin + text.size(), loss, std::chars_format::general).ptr};
}

/// @return @p rate exactly, in a unit that ns-3's DataRate knows. Those end at Gbps.
std::string
ToExactRate(BitsPerSecond rate)
{
    const std::string rounded = FormatRate(rate);
    return rate < 1000 * GBPS && ParseRate(rounded) == rate ? rounded
                                                            : std::to_string(rate) + "bps";
}

void
WriteGraphMlEdge(OutputFile& file, const Link& link, NodeId from, NodeId to)
{
    file << R"(    <edge source=")" << from << R"(" target=")" << to << R"(">)"
         << R"(<data key="rate_bps">)" << link.rate << "</data>"
         << R"(<data key="delay_ps">)" << link.delay << "</data>"
         << R"(<data key="loss">)" << ToExactLoss(link.loss) << "</data></edge>\n";
}

} // namespace

void
WriteGraphviz(const Topology& topology, const std::string& path)
{
    const bool directed = HasDirectedLink(topology);
    OutputFile file(path);
    file << (directed ? "digraph" : "graph") << " topology {\n";
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        file << "  " << node << (topology.IsHost(node) ? ";\n" : " [shape=box];\n");
    }
    for (const Link& link : topology.GetLinks())
    {
        file << "  " << link.a << (directed ? " -> " : " -- ") << link.b << " [tooltip=\""
             << FormatRate(link.rate) << ' ' << FormatTime(link.delay)
             << (directed && !link.directed ? "\", dir=none];\n" : "\"];\n");
    }
    file << "}\n";
    file.Close();
}

void
WriteGraphMl(const Topology& topology, const std::string& path)
{
    const bool directed = HasDirectedLink(topology);
    OutputFile file(path);
    file << R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="kind" for="node" attr.name="kind" attr.type="string"/>
  <key id="rate_bps" for="edge" attr.name="rate_bps" attr.type="long"/>
  <key id="delay_ps" for="edge" attr.name="delay_ps" attr.type="long"/>
  <key id="loss" for="edge" attr.name="loss" attr.type="double"/>
  <graph edgedefault=")"
         << (directed ? "directed" : "undirected") << "\">\n";
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        file << R"(    <node id=")" << node << R"("><data key="kind">)"
             << (topology.IsHost(node) ? "host" : "switch") << "</data></node>\n";
    }
    for (const Link& link : topology.GetLinks())
    {
        WriteGraphMlEdge(file, link, link.a, link.b);
        if (directed && !link.directed)
        {
            WriteGraphMlEdge(file, link, link.b, link.a);
        }
    }
    file << "  </graph>\n</graphml>\n";
    file.Close();
}

void
WriteHpccTopology(const Topology& topology, const std::string& path)
{
    if (HasDirectedLink(topology))
    {
        throw InputError("the HPCC simulator's format cannot hold directed links: use GraphML");
    }
    OutputFile file(path);
    file << topology.GetNNodes() << ' ' << topology.GetNNodes() - topology.GetHosts().size() << ' '
         << topology.GetLinks().size() << '\n';
    const char* separator = "";
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        if (!topology.IsHost(node))
        {
            file << separator << node;
            separator = " ";
        }
    }
    file << '\n';
    for (const Link& link : topology.GetLinks())
    {
        file << link.a << ' ' << link.b << ' ' << ToExactRate(link.rate) << ' '
             << OutputFile::InNanoseconds{link.delay} << "ns " << ToExactLoss(link.loss) << '\n';
    }
    file.Close();
}

} // namespace ns3::rdma
