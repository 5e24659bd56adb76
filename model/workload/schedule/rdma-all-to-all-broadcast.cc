// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-all-to-all-broadcast.h"

#include "rdma-gossip-state.h"
#include "rdma-schedule-search.h"

#include <algorithm>
#include <iterator>
#include <queue>

namespace ns3::rdma
{

namespace
{

using Move = GossipState::Move;

uint32_t
CountHops(uint32_t route)
{
    return FatCube::GetDistance(0, route);
}

/**
 * Fills each step in three rounds: links bring blocks that are new to the router, its processors
 * pass the rarest blocks to each other, and augmenting paths find work for ports that are still
 * idle. A search along such a path leaves the step as it was unless it adds a move.
 */
class GossipPlanner
{
  public:
    GossipPlanner(const FatCube& cube, uint32_t seed)
        : m_cube(cube),
          m_slots(cube.GetProcessorsPerRouter()),
          m_state(cube),
          m_blocks(GetSearchOrder(cube.GetNProcessors(), seed)),
          m_routes(cube.GetDimensions() + 1),
          m_triedSenders(m_slots),
          m_triedReceivers(m_slots)
    {
        for (uint32_t route : GetSearchOrder(cube.GetNRouters(), seed))
        {
            m_routes[CountHops(route)].push_back(route);
        }
        // Near blocks first, since far ones can come over more dimensions and so even out the end.
        // Every other attempt does without, for variety.
        if (seed % 2 == 0)
        {
            const uint32_t routers = cube.GetNRouters();
            std::stable_sort(m_blocks.begin(), m_blocks.end(), [routers](uint32_t a, uint32_t b) {
                return CountHops(a % routers) < CountHops(b % routers);
            });
        }
    }

    CollectiveSchedule Plan()
    {
        CollectiveSchedule schedule(m_cube.GetNRouters(), m_slots);
        while (!m_blocks.empty())
        {
            ImportNewBlocks();
            SpreadRarestBlocks();
            FeedIdleReceivers();
            Record(schedule);
            m_state.EndStep();
            auto isDone = [this](uint32_t block) { return m_state.CountCopies(block) == m_slots; };
            m_blocks.erase(std::remove_if(m_blocks.begin(), m_blocks.end(), isDone),
                           m_blocks.end());
        }
        return schedule;
    }

  private:
    uint32_t CountFreeDimensions() const
    {
        return m_cube.GetDimensions() - CountHops(m_state.GetFullDimensions());
    }

    void ImportNewBlocks()
    {
        for (uint32_t hops = 1; hops <= CountFreeDimensions(); ++hops)
        {
            ImportOver(hops, false);
            ImportOver(hops, true);
        }
    }

    void ImportOver(uint32_t hops, bool evict)
    {
        ForgetTries();
        for (uint32_t block : m_blocks)
        {
            if (!m_state.HasFreePort() || CountFreeDimensions() < hops)
            {
                return;
            }
            if (m_state.CountCopies(block) == 0 &&
                Send({block, 0, 0, *m_state.FindReceiver(block), true}, hops, evict))
            {
                ForgetTries();
            }
        }
    }

    void SpreadRarestBlocks()
    {
        using Rank = std::pair<uint32_t, uint32_t>; // Copies, and place in m_blocks.
        std::vector<Rank> ranks;
        for (uint32_t place = 0; place < m_blocks.size(); ++place)
        {
            if (const uint32_t copies = m_state.CountCopies(m_blocks[place]))
            {
                ranks.emplace_back(copies, place);
            }
        }
        std::priority_queue rarest(std::greater<>(), std::move(ranks));
        while (!rarest.empty() && m_state.HasFreePort())
        {
            const auto [copies, place] = rarest.top();
            rarest.pop();
            const std::optional<uint32_t> receiver = m_state.FindReceiver(m_blocks[place]);
            if (receiver && Send({m_blocks[place], 0, 0, *receiver, false}, 0, false))
            {
                rarest.emplace(copies + 1, place);
            }
        }
    }

    void FeedIdleReceivers()
    {
        m_wanted.clear();
        std::copy_if(m_blocks.begin(),
                     m_blocks.end(),
                     std::back_inserter(m_wanted),
                     [this](uint32_t block) {
                         const uint32_t copies = m_state.CountCopies(block);
                         return copies < m_slots && (copies > 0 || CountFreeDimensions() > 0);
                     });
        ForgetTries();
        for (uint32_t slot = 0; slot < m_slots; ++slot)
        {
            while (m_state.CanReceive(slot) && Feed(slot))
            {
                ForgetTries();
            }
        }
    }

    void ForgetTries()
    {
        m_triedSenders.reset();
        m_triedReceivers.reset();
        m_triedDimensions = 0;
    }

