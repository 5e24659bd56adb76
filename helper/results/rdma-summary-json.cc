// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-run-summary.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using Json = nlohmann::ordered_json;

void
AddFigures(Json& json,
           const std::string& prefix,
           const std::string& suffix,
           const std::optional<SampleFigures>& figures,
           double unit)
{
    const auto add = [&](const char* name, double SampleFigures::*member) {
        json[prefix + name + suffix] = figures ? Json(*figures.*member / unit) : Json();
    };
    add("mean", &SampleFigures::mean);
    add("p50", &SampleFigures::p50);
    add("p95", &SampleFigures::p95);
    add("p99", &SampleFigures::p99);
    add("p999", &SampleFigures::p999);
    add("max", &SampleFigures::max);
}

void
AddGroup(Json& json, const FlowGroupFigures& group)
{
    json["flows"] = group.flows;
    json["flows_completed"] = group.completed;
    AddFigures(json, "fct_", "_us", group.completionTime, MICROSECOND);
    AddFigures(json, "slowdown_", "", group.slowdown, 1);
}

void
AddFlows(Json& json, const FlowFigures& flows)
{
    AddGroup(json, flows.all);
    for (size_t status = 0; status < FLOW_STATUSES; ++status)
    {
        const std::string name(GetFlowStatusName(static_cast<FlowStatus>(status)));
        json["flows_by_status"][name] = flows.byStatus[status];
    }
    const auto& classes = FlowFigures::SIZE_CLASSES;
    for (size_t i = 0; i < classes.size(); ++i)
    {
        Json& group = json["by_size"][i];
        group["min_bytes"] = classes[i];
        group["max_bytes"] = i + 1 < classes.size() ? Json(classes[i + 1] - 1) : Json();
        AddGroup(group, flows.bySize[i]);
    }
}

Json
DescribeJob(const JobResult& job)
{
    const auto inUnits = [](std::optional<double> value, double unit) {
        return value ? Json(*value / unit) : Json();
    };
    const JobFigures figures(job);
    return {{"operation", job.description.operation},
            {"algorithm", job.description.algorithm},
            {"ranks", job.ranks},
            {"bytes", job.description.bytes},
            {"repetitions", job.repetitions.size()},
            {"repetitions_completed", figures.completed},
            {"time_us", inUnits(figures.mean, MICROSECOND)},
            {"time_min_us", inUnits(figures.min, MICROSECOND)},
            {"time_max_us", inUnits(figures.max, MICROSECOND)},
            {"algbw_GBps", inUnits(figures.algorithmBandwidth, 1)},
            {"busbw_GBps", inUnits(figures.busBandwidth, 1)}};
}

} // namespace

void
WriteSummaryJson(OutputFile& file, const RunSummary& summary)
{
    Json json;
    json["format_version"] = 1;
    json["partial"] = summary.partial;
    AddFlows(json, summary.flows);
    json["collectives"] = Json::array();
    for (const JobResult& job : summary.jobs)
    {
        json["collectives"].push_back(DescribeJob(job));
    }
    ForEachCounter([&](const char* name, auto member) { json[name] = summary.counters.*member; });
    json["pause_time_us"] = summary.counters.pauseTime / MICROSECOND;
    json["simulated_us"] = static_cast<double>(summary.simulatedTime) / MICROSECOND;
    json["wall_s"] = summary.wallSeconds;
    json["threaded_s"] = summary.threadedSeconds;
    json["peak_memory_bytes"] = summary.peakMemory ? Json(*summary.peakMemory) : Json();
    json["diagnostics"] = summary.diagnostics;
    json["config"] = summary.config;
    // A path need not be UTF-8.
    file << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
    file.Close();
}

} // namespace ns3::rdma
