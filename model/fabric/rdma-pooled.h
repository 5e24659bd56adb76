// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_POOLED_H
#define RDMA_POOLED_H

#include <memory_resource>

namespace ns3::rdma
{

/**
 * @return memory for the small objects that frames touch, shared by all threads and fabrics. Blocks
 * start on a cache line, lie on huge pages once there are many, and are reused while still cached.
 */
std::pmr::memory_resource* GetObjectPool();

/// The base of a class whose objects come from GetObjectPool.
class Pooled
{
  public:
    // NOLINTNEXTLINE(misc-new-delete-overloads): only the sized form knows the block's pool.
    static void* operator new(size_t bytes)
    {
        return GetObjectPool()->allocate(bytes);
    }

    static void operator delete(void* object, size_t bytes)
    {
        GetObjectPool()->deallocate(object, bytes);
    }
};

} // namespace ns3::rdma

#endif // RDMA_POOLED_H
