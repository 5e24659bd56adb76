// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PREFETCHER_H
#define RDMA_PREFETCHER_H

#include "ns3/rdma-frame.h"

namespace ns3::rdma
{

class Station;

/**
 * Brings into the cache the frames that some stations are about to handle.
 *
 * A station follows one chain of frames at a time, and in a large fabric would wait for memory at
 * each link of it. Following many chains in step lets those waits overlap.
 */
class Prefetcher
{
  public:
    /// Note the chains that @p station will take frames from up to @p limit.
    void Add(const Station& station, Picoseconds limit);

    /// @return whether there are enough chains to keep the memory busy
    bool IsFull() const
    {
        return m_chains.size() >= 96;
    }

    /// Follow the chains, and forget them.
    void Run();

  private:
    struct Chain
    {
        const Frame* frame;
        int64_t budget; ///< For a link, the last time of arrival. For a queue, the bytes left.
        bool isQueue;
    };

    std::vector<Chain> m_chains;
    std::vector<uint32_t> m_slots;
    std::vector<const Frame::Annex*> m_annexes;
};

} // namespace ns3::rdma

#endif // RDMA_PREFETCHER_H
