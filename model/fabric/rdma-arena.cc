// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-arena.h"

#include <sys/mman.h>

namespace ns3::rdma
{

namespace
{

constexpr size_t HUGE_PAGE = 2 << 20;

class HugePages : public std::pmr::memory_resource
{
    /// Small fabrics are better off with small pages, which take less time to clear.
    static size_t Align(size_t bytes, size_t alignment)
    {
        return bytes >= HUGE_PAGE ? HUGE_PAGE : alignment;
    }

    void* do_allocate(size_t bytes, size_t alignment) override
    {
        void* memory = std::pmr::new_delete_resource()->allocate(bytes, Align(bytes, alignment));
#ifdef MADV_HUGEPAGE
        if (bytes >= HUGE_PAGE)
        {
            madvise(memory, bytes, MADV_HUGEPAGE);
        }
#endif
        return memory;
    }

    void do_deallocate(void* memory, size_t bytes, size_t alignment) override
    {
        std::pmr::new_delete_resource()->deallocate(memory, bytes, Align(bytes, alignment));
    }

    bool do_is_equal(const memory_resource& other) const noexcept override
    {
        return this == &other;
    }
};

std::pmr::memory_resource*
GetHugePages()
{
    // Never destroyed, since a fabric may be freed while statics are.
    static auto* const pages = new HugePages;
    return pages;
}

} // namespace

Arena::Arena()
    : monotonic_buffer_resource(HUGE_PAGE / 4, GetHugePages())
{
}

} // namespace ns3::rdma
