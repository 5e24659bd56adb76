// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-follow-up.h"

#include "rdma-fabric.h"

#include "ns3/rdma-time.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

void
FollowUp::Request(Station& station)
{
    station.Report(
        [this, time = station.GetNow(), lag = station.GetFabric().GetTimekeeper().GetMaxLag()] {
            if (time > m_busyUntil)
            {
                m_busyUntil = time + lag;
                Simulator::Schedule(ToTime(m_busyUntil) - Simulator::Now(), m_action);
            }
        });
}

} // namespace ns3::rdma
