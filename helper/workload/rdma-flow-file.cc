// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-file.h"

#include "rdma-connection-matrix.h"
#include "rdma-flow-columns.h"
#include "rdma-workload-spec.h"

#include "ns3/rdma-flow-checker.h"
#include "ns3/rdma-flow-list.h"
#include "ns3/rdma-limits.h"

namespace ns3::rdma
{

namespace
{

/// @param reader at the count, or at the first flow if there is no count
std::deque<Flow>
ReadFlowTable(TextReader& reader, const Topology& topology)
{
    FlowChecker checker(topology);
    std::optional<FlowColumns> columns;
    std::deque<Flow> flows;
    const auto readRow = [&] {
        if (!columns)
        {
            columns.emplace(reader);
        }
        const Flow& flow = flows.emplace_back(columns->Read(reader));
        reader.WithPlace([&] { checker.Check(flow.source, flow.destination); });
    };
    if (reader.GetNFields() == 1)
    {
        const uint64_t count = reader.GetInteger(0, "the number of flows", 0, MAX_WORKLOAD_FLOWS);
        while (flows.size() < count)
        {
            reader.NextCountedRow(flows.size(), count, "flows");
            readRow();
        }
        return flows;
    }
    reader.LimitRows(MAX_WORKLOAD_FLOWS, "flows");
    do
    {
        readRow();
    } while (reader.NextRow());
    return flows;
}

const bool g_registered = WorkloadKinds().AddPathKind(
    "file",
    "a flow file of the HPCC simulator or its forks, an htsim matrix, or a flows.csv",
    [](const Spec& spec, const Topology& topology, int64_t) {
        return ReadFlowFile(spec.GetArgument(), topology);
    });

} // namespace

std::unique_ptr<FlowSource>
ReadFlowFile(const std::string& path, const Topology& topology)
{
    TextReader reader(path);
    if (!reader.FindRow({"nodes", "connections"}))
    {
        reader.Refuse("there are no flows here: expected their number, then a line for each");
    }
    const bool isMatrix = reader.GetNFields() == 2 && !LooksLikeNumber(reader.GetField(0));
    return std::make_unique<FlowList>(isMatrix ? ReadConnectionMatrix(reader, topology)
                                               : ReadFlowTable(reader, topology));
}

} // namespace ns3::rdma
