// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-pooled.h"

#include "rdma-arena.h"

#include "ns3/rdma-prefetch.h"

#include <array>
#include <mutex>
#include <utility>

namespace ns3::rdma
{

namespace
{

/// std::pmr's own pools search for a free block, and so seldom give the one that is in the cache.
class ObjectPool : public std::pmr::memory_resource
{
    struct Block
    {
        Block* next;
    };

#ifdef __SANITIZE_ADDRESS__
    static constexpr size_t MOST_LINES = 0; // So that it sees a use after free.
#else
    static constexpr size_t MOST_LINES = 32;
#endif

    static size_t CountLines(size_t bytes)
    {
        return (std::max<size_t>(bytes, 1) + CACHE_LINE - 1) / CACHE_LINE;
    }

    void* do_allocate(size_t bytes, size_t /* alignment */) override
    {
        const size_t lines = CountLines(bytes);
        if (lines > MOST_LINES)
        {
            return std::pmr::new_delete_resource()->allocate(bytes, CACHE_LINE);
        }
        const std::lock_guard lock(m_mutex);
        Block*& free = m_free[lines];
        return free ? std::exchange(free, free->next)
                    : m_arena.allocate(lines * CACHE_LINE, CACHE_LINE);
    }

    void do_deallocate(void* memory, size_t bytes, size_t /* alignment */) override
    {
        const size_t lines = CountLines(bytes);
        if (lines > MOST_LINES)
        {
            std::pmr::new_delete_resource()->deallocate(memory, bytes, CACHE_LINE);
            return;
        }
        const std::lock_guard lock(m_mutex);
        m_free[lines] = new (memory) Block{m_free[lines]};
    }

    bool do_is_equal(const memory_resource& other) const noexcept override
    {
        return this == &other;
    }

    std::mutex m_mutex;
    std::array<Block*, MOST_LINES + 1> m_free{}; ///< By size in cache lines.
    Arena m_arena;
};

} // namespace

std::pmr::memory_resource*
GetObjectPool()
{
    // Never destroyed, since a fabric may be freed while statics are.
    static auto* const pool = new ObjectPool;
    return pool;
}

} // namespace ns3::rdma
