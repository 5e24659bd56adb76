// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_QUEUE_PAIR_H
#define RDMA_QUEUE_PAIR_H

#include "rdma-connection.h"

#include "ns3/data-rate.h"
#include "ns3/simple-ref-count.h"

namespace ns3::rdma
{

/**
 * One end of a reliable connection, made by Nic::Connect. It lasts for any number of messages.
 *
 * Only sizes are modelled, so a request names no memory. Each Post takes an id of the caller's
 * choice, which its Completion brings back.
 */
class QueuePair : public SimpleRefCount<QueuePair>, public Pooled
{
  public:
    /// @see Nic::Connect
    explicit QueuePair(Station& station);

    void PostWrite(uint64_t bytes, uint64_t id = 0);
    void PostWriteWithImmediate(uint64_t bytes, uint32_t immediate, uint64_t id = 0);
    void PostSend(uint64_t bytes, uint64_t id = 0);
    void PostSendWithImmediate(uint64_t bytes, uint32_t immediate, uint64_t id = 0);
    void PostRead(uint64_t bytes, uint64_t id = 0);
    void PostRecv(uint64_t bytes, uint64_t id = 0);

    /// Post any verb, to leave at @p notBefore if that is later than now.
    void Post(Verb verb,
              uint64_t bytes,
              uint64_t id,
              uint32_t immediate = 0,
              Picoseconds notBefore = 0);

    /// Call @p handler at the time of each completion. It may post on any queue pair.
    void SetCompletionHandler(CompletionHandler handler);

    /**
     * Like SetCompletionHandler, but at no cost in ns-3 events, and so up to a few microseconds
     * late. It is for keeping records by Completion::time, not for acting.
     */
    void SetCompletionRecorder(CompletionHandler recorder);

    /// @return the completions since the last call. They are kept only while there is no handler.
    std::vector<Completion> Poll();

    /// Flush all work requests and enter the error state. The NIC then forgets the queue pair.
    void Close();
    /// Close at @p time, which is not past, one of two ends that are both done with.
    void CloseAt(Picoseconds time);

    bool IsInError() const;

    uint32_t GetNumber() const
    {
        return m_own.number;
    }

    NodeId GetPeerNode() const
    {
        return m_peer.node;
    }

    /// @return the rate as congestion control last set it
    DataRate GetRate() const;
    uint64_t GetAcknowledgedBytes() const;
    /// @return the payload of the peer's requests that has arrived in order
    uint64_t GetReceivedBytes() const;
    /// @return the payload that has passed through any ReceiveQueue to the host
    uint64_t GetDeliveredBytes() const;
    uint64_t GetUnacknowledgedBytes() const;
    /// @return the packets sent more than once, once for each further time
    uint64_t GetRetransmissions() const;

  private:
    friend class Connection;
    friend class Nic;

    /// What names an end.
    struct Name
    {
        NodeId node;
        uint32_t number;
        uint32_t entropy; ///< Of the frames that it sends.
    };

    void Complete(Completion completion);
    /// @return what @p read gives for the connection as it is now, on all ranks
    template <typename Read>
    auto Get(Read read) const;

    Station* m_station;                       ///< Null once the simulation has been destroyed.
    std::unique_ptr<Connection> m_connection; ///< Null on other MPI ranks than its host's.
    Name m_own{};
    Name m_peer{};
    uint32_t m_serial{0}; ///< Among all the queue pairs that its NIC has had.
    CompletionHandler m_handler;
    bool m_recordsOnly{false};
    bool m_retired{false};
    bool m_lossReported{false};
    bool m_sends{true}; ///< False at the far end of a connection that carries only WRITEs to it.
    bool m_peerSends{true};
    std::vector<Completion> m_completions;
};

} // namespace ns3::rdma

#endif // RDMA_QUEUE_PAIR_H
