// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-survey.h"

#include "rdma-schedule-settings.h"

#include "ns3/rdma-make-schedule.h"
#include "ns3/rdma-schedule-bounds.h"

#include <algorithm>
#include <set>

namespace ns3::rdma
{

namespace
{

void
Solve(std::vector<ScheduleOutcome>& outcomes)
{
    for (ScheduleOutcome& outcome : outcomes)
    {
        outcome.lowerBound = GetStepLowerBound(outcome.problem);
        outcome.steps = MakeSchedule(outcome.problem).GetNSteps();
    }
}

/// Add the unsolved problems of @p cube to @p outcomes.
template <typename Patterns>
void
Pose(const FatCube& cube, const Patterns& patterns, std::vector<ScheduleOutcome>& outcomes)
{
    for (CollectivePattern pattern : patterns)
    {
        outcomes.push_back({{ScheduleNetwork(cube), pattern}, 0, 0});
    }
}

/// @return the figures of a choice, in each of which less is better
std::vector<uint64_t>
ListFigures(const FatCubeChoice& choice)
{
    std::vector<uint64_t> figures{choice.cube.GetCrossbarCost(), choice.cube.GetNCubeLinks()};
    for (const ScheduleOutcome& outcome : choice.outcomes)
    {
        figures.push_back(outcome.steps);
    }
    return figures;
}

void
MarkEfficient(std::vector<FatCubeChoice>& choices)
{
    for (FatCubeChoice& choice : choices)
    {
        const std::vector<uint64_t> own = ListFigures(choice);
        choice.efficient = std::none_of(choices.begin(), choices.end(), [&own](const auto& other) {
            const std::vector<uint64_t> rival = ListFigures(other);
            return rival != own &&
                   std::equal(rival.begin(), rival.end(), own.begin(), std::less_equal<>());
        });
    }
}

std::set<uint32_t>
CountPorts(const FatCube& cube, const std::vector<std::string>& portModels)
{
    std::set<uint32_t> counts;
    for (const std::string& model : portModels)
    {
        counts.insert(WithPortModel(ScheduleNetwork(cube), model).GetPorts());
    }
    return counts;
}

} // namespace

std::vector<ScheduleOutcome>
SweepFatCubes(const FatCube& largest)
{
    std::vector<ScheduleOutcome> outcomes;
    for (uint32_t d = 1; d <= largest.GetDimensions(); ++d)
    {
        for (uint32_t m = 1; m <= largest.GetProcessorsPerRouter(); ++m)
        {
            for (uint32_t f = 1; f <= largest.GetLinksPerEdge(); ++f)
            {
                const FatCube cube(d, m, f);
                for (uint32_t ports = 1; ports <= cube.GetAllPortCount(); ++ports)
                {
                    Pose(cube.WithPorts(ports), COLLECTIVE_PATTERNS, outcomes);
                }
            }
        }
    }
    Solve(outcomes);
    return outcomes;
}

std::vector<FatCubeChoice>
CompareFatCubes(uint32_t processors,
                uint32_t maxLinks,
                const std::vector<std::string>& portModels,
                const std::vector<CollectivePattern>& patterns)
{
    std::vector<FatCubeChoice> choices;
    for (uint32_t d = 0; processors % (1U << d) == 0; ++d)
    {
        // A lone router has no edge, so f makes no difference to it.
        for (uint32_t f = 1; f <= (d == 0 ? 1 : maxLinks); ++f)
        {
            const FatCube cube(d, processors >> d, f);
            for (uint32_t ports : CountPorts(cube, portModels))
            {
                choices.push_back({cube.WithPorts(ports), {}, false});
                Pose(choices.back().cube, patterns, choices.back().outcomes);
            }
        }
    }
    for (FatCubeChoice& choice : choices)
    {
        Solve(choice.outcomes);
    }
    MarkEfficient(choices);
    std::stable_sort(choices.begin(), choices.end(), [](const auto& a, const auto& b) {
        return a.cube.GetCrossbarCost() < b.cube.GetCrossbarCost();
    });
    return choices;
}

} // namespace ns3::rdma
