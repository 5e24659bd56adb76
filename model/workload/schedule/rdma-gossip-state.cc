// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-gossip-state.h"

namespace ns3::rdma
{

GossipState::Ports::Ports(uint32_t slots, uint32_t ports)
    : left(slots, ports),
      free(~Slots(slots))
{
}

void
GossipState::Ports::Use(uint32_t slot, int change)
{
    left[slot] -= change;
    free[slot] = left[slot] > 0;
}

GossipState::GossipState(const FatCube& cube)
    : m_holders(cube.GetNProcessors(), Slots(cube.GetProcessorsPerRouter())),
      m_lacking(cube.GetNProcessors(), ~m_holders.front()),
      m_copies(cube.GetNProcessors()),
      m_senders(cube.GetProcessorsPerRouter(), cube.GetPorts()),
      m_receivers(m_senders),
      m_linksLeft(cube.GetDimensions(), cube.GetLinksPerEdge())
{
    for (uint32_t slot = 0; slot < cube.GetProcessorsPerRouter(); ++slot)
    {
        const uint32_t own = slot * cube.GetNRouters();
        m_holders[own].set(slot);
        m_lacking[own].reset(slot);
        m_copies[own] = 1;
    }
}

std::optional<uint32_t>
GossipState::FindFree(const Ports& ports, const Slots& among)
{
    if (!among.intersects(ports.free))
    {
        return std::nullopt;
    }
    m_scratch = among;
    m_scratch &= ports.free;
    const size_t next = m_scratch.find_next(ports.last);
    return next == Slots::npos ? m_scratch.find_first() : next;
}

std::optional<uint32_t>
GossipState::FindSender(uint32_t block, uint32_t route)
{
    return FindFree(m_senders, GetHolders(block, route));
}

std::optional<uint32_t>
GossipState::FindReceiver(uint32_t block)
{
    return FindFree(m_receivers, m_lacking[block]);
}

void
GossipState::UseResources(const Move& move, int change)
{
    m_senders.Use(move.sender, change);
    m_receivers.Use(move.receiver, change);
    for (uint32_t dimension = 0; move.route >> dimension != 0; ++dimension)
    {
        if (const uint32_t bit = move.route & 1U << dimension)
        {
            m_linksLeft[dimension] -= change;
            m_fullDimensions = (m_fullDimensions & ~bit) | (m_linksLeft[dimension] == 0 ? bit : 0);
        }
    }
}

void
GossipState::Book(const Move& move, int change)
{
    UseResources(move, change);
    m_lacking[move.block][move.receiver] = change < 0;
    m_copies[move.block] += change;
}

void
GossipState::Add(const Move& move)
{
    Book(move, 1);
    m_moves.push_back(move);
    m_senders.last = move.sender;
    m_receivers.last = move.receiver;
}

void
GossipState::Replace(size_t index, const Move& move)
{
    Book(m_moves[index], -1);
    Book(move, 1);
    m_moves[index] = move;
}

void
GossipState::EndStep()
{
    for (const Move& move : m_moves)
    {
        UseResources(move, -1);
        m_holders[move.block].set(move.receiver);
    }
    m_moves.clear();
}

} // namespace ns3::rdma
