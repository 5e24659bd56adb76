// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-one-to-all.h"

#include "rdma-schedule-search.h"
#include "rdma-step-flow.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

/**
 * Serve the routers with the fewest informed processors first, since each brings links of its own.
 * @param informed for each router, how many of its first processors hold the block; updated
 * @return the processors that get it in this step
 */
std::vector<uint32_t>
ChooseReceivers(StepFlow& flow,
                std::vector<uint32_t>& informed,
                const std::vector<uint32_t>& order,
                uint32_t m)
{
    std::vector<uint32_t> receivers;
    for (uint32_t slot = 0; slot < m; ++slot)
    {
        for (uint32_t router : order)
        {
            if (informed[router] == slot && flow.Deliver(router))
            {
                ++informed[router];
                receivers.push_back(router * m + slot);
            }
        }
    }
    return receivers;
}

} // namespace

CollectiveSchedule
PlanBinomialBroadcast(uint32_t n)
{
    CollectiveSchedule schedule;
    for (uint32_t informed = 1; informed < n; informed *= 2)
    {
        schedule.AddStep();
        for (uint32_t from = 0; from < informed && from + informed < n; ++from)
        {
            schedule.AddTransfer({from, from + informed, 0, std::nullopt, {from, from + informed}});
        }
    }
    return schedule;
}

CollectiveSchedule
PlanOneToAllBroadcast(const ScheduleNetwork& network, uint32_t seed)
{
    const uint32_t m = network.GetProcessorsPerRouter();
    const uint64_t ports = network.GetPorts();
    const std::vector<uint32_t> order = GetSearchOrder(network.GetNRouters(), seed);
    std::vector<uint32_t> informed(network.GetNRouters());
    informed[0] = 1;
    CollectiveSchedule schedule;
    while (schedule.GetNTransfers() + 1 < network.GetNProcessors())
    {
        std::vector<uint64_t> supply(informed.size());
        std::transform(informed.begin(), informed.end(), supply.begin(), [ports](uint32_t senders) {
            return senders * ports;
        });
        StepFlow flow(network, std::move(supply));
        std::vector<uint32_t> sent(informed.size());
        schedule.AddStep();
        for (uint32_t to : ChooseReceivers(flow, informed, order, m))
        {
            std::vector<uint32_t> path = flow.TakePath(to / m);
            const uint32_t from = path.front() * m + sent[path.front()]++ / ports;
            schedule.AddTransfer({from, to, 0, std::nullopt, std::move(path)});
        }
    }
    return schedule;
}

CollectiveSchedule
PlanOneToAllScatter(const ScheduleNetwork& network)
{
    const uint32_t m = network.GetProcessorsPerRouter();
    const uint32_t others = network.GetNRouters() - 1;
    std::vector<uint64_t> supply(network.GetNRouters());
    supply[0] = network.GetPorts();
    uint32_t remote = 0; // Served so far, one router after another so that paths spread out.
    uint32_t local = 1;
    CollectiveSchedule schedule;
    while (remote < others * m || local < m)
    {
        // No cut has fewer links than the root's router, so only ports and those links refuse.
        StepFlow flow(network, supply);
        std::vector<uint32_t> targets;
        for (; remote < others * m && flow.Deliver(1 + remote % others); ++remote)
        {
            targets.push_back((1 + remote % others) * m + remote / others);
        }
        for (; local < m && flow.Deliver(0); ++local)
        {
            targets.push_back(local);
        }
        schedule.AddStep();
        for (uint32_t target : targets)
        {
            schedule.AddTransfer({0, target, 0, target, flow.TakePath(target / m)});
        }
    }
    return schedule;
}

} // namespace ns3::rdma
