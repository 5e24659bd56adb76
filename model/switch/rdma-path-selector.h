// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PATH_SELECTOR_H
#define RDMA_PATH_SELECTOR_H

#include "ns3/rdma-frame.h"
#include "ns3/rdma-hash.h"
#include "ns3/rdma-routing.h"

namespace ns3::rdma
{

class Station;

/// How a switch picks one of several equally good hops.
enum PathSelection
{
    PATH_HASH,         ///< By connection (ECMP).
    PATH_SPRAY,        ///< At random, for each frame.
    PATH_FLOWLET,      ///< At random, whenever a connection has been silent for a while.
    PATH_LEAST_LOADED, ///< The port that would send the frame soonest.
};

/// One switch's choice among equally good hops.
class PathSelector
{
  public:
    void Configure(PathSelection selection, Picoseconds flowletGap, uint32_t salt);

    const Hop& Select(Hops hops, const Frame& frame, Station& station)
    {
        if (m_selection == PATH_HASH || hops.count == 1)
        {
            return hops.first[Pick(Scramble(m_salt | frame.entropy), hops.count)];
        }
        return hops.first[SelectByFrame(hops, frame, station)];
    }

  private:
    struct Flowlet
    {
        Picoseconds endsAt{-1};
        uint32_t choice{0};
    };

    /// As in hardware, connections whose hashes collide share an entry.
    static constexpr uint32_t FLOWLETS = 8192;

    uint32_t SelectByFrame(Hops hops, const Frame& frame, Station& station);

    uint32_t Draw()
    {
        return Scramble(m_salt + m_draws++);
    }

    PathSelection m_selection{PATH_HASH};
    uint64_t m_salt{0}; ///< In the upper half, above the entropy.
    uint64_t m_draws{0};
    Picoseconds m_flowletGap{0};
    std::vector<Flowlet> m_flowlets;
};

} // namespace ns3::rdma

#endif // RDMA_PATH_SELECTOR_H
