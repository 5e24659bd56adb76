// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCHEDULE_SURVEY_H
#define RDMA_SCHEDULE_SURVEY_H

#include "ns3/rdma-schedule-problem.h"

namespace ns3::rdma
{

/// How the verified schedule for a problem compares with its bound.
struct ScheduleOutcome
{
    ScheduleProblem problem;
    uint32_t lowerBound;
    uint32_t steps;
};

/// A fat cube in a comparison of cost and steps.
struct FatCubeChoice
{
    FatCube cube;
    std::vector<ScheduleOutcome> outcomes; ///< One for each pattern asked for.
    /// No other is as good in crossbar cost, links and every pattern's steps, and better in one.
    bool efficient;
};

/// @return each pattern on each fat cube from d = m = f = 1 to @p largest, with 1 to all ports
std::vector<ScheduleOutcome> SweepFatCubes(const FatCube& largest);

/**
 * @param portModels each a number or "all"
 * @return the fat cubes of @p processors with f up to @p maxLinks, by rising crossbar cost
 * @throw InputError, before any is scheduled, if one is past the limits
 */
std::vector<FatCubeChoice> CompareFatCubes(uint32_t processors,
                                           uint32_t maxLinks,
                                           const std::vector<std::string>& portModels,
                                           const std::vector<CollectivePattern>& patterns);

} // namespace ns3::rdma

#endif // RDMA_SCHEDULE_SURVEY_H
