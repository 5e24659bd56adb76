// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-bounds.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

uint64_t
CountSteps(uint64_t blocks, uint64_t perStep)
{
    return blocks == 0 ? 0 : (blocks + perStep - 1) / perStep;
}

/// The quantities of a network, under the manual's names.
class Bounds
{
  public:
    explicit Bounds(const ScheduleNetwork& network)
        : m_network(network),
          m_p(network.GetNProcessors()),
          m_m(network.GetProcessorsPerRouter()),
          m_k(network.GetPorts()),
          m_links(network.GetLinksPerRouter())
    {
    }

    uint64_t OneToAllBroadcast() const
    {
        // The most that can hold the block after each step.
        uint64_t processors = 1;
        uint64_t routers = 1;
        uint64_t remote = 0; // Processors that are not on the root's router.
        uint64_t steps = 0;
        uint64_t bound = 0;
        for (; processors < m_p; ++steps)
        {
            if (routers < m_network.GetNRouters())
            {
                bound = steps + CountStepsToFillRouter();
            }
            const uint64_t sent = processors * m_k;
            remote = std::min(m_p, remote * (m_k + 1) + std::min(m_links, sent));
            processors = std::min({processors + sent, routers * (m_m + m_links), m_m + remote});
            routers = std::min(m_p, routers + std::min(routers * m_links, sent));
        }
        return std::max(bound, steps);
    }

    uint64_t OneToAllScatter() const
    {
        return std::max(CountSteps(m_p - 1, m_k), CountSteps(m_p - m_m, m_links));
    }

    uint64_t AllToAllBroadcast() const
    {
        const uint64_t needed = m_m * (m_p - 1); // Receptions by one router's processors.
        const uint64_t firstBlocks = CountFirstArrivals(m_m);
        const uint64_t firstCopies = CountFirstArrivals(m_m * m_m);
        uint64_t bound = std::max(OneToAllBroadcast(), OneToAllScatter());
        uint64_t growth = 1; // The copies that one arrival of the first step can have become.
        uint64_t later = 0;  // The same, summed over the arrivals of all later steps.
        for (uint64_t step = 1;; ++step)
        {
            const uint64_t received =
                m_m * (m_m - 1) + std::min(firstCopies * growth, firstBlocks * m_m) + later;
            if (received >= needed)
            {
                return bound;
            }
            bound = std::max(bound, step + CountSteps(needed - received, m_m * m_k));
            later += m_links * growth;
            growth = std::min(m_m, growth * (m_k + 1));
        }
    }

    uint64_t AllToAllScatter() const
    {
        const uint64_t acrossHalves = m_links == 0 ? 0 : m_p * m_m / 2;
        return std::max(CountSteps(m_p - 1, m_k),
                        CountSteps(acrossHalves, m_network.GetLinksPerEdge()));
    }

  private:
    /// @return the steps in which a block can reach all processors of a router where none has it
    uint64_t CountStepsToFillRouter() const
    {
        uint64_t steps = 0;
        for (uint64_t informed = 0; informed < m_m; ++steps)
        {
            informed = informed * (m_k + 1) + m_links;
        }
        return steps;
    }

    /**
     * @return the most transfers that reach the worst served router of a cube in the first step,
     *         when each comes from its origin and each other router has @p perRouter to offer
     */
    uint64_t CountFirstArrivals(uint64_t perRouter) const
    {
        const uint64_t d = m_network.GetDegree();
        uint64_t links = m_links;
        uint64_t arrivals = 0;
        uint64_t routers = 1;
        for (uint64_t hops = 1; hops <= d; ++hops)
        {
            routers = routers * (d - hops + 1) / hops;
            const uint64_t taken = std::min(routers * perRouter, links / hops);
            arrivals += taken;
            links -= taken * hops;
        }
        return arrivals;
    }

    const ScheduleNetwork& m_network;
    uint64_t m_p;
    uint64_t m_m;
    uint64_t m_k;
    uint64_t m_links;
};

} // namespace

uint32_t
GetStepLowerBound(const ScheduleProblem& problem)
{
    const Bounds bounds(problem.GetNetwork());
    if (problem.IsAllToAll())
    {
        return problem.IsScatter() ? bounds.AllToAllScatter() : bounds.AllToAllBroadcast();
    }
    return problem.IsScatter() ? bounds.OneToAllScatter() : bounds.OneToAllBroadcast();
}

} // namespace ns3::rdma
