// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-json.h"

#include "ns3/rdma-schedule-bounds.h"

#include <nlohmann/json.hpp>
#include <ostream>

namespace ns3::rdma
{

namespace
{

using Json = nlohmann::ordered_json;

/// Write an object, with a line for each member, but leave it open.
void
OpenObject(std::ostream& out, const Json& object)
{
    const char* separator = "{\n  \"";
    for (const auto& member : object.items())
    {
        out << separator << member.key()
            << "\": " << member.value().dump(-1, ' ', false, Json::error_handler_t::replace);
        separator = ",\n  \"";
    }
}

/// Write @p head and then @p rows under @p key, one a line.
void
WriteTable(std::ostream& out, const Json& head, const char* key, const std::vector<Json>& rows)
{
    OpenObject(out, head);
    out << ",\n  \"" << key << "\": [";
    for (const Json& row : rows)
    {
        out << (&row == rows.data() ? "\n    " : ",\n    ") << row.dump();
    }
    out << "\n  ]\n}\n";
}

Json
DescribeSteps(uint32_t lowerBound, uint32_t steps)
{
    return {{"lower_bound", lowerBound}, {"steps", steps}, {"gap", int64_t{steps} - lowerBound}};
}

Json
DescribeCube(const FatCube& cube)
{
    return {{"d", cube.GetDimensions()},
            {"m", cube.GetProcessorsPerRouter()},
            {"f", cube.GetLinksPerEdge()},
            {"ports", cube.GetPorts()}};
}

/// By hand, since there may be millions and they hold only numbers.
void
AppendTransfer(std::string& text, const ScheduledTransfer& transfer)
{
    auto append = [&text](const char* before, uint32_t number) {
        text.append(before).append(std::to_string(number));
    };
    append("{\"from\": ", transfer.from);
    append(", \"to\": ", transfer.to);
    append(", \"origin\": ", transfer.origin);
    text.append(", \"target\": ")
        .append(transfer.target ? std::to_string(*transfer.target) : "null");
    const char* before = ", \"routers\": [";
    for (uint32_t router : transfer.routers)
    {
        append(before, router);
        before = ", ";
    }
    text += "]}";
}

void
WriteSteps(std::ostream& out, const CollectiveSchedule& schedule)
{
    out << ",\n  \"schedule\": [";
    std::string line;
    for (uint32_t step = 0; step < schedule.GetNSteps(); ++step)
    {
        out << (step == 0 ? "\n    [" : ",\n    [");
        for (uint32_t index = 0; index < schedule.GetNTransfers(step); ++index)
        {
            line = index == 0 ? "\n      " : ",\n      ";
            AppendTransfer(line, schedule.GetTransfer(step, index));
            out << line;
        }
        out << "\n    ]";
    }
    out << "\n  ]";
}

} // namespace

void
WriteScheduleJson(std::ostream& out,
                  const std::string& topology,
                  const ScheduleProblem& problem,
                  const CollectiveSchedule& schedule,
                  bool withTransfers)
{
    Json head{{"topology", topology},
              {"processors", problem.GetNetwork().GetNProcessors()},
              {"ports", problem.GetNetwork().GetPorts()},
              {"collective", GetPatternName(problem.GetPattern())},
              {"root", problem.IsAllToAll() ? Json() : Json(problem.GetRoot())}};
    head.update(DescribeSteps(GetStepLowerBound(problem), schedule.GetNSteps()));
    head["transfers"] = schedule.GetNTransfers();
    OpenObject(out, head);
    if (withTransfers)
    {
        WriteSteps(out, schedule);
    }
    out << "\n}\n";
}

void
WriteScheduleSweepJson(std::ostream& out, const std::vector<ScheduleOutcome>& outcomes)
{
    std::vector<Json> rows;
    uint32_t largestGap = 0;
    for (const auto& [problem, lowerBound, steps] : outcomes)
    {
        if (steps != lowerBound)
        {
            Json& row = rows.emplace_back(DescribeCube(*problem.GetNetwork().GetFatCube()));
            row["collective"] = GetPatternName(problem.GetPattern());
            row.update(DescribeSteps(lowerBound, steps));
            largestGap = std::max(largestGap, steps - lowerBound);
        }
    }
    const Json head{{"verified", outcomes.size()},
                    {"meet_bound", outcomes.size() - rows.size()},
                    {"largest_gap", largestGap}};
    WriteTable(out, head, "above_bound", rows);
}

void
WriteCostTableJson(std::ostream& out, const std::vector<FatCubeChoice>& choices)
{
    std::vector<Json> rows;
    for (const auto& [cube, outcomes, efficient] : choices)
    {
        Json& row = rows.emplace_back(DescribeCube(cube));
        row.update(Json{{"radix", cube.GetRadix()},
                        {"links", cube.GetNCubeLinks()},
                        {"bisection", cube.GetBisection()},
                        {"crossbar_cost", cube.GetCrossbarCost()},
                        {"efficient", efficient}});
        for (const auto& [problem, lowerBound, steps] : outcomes)
        {
            row[GetPatternName(problem.GetPattern())] = DescribeSteps(lowerBound, steps);
        }
    }
    WriteTable(out, {{"processors", choices.front().cube.GetNProcessors()}}, "cubes", rows);
}

} // namespace ns3::rdma
