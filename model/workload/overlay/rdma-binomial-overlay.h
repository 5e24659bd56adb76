// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_BINOMIAL_OVERLAY_H
#define RDMA_BINOMIAL_OVERLAY_H

#include "rdma-overlay-member.h"

#include "ns3/rdma-fabric.h"

namespace ns3::rdma
{

/**
 * Fault-tolerant unicast, multicast and broadcast among hosts that form a binomial graph, as
 * messages on queue pairs. OverlayHelper makes one. It lasts until Simulator::Destroy.
 *
 * With fewer failed nodes and links than the graph's degree, each live destination of a live
 * source gets each message once. With any failures, none gets it twice.
 */
class BinomialOverlay : public Object
{
  public:
    static TypeId GetTypeId();

    /// A search for a dead node may hold a bit for each pair of members.
    static constexpr uint32_t MAX_MEMBERS = 65536;
    static constexpr uint64_t MAX_MESSAGE_BYTES = uint64_t{1} << 31; ///< As in InfiniBand.

    /// The signature of the Delivered trace source.
    using DeliveredTracedCallback = void (*)(OverlayRank at, const OverlayMessage& message);
    /// The signature of the Finished trace source.
    using FinishedTracedCallback = void (*)(const OverlayMessage& message,
                                            const std::vector<OverlayRank>& unreached);
    /// The signature of the Suspected trace source.
    using SuspectedTracedCallback = void (*)(OverlayRank at, OverlayRank neighbour);

    /**
     * @param hosts the members, by rank
     * @throw InputError for too few or too many, one named twice, or neighbours with no route
     */
    void Build(Ptr<Fabric> fabric, std::vector<NodeId> hosts);

    const BinomialGraph& GetGraph() const
    {
        return *m_graph;
    }

    NodeId GetHost(OverlayRank rank) const
    {
        return m_hosts.at(rank);
    }

    /// @return whether each edge is a link of the fabric, whose state the nodes at its ends can see
    bool IsPhysical() const
    {
        return m_physical;
    }

    /// Send a message now. The trace sources bring @p tag back.
    /// @throw InputError for a rank that does not exist, or too many bytes
    /// @{
    void Unicast(OverlayRank from, OverlayRank to, uint64_t bytes, uint64_t tag = 0);
    void Multicast(OverlayRank from, std::vector<OverlayRank> to, uint64_t bytes, uint64_t tag = 0);
    void Broadcast(OverlayRank from, uint64_t bytes, uint64_t tag = 0);
    /// @}

  protected:
    void DoDispose() override;

  private:
    friend class OverlayMember;

    void WatchLinks(Fabric& fabric, OverlayRank rank);
    /// @throw InputError unless @p rank can send or receive a message of @p bytes
    void Check(OverlayRank rank, uint64_t bytes) const;

    std::optional<BinomialGraph> m_graph;
    std::vector<NodeId> m_hosts;
    std::vector<std::unique_ptr<OverlayMember>> m_members;
    bool m_physical{false};
    TracedCallback<OverlayRank, const OverlayMessage&> m_deliveredTrace;
    TracedCallback<const OverlayMessage&, const std::vector<OverlayRank>&> m_finishedTrace;
    TracedCallback<OverlayRank, OverlayRank> m_suspectedTrace;

    // Attributes.
    Time m_timeout;
    Time m_quarantine;
    uint8_t m_priority{0};
};

} // namespace ns3::rdma

#endif // RDMA_BINOMIAL_OVERLAY_H
