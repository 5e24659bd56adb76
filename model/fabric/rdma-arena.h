// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ARENA_H
#define RDMA_ARENA_H

#include <memory_resource>

namespace ns3::rdma
{

/**
 * Memory that is freed all at once, on huge pages where the system offers them. A large fabric's
 * frames and ports would otherwise miss the TLB at nearly every hop.
 */
class Arena : public std::pmr::monotonic_buffer_resource
{
  public:
    Arena();
};

} // namespace ns3::rdma

#endif // RDMA_ARENA_H
