// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PATH_SETS_H
#define RDMA_PATH_SETS_H

#include "rdma-frame-train.h"
#include "rdma-topology.h"

#include <map>
#include <unordered_map>

namespace ns3::rdma
{

/// The totals of one path, one way.
struct PathSummary
{
    uint32_t links{0}; ///< Zero if there is no path.
    Picoseconds delay{0};
    double byteTime{0}; ///< The sum of the links' ByteTime.
    BitsPerSecond bottleneck{0};

    static PathSummary Of(const LinkProperties& link);
    /// @return this path followed by @p next. Either may have no links.
    PathSummary Then(const PathSummary& next) const;
    /// @return whether a 1,000-byte frame crosses it sooner, or as soon and it is wider
    bool IsBetterThan(const PathSummary& other) const;
};

/// Sets of equally long paths, built from links by joining and uniting, each result kept once.
class PathSets
{
  public:
    using Id = uint32_t;
    static constexpr Id NO_PATH = 0;
    static constexpr Id NO_LINKS = 1; ///< The path from a node to itself.

    struct Set
    {
        /// Those that none beats in every respect. Past a few, one stands for several.
        std::vector<PathProfile> profiles;
        PathProfile envelope; ///< In every respect, the best of any path.
        PathSummary best;
    };

    PathSets();

    Id OfLink(const LinkProperties& link);
    /// @return each path of @p a followed by each of @p b
    Id Join(Id a, Id b);
    Id Unite(Id a, Id b);

    /// @return a reference that is valid until the next call of another method
    const Set& Get(Id id) const
    {
        return m_sets[id];
    }

    /// @return roughly the memory in use
    size_t GetBytes() const
    {
        return m_bytes;
    }

  private:
    Id Add(Set set);

    std::vector<Set> m_sets;
    std::map<std::pair<BitsPerSecond, Picoseconds>, Id> m_links;
    std::unordered_map<uint64_t, Id> m_joined;
    std::unordered_map<uint64_t, Id> m_united;
    size_t m_bytes{0};
};

} // namespace ns3::rdma

#endif // RDMA_PATH_SETS_H
