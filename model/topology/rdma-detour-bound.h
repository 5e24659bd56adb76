// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DETOUR_BOUND_H
#define RDMA_DETOUR_BOUND_H

#include "rdma-backbone.h"
#include "rdma-frame-train.h"
#include "rdma-graph-algorithms.h"

namespace ns3::rdma
{

/// What no path between two anchors can beat, however many links it has.
class DetourBound
{
  public:
    struct Limits
    {
        Picoseconds delay;    ///< The least of any path.
        BitsPerSecond widest; ///< The largest bottleneck of any path.
    };

    /// @param backbone of @p topology, with every link up
    DetourBound(const Topology& topology, const Backbone& backbone);

    /// @return the ByteTime of the backbone's fastest link
    double GetLeastByteTime() const
    {
        return ByteTime(m_fastest);
    }

    /// @param from must have a path to @p to
    Limits GetLimits(Backbone::Vertex from, Backbone::Vertex to);

  private:
    BitsPerSecond m_fastest{0};
    std::vector<WeightedArc> m_delays;
    std::vector<WeightedArc> m_shortfalls; ///< Of each arc's rate from MAX_LINK_RATE.
    uint32_t m_vertices;
    std::vector<std::vector<Limits>> m_rows; ///< By source anchor, filled on first use.
};

} // namespace ns3::rdma

#endif // RDMA_DETOUR_BOUND_H
