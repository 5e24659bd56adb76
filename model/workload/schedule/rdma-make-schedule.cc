// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-make-schedule.h"

#include "rdma-all-to-all-broadcast.h"
#include "rdma-all-to-all-scatter.h"
#include "rdma-one-to-all.h"
#include "rdma-schedule-bounds.h"
#include "rdma-schedule-search.h"
#include "rdma-schedule-verifier.h"

#include "ns3/rdma-error.h"

namespace ns3::rdma
{

namespace
{

CollectiveSchedule
PlanAllToAll(const ScheduleProblem& problem)
{
    const FatCube& cube = *problem.GetNetwork().GetFatCube();
    if (problem.IsScatter())
    {
        return PlanAllToAllScatter(cube);
    }
    return SearchSchedules(GetStepLowerBound(problem),
                           uint64_t{cube.GetNProcessors()} * cube.GetProcessorsPerRouter(),
                           [&cube](uint32_t seed) { return PlanAllToAllBroadcast(cube, seed); });
}

CollectiveSchedule
PlanOneToAll(const ScheduleProblem& problem)
{
    const ScheduleNetwork& network = problem.GetNetwork();
    if (problem.IsScatter())
    {
        return PlanOneToAllScatter(network);
    }
    if (!network.GetFatCube() && network.GetPorts() == 1)
    {
        return PlanBinomialBroadcast(network.GetNProcessors());
    }
    return SearchSchedules(
        GetStepLowerBound(problem),
        network.GetNProcessors(),
        [&network](uint32_t seed) { return PlanOneToAllBroadcast(network, seed); });
}

/// @return the image of @p schedule under a symmetry of @p network that takes 0 to @p root
CollectiveSchedule
MoveRoot(const CollectiveSchedule& schedule, const ScheduleNetwork& network, uint32_t root)
{
    const uint32_t m = network.GetProcessorsPerRouter();
    auto image = [&](uint32_t processor) {
        return network.Translate(processor / m, root / m) * m + (processor + root) % m;
    };
    CollectiveSchedule moved;
    for (uint32_t step = 0; step < schedule.GetNSteps(); ++step)
    {
        moved.AddStep();
        for (uint32_t index = 0; index < schedule.GetNTransfers(step); ++index)
        {
            ScheduledTransfer transfer = schedule.GetTransfer(step, index);
            transfer.from = image(transfer.from);
            transfer.to = image(transfer.to);
            transfer.origin = root;
            if (transfer.target)
            {
                transfer.target = image(*transfer.target);
            }
            for (uint32_t& router : transfer.routers)
            {
                router = network.Translate(router, root / m);
            }
            moved.AddTransfer(transfer);
        }
    }
    return moved;
}

} // namespace

CollectiveSchedule
MakeSchedule(const ScheduleProblem& problem)
{
    CollectiveSchedule schedule =
        problem.IsAllToAll()
            ? PlanAllToAll(problem)
            : MoveRoot(PlanOneToAll(problem), problem.GetNetwork(), problem.GetRoot());
    try
    {
        VerifySchedule(problem, schedule);
    }
    catch (const InputError& error)
    {
        throw std::logic_error(std::string("a planner made an invalid schedule: ") + error.what());
    }
    return schedule;
}

} // namespace ns3::rdma
