// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-verifier.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace ns3::rdma
{

namespace
{

using std::to_string;

/// Counts the uses of each of some resources within a step.
class StepUses
{
  public:
    StepUses(size_t resources, uint32_t limit)
        : m_uses(resources),
          m_limit(limit)
    {
    }

    /// @return whether @p resource had room for one more use
    bool Take(size_t resource, uint32_t step)
    {
        auto& [lastStep, count] = m_uses[resource];
        count = lastStep == step ? count + 1 : 1;
        lastStep = step;
        return count <= m_limit;
    }

  private:
    std::vector<std::pair<uint32_t, uint32_t>> m_uses;
    uint32_t m_limit;
};

std::string
NameBlock(uint32_t origin, std::optional<uint32_t> target)
{
    return "the block of processor " + to_string(origin) +
           (target ? " for processor " + to_string(*target) : "");
}

class Verifier
{
  public:
    explicit Verifier(const ScheduleProblem& problem)
        : m_problem(problem),
          m_network(problem.GetNetwork()),
          m_processors(m_network.GetNProcessors()),
          m_sends(m_processors, m_network.GetPorts()),
          m_receptions(m_processors, m_network.GetPorts()),
          m_links(size_t{m_network.GetNRouters()} * m_network.GetDegree(),
                  m_network.GetLinksPerEdge()),
          m_delivered(size_t{m_processors} * (problem.IsAllToAll() ? m_processors : 1))
    {
    }

    void CheckStep(const CollectiveSchedule& schedule, uint32_t step)
    {
        m_step = step;
        m_arrivals.clear();
        for (m_index = 0; m_index < schedule.GetNTransfers(step); ++m_index)
        {
            m_transfer = schedule.GetTransfer(step, m_index);
            CheckProcessors();
            CheckBlock();
            CheckPorts();
            CheckPathEnds();
            CheckLinks();
            m_arrivals.push_back(GetCopy(m_transfer.to));
        }
        for (const Copy& copy : m_arrivals)
        {
            Keep(copy);
        }
    }

    void CheckComplete() const
    {
        for (size_t pair = 0; pair < m_delivered.size(); ++pair)
        {
            const uint32_t origin =
                m_problem.IsAllToAll() ? pair / m_processors : m_problem.GetRoot();
            const uint32_t processor = pair % m_processors;
            if (!m_delivered[pair] && processor != origin)
            {
                throw InputError("the schedule is incomplete: " + NameBlock(origin, {}) +
                                 " never reaches processor " + to_string(processor));
            }
        }
    }

  private:
    /// A block's origin and target, and a holder. Each holder is the target of a broadcast.
    using Copy = std::tuple<uint32_t, uint32_t, uint32_t>;

    [[noreturn]] void Refuse(const std::string& cause) const
    {
        throw InputError(NameScheduledTransfer(m_step, m_index) + ", from " +
                         to_string(m_transfer.from) + " to " + to_string(m_transfer.to) + ": " +
                         cause);
    }

    Copy GetCopy(uint32_t holder) const
    {
        return {m_transfer.origin, m_transfer.target.value_or(holder), holder};
    }

    size_t GetPair(uint32_t origin, uint32_t target) const
    {
        return (m_problem.IsAllToAll() ? size_t{origin} * m_processors : 0) + target;
    }

    bool IsHeld(const Copy& copy) const
    {
        const auto [origin, target, holder] = copy;
        return holder == origin || (holder == target ? m_delivered[GetPair(origin, target)]
                                                     : m_relayed.count(copy) > 0);
    }

    void Keep(const Copy& copy)
    {
        const auto [origin, target, holder] = copy;
        if (holder == target)
        {
            m_delivered[GetPair(origin, target)] = true;
        }
        else
        {
            m_relayed.insert(copy);
        }
    }

    void CheckProcessors() const
    {
        const ScheduledTransfer& t = m_transfer;
        const uint32_t highest = std::max({t.from, t.to, t.origin, t.target.value_or(0)});
        if (highest >= m_processors)
        {
            Refuse("processor " + to_string(highest) + " does not exist: processors are 0 to " +
                   to_string(m_processors - 1));
        }
        if (t.from == t.to)
        {
            Refuse("a processor cannot send to itself");
        }
    }

    void CheckBlock() const
    {
        const ScheduledTransfer& t = m_transfer;
        if (t.target.has_value() != m_problem.IsScatter())
        {
            Refuse(t.target ? "the target must be null in a broadcast"
                            : "a scatter needs a target");
        }
        if (!m_problem.IsAllToAll() && t.origin != m_problem.GetRoot())
        {
            Refuse("the origin is " + to_string(t.origin) + ", but only the root, " +
                   to_string(m_problem.GetRoot()) + ", has blocks");
        }
        if (t.target == t.origin)
        {
            Refuse("processor " + to_string(t.origin) + " has no block for itself");
        }
        if (!IsHeld(GetCopy(t.from)))
        {
            Refuse("the sender does not hold " + NameBlock(t.origin, t.target) +
                   " when the step begins");
        }
    }

    void CheckPorts()
    {
        if (!m_sends.Take(m_transfer.from, m_step))
        {
            Refuse("the sender has no free port: ports=" + to_string(m_network.GetPorts()));
        }
        if (!m_receptions.Take(m_transfer.to, m_step))
        {
            Refuse("the receiver has no free port: ports=" + to_string(m_network.GetPorts()));
        }
    }

    void CheckPathEnds() const
    {
        const std::vector<uint32_t>& path = m_transfer.routers;
        const uint32_t first = m_transfer.from / m_network.GetProcessorsPerRouter();
        const uint32_t last = m_transfer.to / m_network.GetProcessorsPerRouter();
        if (path.empty() || path.front() != first || path.back() != last)
        {
            Refuse("the path must begin at router " + to_string(first) + " and end at router " +
                   to_string(last));
        }
    }

    void CheckLinks()
    {
        const std::vector<uint32_t>& path = m_transfer.routers;
        for (size_t hop = 1; hop < path.size(); ++hop)
        {
            const uint32_t a = path[hop - 1];
            const uint32_t b = path[hop];
            if (b >= m_network.GetNRouters())
            {
                Refuse("router " + to_string(b) + " does not exist");
            }
            const std::optional<uint32_t> edge = m_network.FindEdge(a, b);
            if (!edge)
            {
                Refuse("routers " + to_string(a) + " and " + to_string(b) + " are not neighbours");
            }
            if (!m_links.Take(size_t{a} * m_network.GetDegree() + *edge, m_step))
            {
                Refuse("every link from router " + to_string(a) + " to router " + to_string(b) +
                       " is already in use in this step");
            }
        }
    }

    const ScheduleProblem& m_problem;
    const ScheduleNetwork& m_network;
    uint32_t m_processors;
    StepUses m_sends;
    StepUses m_receptions;
    StepUses m_links;
    std::vector<bool> m_delivered; ///< By GetPair.
    std::set<Copy> m_relayed;      ///< Copies held on the way to another processor.
    std::vector<Copy> m_arrivals;  ///< Of this step, and so not yet usable.
    uint32_t m_step{0};
    uint32_t m_index{0};
    ScheduledTransfer m_transfer{};
};

} // namespace

void
VerifySchedule(const ScheduleProblem& problem, const CollectiveSchedule& schedule)
{
    Verifier verifier(problem);
    for (uint32_t step = 0; step < schedule.GetNSteps(); ++step)
    {
        verifier.CheckStep(schedule, step);
    }
    verifier.CheckComplete();
}

std::string
NameScheduledTransfer(uint32_t step, uint32_t index)
{
    return "transfer schedule[" + to_string(step) + "][" + to_string(index) + "]";
}

} // namespace ns3::rdma
