// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-path-selector.h"

#include "ns3/rdma-station.h"

namespace ns3::rdma
{

void
PathSelector::Configure(PathSelection selection, Picoseconds flowletGap, uint32_t salt)
{
    m_selection = selection;
    m_flowletGap = flowletGap;
    m_salt = uint64_t{salt} << 32;
}

uint32_t
PathSelector::SelectByFrame(Hops hops, const Frame& frame, Station& station)
{
    const Picoseconds now = station.GetNow();
    // TCP takes reordering for loss, so other protocols keep to one path.
    if (frame.opcode == Opcode::FOREIGN)
    {
        return Pick(Scramble(m_salt | frame.entropy), hops.count);
    }
    if (m_selection == PATH_FLOWLET)
    {
        m_flowlets.resize(FLOWLETS);
        Flowlet& flowlet = m_flowlets[Pick(Scramble(m_salt | frame.entropy), FLOWLETS)];
        if (now > flowlet.endsAt)
        {
            flowlet.choice = Draw();
        }
        flowlet.endsAt = now + m_flowletGap;
        return Pick(flowlet.choice, hops.count);
    }
    uint32_t index = Pick(Draw(), hops.count);
    if (m_selection == PATH_SPRAY)
    {
        return index;
    }
    // The search starts at random, so that ties do not all go one way.
    uint32_t best = index;
    double shortestWait = std::numeric_limits<double>::infinity();
    for (uint32_t i = 0; i < hops.count && shortestWait > 0; ++i)
    {
        const double wait = station.GetPort(hops.first[index].port).GetBacklog(now);
        best = wait < shortestWait ? index : best;
        shortestWait = std::min(wait, shortestWait);
        index = index + 1 == hops.count ? 0 : index + 1;
    }
    return best;
}

} // namespace ns3::rdma
