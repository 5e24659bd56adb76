// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-overlay-protocol.h"

#include <algorithm>

namespace ns3::rdma
{

OverlayProtocol::OverlayProtocol(const BinomialGraph& graph,
                                 OverlayRank self,
                                 OverlayTransport& transport,
                                 DeliveryHandler deliver,
                                 FinishHandler finish)
    : m_graph(graph),
      m_self(self),
      m_transport(transport),
      m_deliver(std::move(deliver)),
      m_finish(std::move(finish))
{
}

void
OverlayProtocol::Multicast(Ranks destinations, uint64_t bytes, uint64_t tag)
{
    std::sort(destinations.begin(), destinations.end());
    destinations.erase(std::unique(destinations.begin(), destinations.end()), destinations.end());
    Originate(0, std::move(destinations), bytes, tag);
}

void
OverlayProtocol::Broadcast(uint64_t bytes, uint64_t tag)
{
    Originate(m_graph.GetNNodes(), {}, bytes, tag);
}

void
OverlayProtocol::Originate(uint32_t span, Ranks destinations, uint64_t bytes, uint64_t tag)
{
    const OverlayMessage message{m_self, m_nextSequence++, bytes, tag};
    m_open.insert(message.sequence);
    Serve({message, *m_open.begin(), span, {std::move(destinations), {}}},
          [this, message](const OverlayReply& reply) {
              Ranks unreached;
              for (const OverlaySearch& search : reply)
              {
                  unreached.insert(unreached.end(), search.targets.begin(), search.targets.end());
              }
              std::sort(unreached.begin(), unreached.end());
              m_open.erase(message.sequence);
              m_finish(message, unreached);
          });
}

void
OverlayProtocol::Serve(OverlayRequest request, std::function<void(OverlayReply)> reply)
{
    const auto task =
        std::make_shared<Task>(Task{request.message, request.oldestOpen, std::move(reply)});
    bool addressed = false;
    if (request.span > 0)
    {
        addressed = request.message.source != m_self;
        Spread(task, request.span);
    }
    else
    {
        OverlaySearch& search = request.search;
        const auto others = std::remove(search.targets.begin(), search.targets.end(), m_self);
        addressed = others != search.targets.end();
        search.targets.erase(others, search.targets.end());
        search.visited.resize(m_graph.GetNNodes());
        search.visited[m_self] = true;
        Dispatch(task, search, {});
    }
    if (addressed)
    {
        Accept(*task);
    }
    Settle(*task);
}

void
OverlayProtocol::Accept(const Task& task)
{
    History& history = m_histories[task.message.source];
    history.oldestOpen = std::max(history.oldestOpen, task.oldestOpen);
    history.delivered.erase(history.delivered.begin(),
                            history.delivered.lower_bound(history.oldestOpen));
    if (task.message.sequence >= history.oldestOpen &&
        history.delivered.insert(task.message.sequence).second)
    {
        m_deliver(task.message);
    }
}

void
OverlayProtocol::Spread(const TaskPointer& task, uint32_t span)
{
    // The farthest child goes first, so that the nodes which have the message double in each step.
    while (span > 1)
    {
        const uint32_t jump = 1U << (31 - __builtin_clz(span - 1));
        const OverlayRank child = m_graph.GetNeighbour(m_self, jump);
        const uint32_t share = span - jump;
        span = jump;
        if (m_transport.Suspects(child))
        {
            Adopt(task, child, share);
            continue;
        }
        ++task->pending;
        m_transport.Call(child,
                         {task->message, task->oldestOpen, share, {}},
                         [this, task, child, share](std::optional<OverlayReply> reply) {
                             if (!reply)
                             {
                                 Adopt(task, child, share);
                             }
                             // No path leads from the child to these, and so none from here.
                             for (OverlaySearch& search : reply.value_or(OverlayReply()))
                             {
                                 task->unreached.push_back({std::move(search.targets), {}});
                             }
                             Settle(*task);
                         });
    }
}

void
OverlayProtocol::Adopt(const TaskPointer& task, OverlayRank child, uint32_t span)
{
    // The child is among them, since it may be only the link that has failed.
    OverlaySearch search{{}, std::vector<bool>(m_graph.GetNNodes())};
    for (uint32_t offset = 0; offset < span; ++offset)
    {
        search.targets.push_back(m_graph.GetNeighbour(child, offset));
    }
    search.visited[m_self] = true;
    Dispatch(task, search, {child});
}

void
OverlayProtocol::Dispatch(const TaskPointer& task, const OverlaySearch& search, const Ranks& failed)
{
    Ranks open = m_graph.GetNeighbours(m_self);
    const auto isClosed = [&](OverlayRank neighbour) {
        return search.visited[neighbour] || m_transport.Suspects(neighbour) ||
               std::find(failed.begin(), failed.end(), neighbour) != failed.end();
    };
    open.erase(std::remove_if(open.begin(), open.end(), isClosed), open.end());
    std::map<std::optional<OverlayRank>, Ranks> byHop;
    for (const OverlayRank target : search.targets)
    {
        byHop[ChooseHop(target, open, search.visited)].push_back(target);
    }
    for (auto& [hop, targets] : byHop)
    {
        OverlaySearch part{std::move(targets), search.visited};
        if (hop)
        {
            Delegate(task, *hop, part, failed);
        }
        else
        {
            task->unreached.push_back(std::move(part));
        }
    }
}

void
OverlayProtocol::Delegate(const TaskPointer& task,
                          OverlayRank neighbour,
                          const OverlaySearch& search,
                          const Ranks& failed)
{
    ++task->pending;
    m_transport.Call(neighbour,
                     {task->message, task->oldestOpen, 0, search},
                     [this, task, neighbour, search, failed = failed](
                         std::optional<OverlayReply> reply) mutable {
                         if (!reply)
                         {
                             failed.push_back(neighbour);
                             reply = {search};
                         }
                         // Each keeps its own visited set: one target may lie where another has
                         // been sought.
                         for (const OverlaySearch& returned : *reply)
                         {
                             Dispatch(task, returned, failed);
                         }
                         Settle(*task);
                     });
}

std::optional<OverlayRank>
OverlayProtocol::ChooseHop(OverlayRank target,
                           const Ranks& open,
                           const std::vector<bool>& visited) const
{
    const auto nearest =
        std::min_element(open.begin(), open.end(), [&](OverlayRank a, OverlayRank b) {
            return m_graph.GetDistance(a, target) < m_graph.GetDistance(b, target);
        });
    // A neighbour of the target tries it before all else, so when all have, there is no way in.
    const std::vector<uint32_t>& offsets = m_graph.GetOffsets();
    const auto hasTried = [&](uint32_t offset) {
        return visited[m_graph.GetNeighbour(target, offset)];
    };
    if (nearest == open.end() ||
        (*nearest != target && std::all_of(offsets.begin(), offsets.end(), hasTried)))
    {
        return std::nullopt;
    }
    return *nearest;
}

void
OverlayProtocol::Settle(Task& task)
{
    if (--task.pending == 0)
    {
        task.reply(std::move(task.unreached));
    }
}

} // namespace ns3::rdma
