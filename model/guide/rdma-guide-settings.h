// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDE_SETTINGS_H
#define RDMA_GUIDE_SETTINGS_H

#include "ns3/rdma-units.h"

namespace ns3::rdma
{

/// How a receiver divides its link among N flows. The default is the fixed C/N rule.
struct Steering
{
    double gain{1}; ///< Multiplies every guide.
    /// Flows are ranked by the bytes left. Each of the first few weighs e^lead times the next.
    double lead{0};
};

/// What all hosts' guides share. See Guidance for the meanings.
struct GuideSettings
{
    Picoseconds interval;
    double utilization;
    double windowGain;
    double equalShare;
};

} // namespace ns3::rdma

#endif // RDMA_GUIDE_SETTINGS_H
