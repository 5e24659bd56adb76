// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_EARLY_PREFETCHER_H
#define RDMA_EARLY_PREFETCHER_H

#include "rdma-agenda.h"
#include "rdma-prefetcher.h"

namespace ns3::rdma
{

class Fabric;

/// Prefetches for the stations that work before their window ends, because user code needs them.
class EarlyPrefetcher
{
  public:
    explicit EarlyPrefetcher(Fabric& fabric)
        : m_fabric(fabric)
    {
    }

    /// Fetch what @p hosts need to make a connection now.
    void FetchConnecting(const std::vector<NodeId>& hosts);

    /**
     * Call before the earliest of the @p watched groups advances. Now and then it fetches the next
     * few.
     * @param window the length of a window
     * @param windowEnd the end of this one
     */
    void FetchWatched(const Agenda& watched, Picoseconds window, Picoseconds windowEnd);

  private:
    Fabric& m_fabric;
    Prefetcher m_prefetcher;
    std::vector<uint32_t> m_batch; ///< Of groups.
    size_t m_ahead{0};             ///< How many more need no fetching.
    Picoseconds m_span{0};         ///< The time in which a batch is due.
};

} // namespace ns3::rdma

#endif // RDMA_EARLY_PREFETCHER_H
