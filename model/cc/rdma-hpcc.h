// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HPCC_H
#define RDMA_HPCC_H

#include "rdma-congestion-ops.h"

#include <boost/container/small_vector.hpp>

namespace ns3::rdma
{

/// HPCC: each ACK's telemetry gives the load of the busiest hop, and the rate is scaled to meet it.
class Hpcc : public CongestionOps
{
  public:
    static TypeId GetTypeId();
    Ptr<CongestionOps> Fork() override;
    CongestionNeeds GetNeeds() const override;
    void Start(CongestionState& state) override;
    void OnAck(CongestionState& state, const AckSample& ack) override;
    void MoveRate(CongestionState& state, double rate) override;

  private:
    /// The control loop of the whole path or, with RatePerHop, of one hop.
    struct Loop
    {
        double reference; ///< The rate that the round began with.
        double load{1};
        uint32_t stage{0};
    };

    /// A hop's load over an interval, as a share of its capacity.
    struct Load
    {
        double share{0};
        Picoseconds interval{0};
    };

    /// @return the load since @p last, which then becomes @p hop in the units of telemetry
    Load Measure(const TelemetryHop& hop, TelemetryHop& last, double windowTime) const;
    /// @return the rate that @p loop asks for after @p load
    double Step(Loop& loop, const Load& load, bool newRound, const CongestionState& state) const;

    RoundCounter m_rounds;
    Loop m_path{};
    std::vector<Loop> m_hopLoops;

    // Attributes.
    double m_targetLoad{0};
    uint32_t m_maxStage{0};
    DataRate m_additiveIncrease;
    bool m_fastReact{false};
    bool m_ratePerHop{false};
    bool m_sampleFeedback{false};
    uint32_t m_sentUnit{1};
    uint32_t m_queueUnit{1};

    boost::container::small_vector<TelemetryHop, 5> m_last; ///< Three tiers need no allocation.
};

} // namespace ns3::rdma

#endif // RDMA_HPCC_H
