// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-connection-matrix.h"

#include "rdma-flow-columns.h"

#include "ns3/rdma-flow-checker.h"
#include "ns3/rdma-limits.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

namespace ns3::rdma
{

namespace
{

struct MatrixHeader
{
    uint64_t nodes;
    std::optional<uint64_t> connections;
};

[[noreturn]] void
RefuseUnsupported(const TextReader& reader, const std::string& word)
{
    reader.Refuse(QuoteInput(word) +
                  " is not supported: a matrix may have no triggers or failures");
}

/// Take in a line that is not a connection. Any other text is a title or a note.
void
ReadDeclaration(const TextReader& reader, uint64_t hosts, MatrixHeader& header)
{
    const std::string word = FoldCase(reader.GetField(0));
    const bool isCount = reader.GetNFields() == 2;
    if (isCount && word == "nodes")
    {
        header.nodes = reader.GetInteger(1, "Nodes", 1, MAX_NODES);
        if (header.nodes > hosts)
        {
            reader.Refuse("the matrix is for " + std::to_string(header.nodes) +
                          " hosts, but the topology has " + std::to_string(hosts));
        }
    }
    else if (isCount && word == "connections")
    {
        header.connections = reader.GetInteger(1, "Connections", 0, MAX_WORKLOAD_FLOWS);
    }
    else if (word == "trigger" || word == "failure" ||
             (isCount && (word == "triggers" || word == "failures") &&
              reader.GetInteger(1, word) > 0))
    {
        RefuseUnsupported(reader, word);
    }
    else if (LooksLikeNumber(word))
    {
        reader.Refuse("expected a connection, such as '0->1 start 0 size 1000'");
    }
}

Flow
ReadConnection(const TextReader& reader, const std::vector<NodeId>& hosts, uint64_t nodes)
{
    const auto findHost = [&](std::string_view text) {
        return hosts.at(reader.WithPlace([&] { return ParseInteger(text, 0, nodes - 1); }, "node"));
    };
    const std::string_view ends = reader.GetField(0);
    const size_t arrow = ends.find("->");
    Flow flow{findHost(ends.substr(0, arrow)), findHost(ends.substr(arrow + 2)), 0, NEVER};
    for (size_t column = 1; column < reader.GetNFields(); column += 2)
    {
        const std::string key = FoldCase(reader.GetField(column));
        if (key == "start")
        {
            flow.start = reader.GetTime(column + 1, key, 1);
        }
        else if (key == "size")
        {
            flow.bytes = ReadFlowSize(reader, column + 1);
        }
        else if (key == "id" || key == "prio")
        {
            reader.GetInteger(column + 1, key); // htsim's prio is not a traffic class.
        }
        else if (key == "addon" || key.find("trigger") != std::string::npos)
        {
            RefuseUnsupported(reader, key);
        }
        else
        {
            reader.Refuse("a connection has no " + QuoteInput(key) +
                          SuggestName(key, {"id", "start", "size", "prio"}));
        }
    }
    if (flow.bytes == 0 || flow.start == NEVER)
    {
        reader.Refuse("a connection needs a start and a size");
    }
    return flow;
}

} // namespace

std::deque<Flow>
ReadConnectionMatrix(TextReader& reader, const Topology& topology)
{
    const std::vector<NodeId>& hosts = topology.GetHosts();
    FlowChecker checker(topology);
    MatrixHeader header{hosts.size(), std::nullopt};
    std::deque<Flow> flows;
    do
    {
        if (reader.GetField(0).find("->") == std::string_view::npos)
        {
            ReadDeclaration(reader, hosts.size(), header);
        }
        else if (!header.connections || hosts.empty())
        {
            reader.Refuse("the lines 'Nodes N' and 'Connections N' must come first");
        }
        else if (flows.size() < *header.connections)
        {
            const Flow& flow = flows.emplace_back(ReadConnection(reader, hosts, header.nodes));
            reader.WithPlace([&] { checker.Check(flow.source, flow.destination); });
        }
        else
        {
            // Unlike the HPCC simulator, htsim does not let the count win.
            reader.Refuse("the file declares only " + std::to_string(flows.size()) +
                          " connections");
        }
    } while (reader.NextLine());
    if (!header.connections)
    {
        reader.Refuse("the line 'Connections N' is missing");
    }
    if (flows.size() < *header.connections)
    {
        reader.RefuseShort(flows.size(), *header.connections, "connections");
    }
    return flows;
}

} // namespace ns3::rdma
