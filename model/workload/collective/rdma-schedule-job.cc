// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-job.h"

#include "rdma-transfer-graph.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-schedule-verifier.h"

#include <boost/container_hash/hash.hpp>
#include <unordered_map>

namespace ns3::rdma
{

namespace
{

/// Turns a schedule's transfers, in order, into a graph and its paths.
class ScheduleTranslator
{
  public:
    ScheduleTranslator(const Topology& topology, TransferGraph& graph, PinnedPaths& paths)
        : m_topology(topology),
          m_graph(graph),
          m_paths(paths),
          m_lastUses(2 * topology.GetLinks().size())
    {
    }

    void Add(const ScheduledTransfer& scheduled, uint32_t step, uint64_t bytes)
    {
        const std::vector<NodeId>& hosts = m_topology.GetHosts();
        m_earlier.clear();
        m_route.assign(1, hosts[scheduled.from]);
        NodeId at = hosts[scheduled.from];
        for (const uint32_t router : scheduled.routers)
        {
            at = Cross(at, hosts.size() + router, step);
        }
        Cross(at, hosts[scheduled.to], step);

        const auto [path, isNew] = m_pathOfRoute.try_emplace(m_route, m_paths.GetNPaths());
        if (isNew)
        {
            m_paths.Add(m_route[0], hosts[scheduled.to], {m_route.begin() + 1, m_route.end()});
        }
        const uint32_t number =
            m_graph.Add({scheduled.from, scheduled.to, bytes, 0, 0, path->second});
        std::sort(m_earlier.begin(), m_earlier.end());
        m_earlier.erase(std::unique(m_earlier.begin(), m_earlier.end()), m_earlier.end());
        for (const uint32_t earlier : m_earlier)
        {
            m_graph.AddDependency(number, earlier, TransferGraph::ACKNOWLEDGEMENT);
        }
        if (scheduled.from != scheduled.origin)
        {
            m_graph.AddDependency(number, m_bringers.at(Identify(scheduled, scheduled.from)));
        }
        m_bringers.try_emplace(Identify(scheduled, scheduled.to), number);
    }

  private:
    /// Of one direction of a link.
    struct Use
    {
        uint32_t step;
        uint32_t transfer;
    };

    /// @return a number for the block of @p scheduled at @p holder
    uint64_t Identify(const ScheduledTransfer& scheduled, uint32_t holder) const
    {
        const uint64_t n = m_topology.GetHosts().size();
        return (scheduled.origin * n + scheduled.target.value_or(0)) * n + holder;
    }

    /// Take the first link from @p from to @p to that is free in @p step. @return @p to
    NodeId Cross(NodeId from, NodeId to, uint32_t step)
    {
        for (const Adjacency& port : m_topology.GetPorts(from))
        {
            std::optional<Use>& last = m_lastUses[2 * port.link + (from < to)];
            if (port.peer == to && (!last || last->step < step) &&
                !m_topology.GetLinks()[port.link].directed)
            {
                if (last)
                {
                    m_earlier.push_back(last->transfer);
                }
                last = {step, static_cast<uint32_t>(m_graph.GetTransfers().size())};
                m_route.push_back(port.link);
                return to;
            }
        }
        throw InputError("no two-way link from node " + std::to_string(from) + " to node " +
                         std::to_string(to) + " is free");
    }

    const Topology& m_topology;
    TransferGraph& m_graph;
    PinnedPaths& m_paths;
    std::vector<std::optional<Use>> m_lastUses;
    std::unordered_map<uint64_t, uint32_t> m_bringers; ///< The first transfer to bring each block.
    std::unordered_map<std::vector<uint32_t>, uint32_t, boost::hash<std::vector<uint32_t>>>
        m_pathOfRoute;
    std::vector<uint32_t> m_route;   ///< Of the transfer in hand: its source, then its links.
    std::vector<uint32_t> m_earlier; ///< The last users of those links.
};

JobDescription
Describe(const ScheduleProblem& problem, uint64_t blockBytes)
{
    if (problem.GetPattern() == CollectivePattern::OAB)
    {
        return {"broadcast", "schedule", blockBytes, 1.0};
    }
    const uint32_t n = problem.GetNetwork().GetNProcessors();
    const char* scatter = problem.IsAllToAll() ? "alltoall" : "scatter";
    return {problem.IsScatter() ? scatter : "allgather", "schedule", n * blockBytes, (n - 1.0) / n};
}

} // namespace

TransferJob
MakeScheduleJob(const Topology& topology,
                const ScheduleProblem& problem,
                const CollectiveSchedule& schedule,
                uint64_t blockBytes)
{
    auto graph = std::make_unique<TransferGraph>();
    const auto paths = std::make_shared<PinnedPaths>();
    ScheduleTranslator translator(topology, *graph, *paths);
    for (uint32_t step = 0; step < schedule.GetNSteps(); ++step)
    {
        for (uint32_t index = 0; index < schedule.GetNTransfers(step); ++index)
        {
            try
            {
                translator.Add(schedule.GetTransfer(step, index), step, blockBytes);
            }
            catch (const InputError& error)
            {
                throw InputError(NameScheduledTransfer(step, index) + ": " + error.what());
            }
        }
    }
    TransferJob job;
    job.description = Describe(problem, blockBytes);
    job.plan = std::move(graph);
    job.hosts = topology.GetHosts();
    job.totalBytes = static_cast<double>(blockBytes) * schedule.GetNTransfers();
    job.paths = paths;
    return job;
}

} // namespace ns3::rdma
