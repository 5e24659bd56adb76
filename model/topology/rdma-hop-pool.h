// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HOP_POOL_H
#define RDMA_HOP_POOL_H

#include "rdma-routing.h"

#include <unordered_map>

namespace ns3::rdma
{

/// Stores each distinct list of hops once, so that routing tables are small and stay in the cache.
class HopPool
{
  public:
    using Id = uint32_t;
    static constexpr Id NONE = 0; ///< The empty list.

    /// @return the name of a list equal to @p hops. Views from Get become invalid.
    Id Intern(const std::vector<Hop>& hops);

    Hops Get(Id id) const
    {
        return {m_hops.data() + id + 1, m_hops[id].port};
    }

  private:
    /// Each list follows a header, whose port is the list's length.
    std::vector<Hop> m_hops{Hop{}};
    std::unordered_multimap<uint64_t, Id> m_byHash;
};

} // namespace ns3::rdma

#endif // RDMA_HOP_POOL_H
