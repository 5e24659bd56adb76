// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PREFETCHER_H
#define RDMA_PREFETCHER_H

#include "ns3/rdma-frame.h"
#include "ns3/rdma-routing.h"

namespace ns3::rdma
{

class Alarm;
class Connection;
class Station;
struct Group;
struct Port;
struct Shard;

/**
 * Brings into the cache what some stations are about to touch. It changes nothing.
 *
 * A station follows one pointer after another, and in a large fabric would wait for memory at each.
 * Taking the same step for many stations, ports or frames at once lets those waits overlap.
 */
class Prefetcher
{
  public:
    /**
     * Fetch for the work up to @p limit of as many groups as keep the memory busy, and not so many
     * as to be evicted. It passes over those that are likely to be in the cache.
     *
     * @param slots groups of @p shard, in the order in which they will work
     * @param next the index of the first to fetch for
     * @return the index of the first that it has not reached
     */
    size_t Run(const Shard& shard,
               const std::vector<uint32_t>& slots,
               size_t next,
               Picoseconds limit);

    /// @return whether the state of so many @p stations is too much for a core's own cache
    static bool AreMany(size_t stations);

    /// Take on a station, whenever it last worked.
    void Add(Station& station);

    /**
     * Fetch for the work up to @p limit of the stations taken on, and forget them.
     * @param connecting whether the hosts among them are likely to make connections then
     */
    void Fetch(Picoseconds limit, bool connecting = false);

  private:
    /// Frames that will be taken one after another.
    struct Chain
    {
        const Frame* frame;
        int64_t budget; ///< For a link, the last time of arrival. For a queue, the bytes left.
        bool isQueue;
    };

    /// Take on the stations of @p group, if they are likely to be out of the cache.
    void Consider(const Group& group);
    void FetchPort(const Port& port);
    void FetchStations(Picoseconds limit);
    /// List all ports of a busy station, and of another those that have work.
    void FindPorts(const Station& station, Picoseconds limit);
    void FetchPorts(Picoseconds limit);
    void FindChains(Picoseconds limit);
    void FetchFrames();
    /// Add the idle ports that the frames of a busy @p port will touch.
    void FindPartners(const Port& port, Picoseconds limit);
    /// List the connections that a host's port will send from and receive for.
    void FindConnections(const Port& port, Picoseconds limit);
    void FetchNeighbours(Picoseconds limit);
    void FetchConnections();
    /// Fetch what the hosts will need to make a connection.
    void FetchRetired();

    uint32_t m_priorities{0}; ///< Those in use, one bit each.
    uint32_t m_turn{0};
    std::vector<uint32_t> m_lastTurns; ///< By slot.
    std::vector<Station*> m_stations;
    std::vector<const Alarm*> m_alarms;
    std::vector<uint32_t> m_dueSlots;
    std::vector<const Port*> m_ports;
    std::vector<const Port*> m_sparsePorts; ///< Those of stations whose other ports are idle.
    std::vector<Hop> m_scratch;
    std::vector<Chain> m_chains;
    std::vector<const Frame::Annex*> m_annexes;
    std::vector<const Connection*> m_senders; ///< Ends that will send data or hear ACKs.
    std::vector<std::pair<Connection* const*, bool>> m_addressed; ///< And whether by a request.
};

} // namespace ns3::rdma

#endif // RDMA_PREFETCHER_H
