// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_MEMBER_H
#define RDMA_OVERLAY_MEMBER_H

#include "rdma-overlay-connection.h"
#include "rdma-overlay-protocol.h"

namespace ns3::rdma
{

class BinomialOverlay;

/// A host's part in a BinomialOverlay: the protocol, its connections and whom it suspects.
class OverlayMember final : public OverlayTransport
{
  public:
    OverlayMember(BinomialOverlay& overlay, OverlayRank rank, Ptr<Nic> nic);

    OverlayProtocol& GetProtocol()
    {
        return m_protocol;
    }

    void Call(OverlayRank neighbour, OverlayRequest request, OverlayReplyHandler handler) override;
    bool Suspects(OverlayRank neighbour) const override;

    /// Hear that this node's own link to @p neighbour has gone down or come back.
    void NoteLink(OverlayRank neighbour, bool up);

    /// Forget the timeouts that this host's own link caused, and show the neighbours that it lives.
    void Rejoin();

  private:
    struct Neighbour
    {
        std::shared_ptr<OverlayConnection> connection;
        Time suspectUntil;
        /// It has just been heard from, so a timeout is of an outage that is over.
        Time trustUntil;
        bool linkUp{true};
    };

    void Post(OverlayRank neighbour, OverlayRequest request, OverlayReplyHandler handler);
    std::shared_ptr<OverlayConnection> Connect(OverlayRank neighbour);

    BinomialOverlay& m_overlay;
    OverlayRank m_rank;
    Ptr<Nic> m_nic;
    OverlayProtocol m_protocol;
    std::map<OverlayRank, Neighbour> m_neighbours;
    uint32_t m_mtu{0};
    Time m_portFreeAt; ///< When the requests so far will have left, at line rate.
};

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_MEMBER_H
