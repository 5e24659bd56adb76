// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-visit.h"

#include "rdma-fabric.h"

#include "ns3/abort.h"

namespace ns3::rdma
{

Visit::Visit(Station* station, Station::Attention attention)
    : m_station(station)
{
    NS_ABORT_MSG_IF(!station,
                    "This object is not part of a fabric, or the simulation has been destroyed.");
    Fabric& fabric = station->GetFabric();
    fabric.ApplyChanges();
    // Within another visit, it stands at the present already.
    if (station->m_visits == 0 || station->m_group->due <= station->m_now)
    {
        fabric.GetTimekeeper().CatchUp(*station);
    }
    fabric.GetTimekeeper().Attend(*station, attention);
    ++station->m_visits;
}

Visit::~Visit()
{
    if (--m_station->m_visits == 0)
    {
        m_station->GetFabric().GetTimekeeper().Reconsider(*m_station);
    }
}

} // namespace ns3::rdma
