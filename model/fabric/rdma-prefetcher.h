// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PREFETCHER_H
#define RDMA_PREFETCHER_H

#include "ns3/rdma-frame.h"

namespace ns3::rdma
{

class Connection;
class Station;
struct Port;

/**
 * Brings into the cache what some stations are about to touch. It changes nothing.
 *
 * A station follows one pointer after another, and in a large fabric would wait for memory at each.
 * Taking the same step for many stations, ports or frames at once lets those waits overlap.
 */
class Prefetcher
{
  public:
    void Add(Station& station);

    /// @return whether there is enough to keep the memory busy, and not so much as to be evicted
    bool IsFull() const
    {
        return m_stations.size() >= 16 || m_portCount >= 32;
    }

    /// Fetch for the work up to @p limit, and forget the stations.
    void Run(Picoseconds limit);

  private:
    /// Frames that will be taken one after another.
    struct Chain
    {
        const Frame* frame;
        int64_t budget; ///< For a link, the last time of arrival. For a queue, the bytes left.
        bool isQueue;
    };

    void FetchPorts();
    void FindChains(Picoseconds limit);
    void FetchFrames();
    /// Fetch the connections of a host's next arrivals.
    void FetchConnections(const Port& port);
    void FetchNeighbours();

    size_t m_portCount{0};
    std::vector<Station*> m_stations;
    std::vector<const Port*> m_ports;
    std::vector<Chain> m_chains;
    std::vector<const Frame::Annex*> m_annexes;
    std::vector<const Connection*> m_connections;
};

} // namespace ns3::rdma

#endif // RDMA_PREFETCHER_H
