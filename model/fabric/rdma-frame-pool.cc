// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-frame-pool.h"

namespace ns3::rdma
{

void
FramePool::Grow()
{
    Frame* block = m_blocks.emplace_back(BLOCK, &m_arena).data();
    for (size_t i = BLOCK; i > 0; --i)
    {
        Return(block + i - 1);
    }
}

} // namespace ns3::rdma
