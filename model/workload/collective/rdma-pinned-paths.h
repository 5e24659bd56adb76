// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PINNED_PATHS_H
#define RDMA_PINNED_PATHS_H

#include "ns3/rdma-units.h"

#include <optional>
#include <utility>
#include <vector>

namespace ns3::rdma
{

/// Paths that connections are tied to, link by link. They are numbered from 0 in the order added.
class PinnedPaths
{
  public:
    /// A frame counts its hops in Hop::state.
    static constexpr uint32_t MOST_LINKS = UINT8_MAX;

    /// One direction of one path.
    struct Way
    {
        uint32_t path;
        bool back;
    };

    /**
     * @param links indices into Topology::GetLinks, in order from @p source, none directed
     * @return the path's number
     * @throw InputError for more than MOST_LINKS
     */
    uint32_t Add(NodeId source, NodeId destination, const std::vector<uint32_t>& links);

    uint32_t GetNPaths() const
    {
        return m_paths.size();
    }

    uint32_t GetNLinks(uint32_t path) const
    {
        return m_paths[path].links;
    }

    uint32_t GetLink(Way way, uint32_t hop) const
    {
        const Path& path = m_paths[way.path];
        return m_links[path.first + (way.back ? path.links - 1 - hop : hop)];
    }

    /// @return the ConnectOptions::entropies that tie a connection to @p path
    static std::pair<uint32_t, uint32_t> GetEntropies(uint32_t path)
    {
        return {2 * path * SPREAD, (2 * path + 1) * SPREAD};
    }

    /// @return the way that a frame is tied to, if any
    std::optional<Way> Find(uint32_t entropy, NodeId source, NodeId destination) const
    {
        const uint32_t number = entropy * GATHER;
        const Way way{number / 2, number % 2 == 1};
        if (way.path >= m_paths.size())
        {
            return std::nullopt;
        }
        const Path& path = m_paths[way.path];
        const bool fits = (way.back ? path.destination : path.source) == source &&
                          (way.back ? path.source : path.destination) == destination;
        return fits ? std::optional(way) : std::nullopt;
    }

  private:
    // Entropies must still look like hashes to the routing that takes over after a failure.
    static constexpr uint32_t SPREAD = 0x9e3779b9;
    static constexpr uint32_t GATHER = 0x144cbc89;
    static_assert(SPREAD * GATHER == 1);

    struct Path
    {
        NodeId source;
        NodeId destination;
        uint64_t first : 56; ///< In m_links.
        uint64_t links : 8;
    };

    std::vector<Path> m_paths;
    std::vector<uint32_t> m_links;
};

} // namespace ns3::rdma

#endif // RDMA_PINNED_PATHS_H
