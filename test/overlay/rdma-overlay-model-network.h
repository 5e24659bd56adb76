// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_MODEL_NETWORK_H
#define RDMA_OVERLAY_MODEL_NETWORK_H

#include "ns3/rdma-overlay-protocol.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <stdexcept>
#include <utility>

namespace ns3::rdma
{

/**
 * The overlay's protocol on a network with no clock, whose events happen in any order.
 * As in the fabric, a failed node runs on with all its links cut.
 */
class ModelNetwork
{
  public:
    explicit ModelNetwork(uint32_t n)
        : graph(n)
    {
        for (OverlayRank rank = 0; rank < n; ++rank)
        {
            m_ports.emplace_back(*this, rank);
            nodes.emplace_back(
                graph,
                rank,
                m_ports.back(),
                [this, rank](const OverlayMessage&) { ++deliveries[rank]; },
                [this](const OverlayMessage&, const std::vector<OverlayRank>& missed) {
                    ++finishes;
                    unreached = missed;
                });
        }
        Reset();
    }

    /// Mend everything and clear the records.
    void Reset()
    {
        deliveries.assign(graph.GetNNodes(), 0);
        dead.assign(graph.GetNNodes(), false);
        finishes = calls = 0;
        m_cut.clear();
        m_suspected.clear();
    }

    void FailNode(OverlayRank node)
    {
        dead[node] = true;
        EndBrokenCalls();
    }

    void FailLink(OverlayRank a, OverlayRank b)
    {
        m_cut.insert(std::minmax(a, b));
        EndBrokenCalls();
    }

    bool Works(OverlayRank a, OverlayRank b) const
    {
        return !dead[a] && !dead[b] && !m_cut.count(std::minmax(a, b));
    }

    /// Run one event: a random one, or else the oldest. @return false if there was none
    bool Step(std::mt19937* random = nullptr)
    {
        if (m_events.empty())
        {
            return false;
        }
        if (random)
        {
            std::swap(m_events.front(), m_events[(*random)() % m_events.size()]);
        }
        const std::function<void()> event = std::move(m_events.front());
        m_events.pop_front();
        event();
        return true;
    }

    void Run()
    {
        while (Step())
        {
        }
    }

    BinomialGraph graph;
    std::deque<OverlayProtocol> nodes;
    std::vector<uint32_t> deliveries;
    std::vector<bool> dead;
    std::vector<OverlayRank> unreached;
    uint32_t finishes{0};
    uint64_t calls{0};
    /// If set, a request that does not concern this rank succeeds at once, unserved.
    std::optional<OverlayRank> focus;
    /// If set, it is called, and may fail things, as a request or its reply is about to cross.
    std::function<void(OverlayRank caller, OverlayRank server, bool isReply)> onCrossing;

  private:
    struct Port : OverlayTransport
    {
        Port(ModelNetwork& owner, OverlayRank rank)
            : network(owner),
              self(rank)
        {
        }

        void Call(OverlayRank to, OverlayRequest request, OverlayReplyHandler handler) override
        {
            network.Call(self, to, std::move(request), std::move(handler));
        }

        bool Suspects(OverlayRank neighbour) const override
        {
            return network.m_suspected.count({self, neighbour});
        }

        ModelNetwork& network;
        OverlayRank self;
    };

    struct OpenCall
    {
        uint64_t number;
        OverlayRank from;
        OverlayRank to;
        OverlayReplyHandler handler; ///< Empty once it has ended.
    };

    using CallPointer = std::shared_ptr<OpenCall>;

