// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CONVERGENCE_METER_H
#define RDMA_CONVERGENCE_METER_H

#include "ns3/rdma-flow-runner.h"

#include <map>

namespace ns3::rdma
{

/**
 * Times how soon the long flows of a receiver settle after one of them has joined or left.
 *
 * A phase lasts from one such change to the next. It has settled at the first of four samples in a
 * row in which the flows' goodputs fill three quarters of the link, and each is near its mean in
 * the phase's last quarter. A phase that never settles counts with its whole length.
 */
class ConvergenceMeter
{
  public:
    static constexpr uint64_t LONG_FLOW = 1000000; ///< Bytes.

    /// What a flow received in a period.
    struct Sample
    {
        NodeId receiver;
        uint64_t flow;
        double share; ///< Of the receiver's link.
    };

    /// Take one period's samples of the long flows under way, sorted by flow.
    void Add(const std::vector<Sample>& samples);

    /// @return the mean over the phases that have ended, in periods, or NaN if none can be judged
    double GetMean() const
    {
        return m_phases ? m_periods / m_phases : std::numeric_limits<double>::quiet_NaN();
    }

  private:
    struct Phase
    {
        std::vector<uint64_t> flows;
        std::vector<float> shares; ///< A row for each period.
        bool contended{false};     ///< Whether it, or the one before, has several flows.
    };

    void Judge(const Phase& phase);

    std::map<NodeId, Phase> m_open;
    double m_periods{0};
    uint64_t m_phases{0};
};

} // namespace ns3::rdma

#endif // RDMA_CONVERGENCE_METER_H
