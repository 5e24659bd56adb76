// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hop-pool.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace ns3::rdma
{

namespace
{

uint64_t
Pack(const Hop& hop)
{
    return uint64_t{hop.port} << 16 | hop.lane << 8 | hop.state;
}

} // namespace

HopPool::Id
HopPool::Intern(const std::vector<Hop>& hops)
{
    if (hops.empty())
    {
        return NONE;
    }
    size_t hash = 0;
    for (const Hop& hop : hops)
    {
        boost::hash_combine(hash, Pack(hop));
    }
    const auto isSame = [](const Hop& a, const Hop& b) { return Pack(a) == Pack(b); };
    for (auto [entry, end] = m_byHash.equal_range(hash); entry != end; ++entry)
    {
        const Hops known = Get(entry->second);
        if (std::equal(hops.begin(), hops.end(), known.begin(), known.end(), isSame))
        {
            return entry->second;
        }
    }
    const Id id = m_hops.size();
    m_hops.push_back({static_cast<PortId>(hops.size()), 0, 0});
    m_hops.insert(m_hops.end(), hops.begin(), hops.end());
    m_byHash.emplace(hash, id);
    return id;
}

} // namespace ns3::rdma
