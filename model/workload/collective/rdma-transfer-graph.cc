// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-transfer-graph.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

namespace ns3::rdma
{

uint32_t
TransferGraph::Add(const Transfer& transfer)
{
    if (m_transfers.size() == MOST_TRANSFERS)
    {
        throw InputError("at most " + std::to_string(MOST_TRANSFERS) + " transfers can be listed");
    }
    m_prepared = false;
    m_transfers.push_back(transfer);
    return m_transfers.back().tag = m_transfers.size() - 1;
}

void
TransferGraph::AddDependency(uint32_t later, uint32_t earlier, Event event)
{
    if (std::max(later, earlier) >= m_transfers.size())
    {
        throw InputError("a dependency names transfer " + std::to_string(std::max(later, earlier)) +
                         ", which has not been added");
    }
    m_prepared = false;
    m_dependencies.push_back({2 * earlier + event, later});
}

void
TransferGraph::CountUses()
{
    const auto byQueuePair = [this](uint32_t first, uint32_t second) {
        const Transfer& a = m_transfers[first];
        const Transfer& b = m_transfers[second];
        return std::tie(a.from, a.to, a.path) < std::tie(b.from, b.to, b.path);
    };
    std::vector<uint32_t> order(m_transfers.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), byQueuePair);
    for (auto next = order.begin(); next != order.end();)
    {
        const auto end = std::upper_bound(next, order.end(), *next, byQueuePair);
        for (const uint32_t uses = end - next; next != end; ++next)
        {
            m_transfers[*next].uses = uses;
        }
    }
}

void
TransferGraph::Prepare()
{
    if (std::exchange(m_prepared, true))
    {
        return;
    }
    CountUses();
    std::sort(m_dependencies.begin(), m_dependencies.end(), [](const auto& a, const auto& b) {
        return std::tie(a.event, a.later) < std::tie(b.event, b.later);
    });
    m_firstOfEvent.assign(2 * m_transfers.size() + 1, 0);
    for (const Dependency& dependency : m_dependencies)
    {
        ++m_firstOfEvent[dependency.event + 1];
    }
    std::partial_sum(m_firstOfEvent.begin(), m_firstOfEvent.end(), m_firstOfEvent.begin());
    Rehearse();
    m_cycle = TraceCycle();
}

void
TransferGraph::Rehearse()
{
    std::vector<double> waited(m_transfers.size());
    m_longestDelay = 0;
    Released ready;
    for (Reset(ready); !ready.empty();)
    {
        const uint32_t number = ready.back().tag;
        const double delay = waited[number] + ready.back().delay;
        ready.pop_back();
        m_longestDelay = std::max(m_longestDelay, delay);
        const uint32_t arrival = 2 * number;
        for (size_t i = m_firstOfEvent[arrival]; i < m_firstOfEvent[arrival + 2]; ++i)
        {
            double& later = waited[m_dependencies[i].later];
            later = std::max(later, delay);
        }
        Release(arrival, ready);
        Release(arrival + 1, ready);
    }
}

std::vector<uint32_t>
TransferGraph::TraceCycle() const
{
    const auto stuck =
        std::find_if(m_waitsLeft.begin(), m_waitsLeft.end(), [](uint32_t n) { return n > 0; });
    if (stuck == m_waitsLeft.end())
    {
        return {};
    }
    // Each stuck transfer waits for another, so a walk from any of them ends in a cycle.
    std::vector<uint32_t> waitsFor(m_transfers.size());
    for (const Dependency& dependency : m_dependencies)
    {
        if (m_waitsLeft[dependency.event / 2] > 0)
        {
            waitsFor[dependency.later] = dependency.event / 2;
        }
    }
    uint32_t at = stuck - m_waitsLeft.begin();
    for (size_t step = 0; step < m_transfers.size(); ++step)
    {
        at = waitsFor[at];
    }
    std::vector<uint32_t> cycle{at};
    while (waitsFor[cycle.back()] != at)
    {
        cycle.push_back(waitsFor[cycle.back()]);
    }
    std::rotate(cycle.begin(), std::min_element(cycle.begin(), cycle.end()), cycle.end());
    return cycle;
}

std::vector<uint32_t>
TransferGraph::FindCycle()
{
    Prepare();
    return m_cycle;
}

double
TransferGraph::GetLongestDelay()
{
    Prepare();
    return m_longestDelay;
}

void
TransferGraph::Reset(Released& released)
{
    m_waitsLeft.assign(m_transfers.size(), 0);
    for (const Dependency& dependency : m_dependencies)
    {
        ++m_waitsLeft[dependency.later];
    }
    for (const Transfer& transfer : m_transfers)
    {
        if (m_waitsLeft[transfer.tag] == 0)
        {
            released.push_back(transfer);
        }
    }
}

void
TransferGraph::Begin(Released& released)
{
    if (!FindCycle().empty())
    {
        throw InputError("transfer " + std::to_string(m_cycle[0]) + " is in a dependency cycle");
    }
    Reset(released);
}

void
TransferGraph::Release(uint32_t event, Released& released)
{
    for (size_t i = m_firstOfEvent[event]; i < m_firstOfEvent[event + 1]; ++i)
    {
        if (const uint32_t later = m_dependencies[i].later; --m_waitsLeft[later] == 0)
        {
            released.push_back(m_transfers[later]);
        }
    }
}

void
TransferGraph::OnArrival(const Transfer& transfer, Released& released)
{
    Release(2 * transfer.tag + ARRIVAL, released);
}

void
TransferGraph::OnAcknowledgement(const Transfer& transfer, Released& released)
{
    Release(2 * transfer.tag + ACKNOWLEDGEMENT, released);
}

} // namespace ns3::rdma
