// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RECEIVER_GUIDE_H
#define RDMA_RECEIVER_GUIDE_H

#include "rdma-guide-settings.h"
#include "rdma-inbound-flow.h"

#include "ns3/rdma-nic-guide.h"

#include <bitset>

namespace ns3::rdma
{

class Station;

/// @return the rate of all of a host's links together, in bits per second
double GetLinkCapacity(Station& host);

/// What a receiver has seen over some time. A real NIC could count all of it.
struct ReceiverReport
{
    /// The flows that Steering::lead tells apart. All that rank behind them weigh the same.
    static constexpr size_t RANKS = 3;

    // Sums over the time.
    double bytes{0}; ///< Of all frames, on the wire.
    double markedBytes{0};
    double otherBytes{0}; ///< Of ACKs, READs and messages too short to guide.
    /**
     * Bytes of the flows that have a share, each times (2 (N - rank) - 1) / N. Were the link shared
     * equally from then on, that is how far a byte brings the sum of completion times forward.
     */
    double progress{0};
    double activeTime{0}; ///< Picoseconds in which some flow had a share.
    double fullTime{0};   ///< Picoseconds of intervals in which the link was full.
    uint32_t joins{0};

    // At its end.
    double capacity{0};        ///< Bits per second.
    uint32_t flows{0};         ///< That have a share.
    uint32_t outboundFlows{0}; ///< The host's own that had ACKs in this time and the last, roughly.
    uint32_t limitedFlows{0};
    bool firstIsLimited{false};
    double leastRemaining{0}; ///< Bytes.
    double totalRemaining{0};
    Steering steering;
};

/// One host's part in guidance: it measures the flows that it receives, and shares its link out.
class ReceiverGuide : public NicGuide
{
  public:
    ReceiverGuide(Station& station, const GuideSettings& settings);

    void Receive(Connection& connection, const Frame& frame) override;
    Ptr<CongestionOps> Wrap(Ptr<CongestionOps> algorithm, WindowMode& window) override;

    /// @name For an agent, when the host stands at @p now
    /// @{
    void Steer(const Steering& steering);
    /// @return what has happened since the last call
    ReceiverReport TakeReport(Picoseconds now);

    /// @}

    /// @return bits per second
    double GetCapacity() const
    {
        return m_capacity;
    }

    /// @return whether any frame has come since the last report
    bool HasNews() const
    {
        return m_report.bytes > 0;
    }

  private:
    struct Entry
    {
        InboundFlow flow;
        uint64_t key; ///< Of the connection, or 0 for a free slot.
        bool hasShare{false};
        double weight{1};
        double worth{0}; ///< Of a byte, in ReceiverReport::progress. 0 if it never had a share.
    };

    Entry& Find(Connection& connection, Picoseconds now);
    void Review(Picoseconds now);
    /// List the flows that have a share, and weigh them.
    void Rank();
    void Share(Picoseconds now);
    void CountActiveTime(Picoseconds now);

    Station& m_station;
    GuideSettings m_settings;
    Steering m_steering;
    double m_capacity;
    std::vector<Entry> m_entries;
    std::vector<uint32_t> m_freeSlots;
    std::vector<uint32_t> m_ranked;
    bool m_stale{false}; ///< Whether the shares are out of date.
    uint64_t m_framesSinceShare{0};
    double m_otherRate{0}; ///< Smoothed, of what no guide controls.
    Picoseconds m_countedAt{0};
    ReceiverReport m_report;
    // Hashes of the connections that have had ACKs, since the last report and before it.
    std::bitset<256> m_acknowledged;
    std::bitset<256> m_acknowledgedBefore;

    // In this interval.
    Picoseconds m_reviewedAt{0};
    uint64_t m_bytes{0};
    uint64_t m_otherBytes{0};
    size_t m_mostFlows{0};
};

} // namespace ns3::rdma

#endif // RDMA_RECEIVER_GUIDE_H
