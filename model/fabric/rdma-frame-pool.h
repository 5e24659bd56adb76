// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FRAME_POOL_H
#define RDMA_FRAME_POOL_H

#include "rdma-arena.h"

#include "ns3/rdma-frame.h"

namespace ns3::rdma
{

/// Frames in order of arrival, chained through Frame::next.
struct FrameQueue
{
    Frame* head{nullptr};
    Frame* tail{nullptr}; ///< Meaningless while the queue is empty.

    void Push(Frame* frame)
    {
        frame->next = nullptr;
        (head ? tail->next : head) = frame;
        tail = frame;
    }

    Frame* Pop()
    {
        Frame* frame = head;
        head = frame->next;
        __builtin_prefetch(head, 1);
        return frame;
    }
};

/// Owns frames, and hands out the one most recently returned, which is still in the cache.
class FramePool
{
  public:
    /// @return a frame whose fields are as its last user left them
    Frame* Take()
    {
        if (!m_free)
        {
            Grow();
        }
        Frame* frame = m_free;
        m_free = frame->next;
        return frame;
    }

    /// @param frame from this pool, or from one that lives as long
    void Return(Frame* frame)
    {
        frame->next = m_free;
        m_free = frame;
    }

  private:
    static constexpr size_t BLOCK = 1024;

    void Grow();

    Frame* m_free{nullptr};
    Arena m_arena;
    std::vector<std::pmr::vector<Frame>> m_blocks;
};

} // namespace ns3::rdma

#endif // RDMA_FRAME_POOL_H
