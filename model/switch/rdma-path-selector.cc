// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-path-selector.h"

#include "rdma-least-loaded.h"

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
    return m_selection == PATH_SPRAY
               ? Pick(Draw(), hops.count)
               : FindLeastLoaded(hops, Draw(), station, [](const Hop&) { return true; });
}

} // namespace ns3::rdma
