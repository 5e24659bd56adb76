// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_TRIAL_H
#define RDMA_OVERLAY_TRIAL_H

#include "ns3/rdma-binomial-overlay.h"
#include "ns3/rdma-spec-registry.h"

namespace ns3::rdma
{

/// A message to be sent through an overlay.
struct OverlayOrder
{
    std::string kind;
    OverlayRank from;
    std::vector<OverlayRank> to; ///< Ascending. Empty for a broadcast.
    uint64_t bytes;
    Picoseconds at;
};

/// @return the kinds that rdma-overlay's --send takes. A factory gets the number of members.
SpecRegistry<OverlayOrder, uint32_t>& OverlayOrderKinds();

/// Sends messages through an overlay, and records what becomes of them. It must outlive the run.
class OverlayTrial
{
  public:
    /// @param spec such as "broadcast:from=0,size=4KB", or several joined by + @throw InputError
    OverlayTrial(Ptr<Fabric> fabric, Ptr<BinomialOverlay> overlay, const std::string& spec);
    OverlayTrial(const OverlayTrial&) = delete;
    OverlayTrial& operator=(const OverlayTrial&) = delete;

    /// @return a JSON object with the fate of each message so far, marked as @p partial or not
    std::string Report(bool partial = false) const;

    /// @return a line for each finished message that missed a host whose own link was up
    std::vector<std::string> ListPartitions() const;

  private:
    struct Record
    {
        OverlayOrder order;
        uint64_t deliveries{0};
        std::optional<Picoseconds> lastDelivery{};
        std::optional<Picoseconds> finished{};
        std::vector<OverlayRank> failed{}; ///< Unreached, and with no link up at the time.
        std::vector<OverlayRank> cutOff{}; ///< The other unreached.
    };

    void Send(uint64_t index);
    void Finish(const OverlayMessage& message, const std::vector<OverlayRank>& unreached);

    Ptr<Fabric> m_fabric;
    Ptr<BinomialOverlay> m_overlay;
    std::vector<Record> m_records;
    uint64_t m_timeouts{0};
};

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_TRIAL_H