    /// @return whether @p receiver, which has a free port, now gets one more block
    bool Feed(uint32_t receiver)
    {
        if (m_triedReceivers.test_set(receiver))
        {
            return false;
        }
        return FeedWanted(receiver, false) || TakeOverImport(receiver) ||
               FeedWanted(receiver, true);
    }

    bool FeedWanted(uint32_t receiver, bool evict)
    {
        for (uint32_t hops = 0; hops <= CountFreeDimensions(); ++hops)
        {
            for (uint32_t block : m_wanted)
            {
                if (m_state.Lacks(receiver, block) &&
                    Send({block, 0, 0, receiver, false}, hops, evict))
                {
                    return true;
                }
            }
        }
        return false;
    }

    /// Divert an import to @p receiver, and feed the slot that was to get it.
    bool TakeOverImport(uint32_t receiver)
    {
        for (size_t index = 0; index < m_state.GetMoves().size(); ++index)
        {
            const Move old = m_state.GetMoves()[index];
            if (old.import && !m_triedReceivers[old.receiver] && m_state.Lacks(receiver, old.block))
            {
                m_state.Replace(index, {old.block, old.route, old.sender, receiver, true});
                if (Feed(old.receiver))
                {
                    return true;
                }
                m_state.Replace(index, old);
            }
        }
        return false;
    }

    /// Find @p move a sender and a route of @p hops, if need be by evicting another move.
    bool Send(Move move, uint32_t hops, bool evict)
    {
        for (uint32_t route : m_routes[hops])
        {
            move.route = route;
            const uint32_t blocked = route & m_state.GetFullDimensions();
            if (blocked != 0 && (!evict || (blocked & m_triedDimensions) || CountHops(blocked) > 1))
            {
                continue;
            }
            const std::optional<uint32_t> sender = m_state.FindSender(move.block, route);
            move.sender = sender.value_or(0);
            if (sender && blocked == 0)
            {
                m_state.Add(move);
                return true;
            }
            if (sender ? EvictFromLink(move, blocked)
                       : evict && blocked == 0 && EvictFromPort(move))
            {
                return true;
            }
        }
        return false;
    }

    bool EvictFromLink(const Move& move, uint32_t dimensionBit)
    {
        m_triedDimensions |= dimensionBit;
        return Evict(move, [dimensionBit](const Move& old) { return old.route & dimensionBit; });
    }

    bool EvictFromPort(Move move)
    {
        const GossipState::Slots& holders = m_state.GetHolders(move.block, move.route);
        while (!holders.is_subset_of(m_triedSenders))
        {
            move.sender = (holders - m_triedSenders).find_first();
            m_triedSenders.set(move.sender);
            if (Evict(move, [&move](const Move& old) { return old.sender == move.sender; }))
            {
                return true;
            }
        }
        return false;
    }

    /// Put @p move in the place of one that @p isInTheWay, and make that one's loss good.
    template <typename Predicate>
    bool Evict(const Move& move, Predicate isInTheWay)
    {
        for (size_t index = 0; index < m_state.GetMoves().size(); ++index)
        {
            const Move old = m_state.GetMoves()[index];
            if (isInTheWay(old))
            {
                m_state.Replace(index, move);
                if (Resend(old) || (!old.import && Feed(old.receiver)))
                {
                    return true;
                }
                m_state.Replace(index, old);
            }
        }
        return false;
    }

    /// Find another way, no dearer in links than the old one or one hop, for an evicted move.
    bool Resend(const Move& move)
    {
        const uint32_t longest =
            std::min(std::max(CountHops(move.route), 1U), m_cube.GetDimensions());
        for (bool evict : {false, true})
        {
            for (uint32_t hops = 0; hops <= longest; ++hops)
            {
                if (Send(move, hops, evict))
                {
                    return true;
                }
            }
        }
        return false;
    }

    void Record(CollectiveSchedule& schedule) const
    {
        const uint32_t routers = m_cube.GetNRouters();
        schedule.AddStep();
        for (const Move& move : m_state.GetMoves())
        {
            schedule.AddTransfer({m_cube.GetProcessor(move.route, move.sender),
                                  move.receiver,
                                  m_cube.GetProcessor(move.block % routers, move.block / routers),
                                  std::nullopt,
                                  GetDimensionOrderPath(move.route, 0)});
        }
    }

    FatCube m_cube;
    uint32_t m_slots;
    GossipState m_state;
    std::vector<uint32_t> m_blocks;              ///< Those that some slot does not hold.
    std::vector<uint32_t> m_wanted;              ///< Those that an idle receiver might get.
    std::vector<std::vector<uint32_t>> m_routes; ///< By hops.
    GossipState::Slots m_triedSenders;
    GossipState::Slots m_triedReceivers;
    uint32_t m_triedDimensions{0};
};

} // namespace

CollectiveSchedule
PlanAllToAllBroadcast(const FatCube& cube, uint32_t seed)
{
    return GossipPlanner(cube, seed).Plan();
}

} // namespace ns3::rdma
