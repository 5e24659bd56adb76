// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GOSSIP_STATE_H
#define RDMA_GOSSIP_STATE_H

#include "ns3/rdma-fat-cube.h"

#include <boost/dynamic_bitset.hpp>
#include <optional>

namespace ns3::rdma
{

/**
 * An all-to-all broadcast in progress that looks the same from every router of a fat cube, so that
 * only router 0 is kept: which of its processors (slots) hold each block, and which of its ports
 * and links the current step uses.
 *
 * The block of slot s of router r is numbered s 2^d + r. Router x then holds block b wherever
 * router 0 holds block b XOR x.
 */
class GossipState
{
  public:
    using Slots = boost::dynamic_bitset<>;

    /// A transfer to a slot of router 0.
    struct Move
    {
        uint32_t block;
        uint32_t route; ///< The sender's router, whose bits are the dimensions crossed.
        uint32_t sender;
        uint32_t receiver;
        bool import; ///< It brings the router a block that it does not have.
    };

    explicit GossipState(const FatCube& cube);

    /// @return the slots of router @p route that held @p block when the step began
    const Slots& GetHolders(uint32_t block, uint32_t route) const
    {
        return m_holders[block ^ route];
    }

    /// @return whether @p slot neither holds @p block nor gets it in this step
    bool Lacks(uint32_t slot, uint32_t block) const
    {
        return m_lacking[block][slot];
    }

    /// @return the slots that hold @p block or get it in this step
    uint32_t CountCopies(uint32_t block) const
    {
        return m_copies[block];
    }

    bool CanReceive(uint32_t slot) const
    {
        return m_receivers.free[slot];
    }

    bool HasFreePort() const
    {
        return m_receivers.free.any();
    }

    /// @return a bit for each dimension with no free link
    uint32_t GetFullDimensions() const
    {
        return m_fullDimensions;
    }

    /// @return the next holder in turn that has a free port
    std::optional<uint32_t> FindSender(uint32_t block, uint32_t route);
    /// @return the next slot in turn that lacks @p block and has a free port
    std::optional<uint32_t> FindReceiver(uint32_t block);

    const std::vector<Move>& GetMoves() const
    {
        return m_moves;
    }

    void Add(const Move& move);
    void Replace(size_t index, const Move& move);
    /// Deliver the moves and free all ports and links.
    void EndStep();

  private:
    /// One direction of the ports of all slots.
    struct Ports
    {
        Ports(uint32_t slots, uint32_t ports);
        void Use(uint32_t slot, int change);

        std::vector<uint32_t> left;
        Slots free;
        uint32_t last{0}; ///< The slot whose turn has just been.
    };

    std::optional<uint32_t> FindFree(const Ports& ports, const Slots& among);
    void UseResources(const Move& move, int change);
    void Book(const Move& move, int change);

    std::vector<Slots> m_holders;
    std::vector<Slots> m_lacking;
    std::vector<uint32_t> m_copies;
    Ports m_senders;
    Ports m_receivers;
    std::vector<uint32_t> m_linksLeft;
    uint32_t m_fullDimensions{0};
    std::vector<Move> m_moves;
    Slots m_scratch;
};

} // namespace ns3::rdma

#endif // RDMA_GOSSIP_STATE_H
