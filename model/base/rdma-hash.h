// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HASH_H
#define RDMA_HASH_H

#include <cstdint>

namespace ns3::rdma
{

/// @return a hash of @p key in which each bit depends on all of the key's, for a few cycles
constexpr uint32_t
Scramble(uint64_t key)
{
    constexpr uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;
    key = (key ^ (key >> 32)) * GOLDEN_RATIO;
    return ((key ^ (key >> 29)) * GOLDEN_RATIO) >> 32;
}

/// @return @p hash mapped evenly onto 0 to @p count - 1, with no division
constexpr uint32_t
Pick(uint32_t hash, uint32_t count)
{
    return (uint64_t{hash} * count) >> 32;
}

} // namespace ns3::rdma

#endif // RDMA_HASH_H
