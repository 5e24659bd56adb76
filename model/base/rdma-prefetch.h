// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PREFETCH_H
#define RDMA_PREFETCH_H

#include <cstddef>
#include <cstdint>

namespace ns3::rdma
{

constexpr size_t CACHE_LINE = 64; ///< Bytes.

/// Ask for @p bytes from @p address on to be brought into the cache. Any address is safe.
inline void
PrefetchBytes(const void* address, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE)
    {
        __builtin_prefetch(
            reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(address) + offset),
            1);
    }
    // GCC would otherwise drop calls of a function that only prefetches, as having no effect.
    asm volatile("");
}

} // namespace ns3::rdma

#endif // RDMA_PREFETCH_H