    void Call(OverlayRank from, OverlayRank to, OverlayRequest request, OverlayReplyHandler handler)
    {
        if (graph.GetDistance(from, to) != 1)
        {
            throw std::logic_error("a call to a node that is no neighbour");
        }
        ++calls;
        const auto& targets = request.search.targets;
        if (focus && graph.GetOffset(to, *focus) >= request.span &&
            std::find(targets.begin(), targets.end(), *focus) == targets.end())
        {
            m_events.emplace_back([handler = std::move(handler)] { handler(OverlayReply()); });
            return;
        }
        const auto call = std::make_shared<OpenCall>(OpenCall{calls, from, to, std::move(handler)});
        m_open.emplace(calls, call);
        m_events.emplace_back([this, call, request = std::move(request)] {
            if (Cross(call, false))
            {
                nodes[call->to].Serve(request, [this, call](OverlayReply reply) {
                    m_events.emplace_back([this, call, reply = std::move(reply)] {
                        if (Cross(call, true))
                        {
                            End(call, reply);
                        }
                    });
                });
            }
        });
    }

    bool Cross(const CallPointer& call, bool isReply)
    {
        if (onCrossing && Works(call->from, call->to))
        {
            onCrossing(call->from, call->to, isReply);
        }
        if (!Works(call->from, call->to))
        {
            End(call, std::nullopt);
        }
        return Works(call->from, call->to);
    }

    void End(const CallPointer& call, std::optional<OverlayReply> reply)
    {
        if (m_open.erase(call->number))
        {
            if (!reply)
            {
                m_suspected.emplace(call->from, call->to);
            }
            std::exchange(call->handler, nullptr)(std::move(reply));
        }
    }

    /// Callers may now time out, while those they called are still at work.
    void EndBrokenCalls()
    {
        for (const auto& [number, call] : m_open)
        {
            if (!Works(call->from, call->to))
            {
                m_events.emplace_back([this, call = call] { End(call, std::nullopt); });
            }
        }
    }

    std::deque<Port> m_ports;
    std::deque<std::function<void()>> m_events;
    std::map<uint64_t, CallPointer> m_open;
    std::set<std::pair<OverlayRank, OverlayRank>> m_cut;
    std::set<std::pair<OverlayRank, OverlayRank>> m_suspected;
};

/**
 * Send from node 0, which stands for all, to each destination in turn, under every way in which
 * up to @p failures other nodes and links can fail.
 *
 * Only the parts that a destination's copy tries to cross bear on its fate. So it is enough to
 * branch at each crossing: the link fails, the far node fails, or neither does.
 *
 * @param send starts the message, which must be addressed to the rank that it is given
 * @param during whether they may also fail after taking a request, so that its reply is lost
 * @return in how many cases the message was not delivered exactly once
 */
inline uint64_t
ExploreFailures(ModelNetwork& network,
                uint32_t failures,
                bool during,
                const std::function<void(OverlayRank)>& send)
{
    enum Choice : uint8_t
    {
        NODE,
        LINK,
        NEITHER
    };

    std::vector<uint8_t> choices;
    size_t next = 0;
    uint32_t left = 0;
    network.onCrossing = [&](OverlayRank caller, OverlayRank server, bool isReply) {
        if (left == 0 || (isReply && !during))
        {
            return;
        }
        if (next == choices.size())
        {
            choices.push_back(server == network.focus || server == 0 ? LINK : NODE);
        }
        const uint8_t choice = choices[next++];
        left -= choice != NEITHER;
        if (choice != NEITHER)
        {
            choice == NODE ? network.FailNode(server) : network.FailLink(caller, server);
        }
    };
    uint64_t wrong = 0;
    for (OverlayRank target = 1; target < network.graph.GetNNodes(); ++target)
    {
        network.focus = target;
        do
        {
            network.Reset();
            next = 0;
            left = failures;
            send(target);
            network.Run();
            wrong += network.deliveries[target] != 1 || network.finishes != 1 ||
                     std::count(network.unreached.begin(), network.unreached.end(), target);
            while (!choices.empty() && ++choices.back() > NEITHER)
            {
                choices.pop_back();
            }
        } while (!choices.empty());
    }
    network.onCrossing = nullptr;
    network.focus.reset();
    return wrong;
}

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_MODEL_NETWORK_H
