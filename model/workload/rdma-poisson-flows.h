// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_POISSON_FLOWS_H
#define RDMA_POISSON_FLOWS_H

#include "rdma-flow.h"
#include "rdma-size-distribution.h"

#include "ns3/random-variable-stream.h"
#include "ns3/rdma-topology.h"

#include <vector>

namespace ns3::rdma
{

/// Every host starts flows as a Poisson process, each to another host chosen evenly.
class PoissonFlows : public FlowSource
{
  public:
    struct Settings
    {
        double load{0.5}; ///< Payload offered by a host, over the summed rate of its links.
        Picoseconds start{0};
        Picoseconds duration{10 * MILLISECOND}; ///< Of the arrivals.
        uint8_t priority{DEFAULT_PRIORITY};
    };

    /**
     * @param topology with two hosts or more; it is not kept
     * @param stream the one random stream used
     */
    PoissonFlows(const Topology& topology,
                 SizeDistribution sizes,
                 const Settings& settings,
                 int64_t stream);

    std::optional<Flow> Next() override;
    uint8_t GetPriorities() const override;
    double GetTotalBytes() const override;

    double GetExpectedFlows() const;

  private:
    SizeDistribution m_sizes;
    Settings m_settings;
    Ptr<UniformRandomVariable> m_random;
    std::vector<NodeId> m_hosts;
    std::vector<double> m_cumulativeRates; ///< Of the hosts' links, in bits a second.
    double m_meanGap;                      ///< Between arrivals at all hosts, in picoseconds.
    Picoseconds m_elapsed{0};
    double m_fraction{0}; ///< Of a picosecond, carried so that short gaps keep their mean.
};

} // namespace ns3::rdma

#endif // RDMA_POISSON_FLOWS_H
