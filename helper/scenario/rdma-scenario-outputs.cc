// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-scenario-outputs.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <boost/algorithm/string.hpp>
#include <filesystem>

namespace ns3::rdma
{

namespace
{

/// All MPI ranks do the same, and only the first keeps what they write.
constexpr const char* NOWHERE = "/dev/null";

std::set<std::string>
SplitList(const std::string& text)
{
    std::set<std::string> items;
    return text.empty() ? items : boost::split(items, text, boost::is_any_of(","));
}

std::set<std::string>
ReadSeries(const std::string& text)
{
    const std::vector<std::string> known{"rates", "queues", "links", "pauses"};
    std::set<std::string> series =
        text == "all" ? std::set(known.begin(), known.end()) : SplitList(text);
    for (const std::string& name : series)
    {
        if (std::find(known.begin(), known.end(), name) == known.end())
        {
            throw InputError("unknown series " + QuoteInput(name) + SuggestName(name, known));
        }
    }
    return series;
}

std::set<NodeId>
ReadCapturedNodes(const std::string& text, const Topology& topology)
{
    std::set<NodeId> nodes;
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        if (text == "all" || (text == "hosts" && topology.IsHost(node)))
        {
            nodes.insert(node);
        }
    }
    for (const std::string& number : SplitList(nodes.empty() ? text : ""))
    {
        if (const auto nearest = FindNearestName(number, {"hosts", "all"});
            nearest && *nearest != number)
        {
            throw InputError(QuoteInput(number) + " is not a node; did you mean '" + *nearest +
                             "'?");
        }
        nodes.insert(ParseInteger(number, 0, topology.GetNNodes() - 1));
    }
    return nodes;
}

/// @return the config's output files, or none once they have been sent to the folder @p out
std::vector<std::string>
PlaceHpccOutputs(HpccConfig& config, const std::string& out)
{
    std::vector<std::string> paths;
    for (const auto& [path, name] : {std::pair{&config.fctOutputFile, "fct.txt"},
                                     {&config.pfcOutputFile, "pfc.txt"},
                                     {&config.qlenMonFile, "qlen.txt"}})
    {
        if (!path->empty() && !Ranks::IsFirst())
        {
            *path = NOWHERE;
        }
        else if (!path->empty() && !out.empty())
        {
            *path = std::filesystem::path(out) / name;
        }
        else if (!path->empty())
        {
            // Configs name folders of their simulator's tree, which may not have come with them.
            if (std::error_code reportedLater; std::filesystem::path(*path).is_relative())
            {
                std::filesystem::create_directories(std::filesystem::path(*path).parent_path(),
                                                    reportedLater);
            }
            paths.push_back(*path);
        }
    }
    return paths;
}

} // namespace

ScenarioOutputs::ScenarioOutputs(const ScenarioOptions& options,
                                 std::optional<HpccConfig> hpcc,
                                 const std::vector<std::string>& inputs,
                                 Ptr<Fabric> fabric,
                                 FlowRunner& flows)
{
    const std::set<std::string> series = ReadSeries(options.series);
    const auto captured =
        WithOption("pcap", [&] { return ReadCapturedNodes(options.pcap, fabric->GetTopology()); });
    const Picoseconds interval = WithOption("interval", [&] {
        return ParseTime(options.interval.empty() ? "0" : options.interval);
    });
    if (series.empty() ? !options.interval.empty() : interval < NANOSECOND)
    {
        throw InputError("--interval needs --series, and must be at least 1ns");
    }
    if (options.out.empty() && !(series.empty() && captured.empty()))
    {
        throw InputError("--series and --pcap need a folder: add --out=DIR");
    }
    const OutputFolder folder(Ranks::IsFirst() ? options.out : "",
                              inputs,
                              hpcc ? PlaceHpccOutputs(*hpcc, options.out)
                                   : std::vector<std::string>());
    // The others' captures must not be taken for an earlier run's.
    Ranks::Wait();
    const auto place = [&](const std::string& name) {
        return Ranks::IsFirst() ? folder.GetPath(name) : NOWHERE;
    };
    if (hpcc)
    {
        m_hpcc.emplace(*hpcc, fabric, flows);
    }
    if (options.out.empty())
    {
        return;
    }
    m_summaryPath = place("summary.json");
    m_collectivesPath = place("collectives.csv");
    m_flowsCsv.emplace(place("flows.csv"));
    flows.AddResultListener([this](const FlowResult& result) { m_flowsCsv->Add(result); });
    for (const NodeId node : captured)
    {
        for (PortId port = 0; port < fabric->GetTopology().GetPorts(node).size(); ++port)
        {
            m_captures.EnablePcap(
                std::filesystem::path(options.out) /
                    ("node-" + std::to_string(node) + "-port-" + std::to_string(port) + ".pcap"),
                fabric->GetDevice(node, port),
                false,
                true);
        }
    }
    if (!series.empty())
    {
        m_series.emplace(fabric, interval);
    }
    for (const std::string& name : series)
    {
        const std::string path = place(name + ".csv");
        if (name == "rates")
        {
            m_series->EnableRates(path, flows);
        }
        else if (name == "queues")
        {
            m_series->EnableQueues(path);
        }
        else if (name == "links")
        {
            m_series->EnableLinks(path);
        }
        else
        {
            m_series->EnablePauses(path);
        }
    }
}

std::optional<Picoseconds>
ScenarioOutputs::CloseSeries()
{
    if (!m_series)
    {
        return std::nullopt;
    }
    m_series->Close();
    return m_series->GetEnd();
}

void
ScenarioOutputs::Close(const RunSummary& summary)
{
    m_captures.ClosePcaps();
    if (m_hpcc)
    {
        m_hpcc->Close();
    }
    if (m_flowsCsv)
    {
        m_flowsCsv->Close();
        if (!summary.jobs.empty())
        {
            OutputFile collectives(m_collectivesPath);
            WriteCollectivesCsv(collectives, summary.jobs);
        }
        // Last, so that a folder with a summary is whole.
        OutputFile file(m_summaryPath);
        WriteSummaryJson(file, summary);
    }
}

} // namespace ns3::rdma
