// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HOSTED_SWITCHES_H
#define RDMA_HOSTED_SWITCHES_H

#include "rdma-topology.h"

namespace ns3::rdma
{

/// The size of a topology about to be built. Floating point keeps a product from wrapping round.
struct TopologyPlan
{
    double hostedSwitches;
    double hostsPerSwitch;
    double switchLinks{0}; ///< Those that the caller will add.
    double otherSwitches{0};
    double linksPerHost{1};
};

/**
 * The first step of every builder.
 *
 * @return the hosts, then their switches, then the other switches, with only the hosts linked
 * @throw InputError if the finished topology would be too large
 */
Topology MakeHostedSwitches(const TopologyPlan& plan, const LinkProperties& link);

} // namespace ns3::rdma

#endif // RDMA_HOSTED_SWITCHES_H
