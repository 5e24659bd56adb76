// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NIC_H
#define RDMA_NIC_H

#include "rdma-nic-guide.h"
#include "rdma-queue-pair.h"
#include "rdma-send-queue.h"

#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/rdma-frame-train.h"
#include "ns3/traced-callback.h"

namespace ns3::rdma
{

class Fabric;
class ReceiveQueue;
struct PathSummary;

/// What may be chosen for each connection.
struct ConnectOptions
{
    uint8_t priority{DEFAULT_PRIORITY}; ///< The traffic class, 0 to 7.
    /// Data flows only from the connecting end, which saves the other's memory.
    bool oneWay{false};
    /**
     * RouteQuery::entropy of each direction, out and back, for a routing that reads a path from it.
     * By default both are hashes. Late frames of a closed connection are known by theirs, so two
     * connections to one host should not share one.
     */
    std::optional<std::pair<uint32_t, uint32_t>> entropies{};
};

/// A host's RoCEv2 NIC, with any number of ports and queue pairs. It is aggregated to its Node.
class Nic : public Object, public Pooled
{
  public:
    static TypeId GetTypeId();

    /// The signature of the Completion trace source.
    using CompletionTracedCallback = void (*)(uint32_t queuePair, const Completion& completion);
    /// The signature of the Rate trace source.
    using RateTracedCallback = void (*)(uint32_t queuePair, DataRate rate);

    /// The two ends of a connection.
    struct Ends
    {
        Ptr<QueuePair> local;
        Ptr<QueuePair> remote;
    };

    /**
     * Make a reliable connection, at once and with no handshake. The ends use this NIC's Recovery
     * and InitialPsn and the smaller Mtu, and otherwise their own NICs' attributes as they are now.
     *
     * @param peer another host's NIC in the same fabric
     * @param options its priority, and more
     * @throw InputError if the peer cannot be reached even with every link up
     */
    Ends Connect(Ptr<Nic> peer, const ConnectOptions& options = {});

    /// @return a lower bound on the time of a WRITE: alone, at line rate, on its best path
    Picoseconds GetIdealTime(NodeId peer, uint64_t bytes) const;

    /// Let @p guide see all arrivals, and wrap the algorithms of queue pairs made from now on.
    void SetGuide(std::shared_ptr<NicGuide> guide);

    /// @return the host's number in the fabric's Topology
    NodeId GetId() const;
    Fabric* GetFabric() const;

    /// @name For the fabric
    /// @{
    void Attach(Station& station);
    void Configure();

    const CongestionNeeds& GetNeeds() const
    {
        return m_needs;
    }

    /// @return the instance that queue pairs fork
    Ptr<CongestionOps> GetAlgorithm() const
    {
        return m_algorithm;
    }

    uint32_t GetLargestFrame() const;

    SendQueue& GetSendQueue(PortId port)
    {
        return m_sendQueues[port];
    }

    Frame* Pull(const Port& port, uint8_t priority)
    {
        return GetSendQueue(port.id).GetFirst(priority).Emit();
    }

    void Receive(Frame* frame);
    /// @return false only if @p frame cannot reach user code
    bool MayComplete(const Frame& frame) const;
    /// Pass a completion on to user code.
    void Hear(const Notice::Completed& completed);
    /// Start the default timers of both ends of a connection, a fixed lag after @p time.
    void Hear(Notice::Lost lost, Picoseconds time);

    /// @return whether Hear has yet to start a timer, which may set an idle fabric moving
    bool HasTimersToStart() const
    {
        return m_timersToStart > 0;
    }

    /// @return the connections by number, some of them closed
    const std::pmr::vector<Connection*>& GetConnections() const
    {
        return m_connections;
    }

    /// Bring into the cache what Hear needs to find a queue pair.
    void PrefetchNumber(uint32_t number) const
    {
        PrefetchBytes(&m_queuePairs[number], 1);
    }

    /// Bring into the cache a queue pair and, if it is simulated here, the start of its connection.
    void PrefetchQueuePair(uint32_t number) const;

    /// Bring into the cache the queue pair that the next connection may free.
    void PrefetchRetired() const;
    void PrefetchRetiredAlgorithm() const;

    /// Move the connections onto the routes as they are now.
    void Reroute();
    /// Free a queue pair's number some time after @p time.
    void Retire(uint32_t number, Picoseconds time);

    bool IsPausingForGood() const;

    uint32_t GetMtu() const
    {
        return m_mtu;
    }

    /// @return null if the host takes all data at once
    ReceiveQueue* GetReceiveQueue() const
    {
        return m_receiveQueue;
    }

    /// @see ReceiveQueue::Install
    void SetReceiveQueue(ReceiveQueue* queue);

    bool TracesRates() const
    {
        return m_tracesRates;
    }

    bool TracesCompletions() const
    {
        return m_tracesCompletions;
    }

    void TraceRate(const Connection& connection);
    /// @}

  protected:
    void DoDispose() override;

  private:
    struct Retired
    {
        uint32_t number;
        Picoseconds time;
    };

    /// An end that is being made.
    struct Opening
    {
        Connection::Peer description; ///< For the other end.
        CongestionState state;        ///< But for its rates, if it sends.
    };

    /// Numbers 0 and 1 are InfiniBand's management queue pairs.
    static constexpr uint32_t FIRST_NUMBER = 2;

    /// @return the connection that @p frame belongs to, or null if that is closed or gone
    Connection* Find(const Frame& frame) const;
    Ptr<QueuePair> CreateEnd(uint32_t entropy, bool sends);
    /// @param path from this host to the other
    Opening Prepare(const QueuePair& end, const PathSummary& path, uint32_t mtu) const;
    /// Give @p end its state, on this host's own rank. @param initiator whose attributes prevail
    void Open(QueuePair& end,
              const Nic& initiator,
              uint8_t priority,
              const Opening& own,
              const Opening& other);
    uint32_t TakeNumber();
    /// @return the bytes of telemetry or timestamp in a request that crosses @p links
    uint32_t GetExtraBytes(uint32_t links) const;
    /// @return the state of a new connection along @p own, but for its rates
    CongestionState MakeState(const PathSummary& own, uint32_t mtu, uint32_t extraBytes) const;
    void WatchCompletions();
    void WatchRates();

    Station* m_station{nullptr};
    std::pmr::vector<SendQueue> m_sendQueues{GetObjectPool()};
    /// By number. Their queue pairs own them.
    std::pmr::vector<Connection*> m_connections{GetObjectPool()};
    std::shared_ptr<NicGuide> m_guide;
    ReceiveQueue* m_receiveQueue{nullptr}; ///< The Node owns it.
    bool m_tracesRates{false};
    bool m_tracesCompletions{false};
    TransportSettings m_settings{};
    Fifo<Retired> m_retired;
    std::pmr::vector<Ptr<QueuePair>> m_queuePairs{GetObjectPool()}; ///< By number.
    uint32_t m_connectionsMade{0};                                  ///< From here.
    uint32_t m_endsMade{0};
    uint32_t m_timersToStart{0};
    CongestionNeeds m_needs; ///< With WINDOW_AUTO resolved.
    Ptr<CongestionOps> m_algorithm;
    TracedCallback<uint32_t, const Completion&> m_completionTrace;
    TracedCallback<uint32_t, DataRate> m_rateTrace;

    // Attributes.
    TypeId m_algorithmType;
    uint32_t m_mtu{0};
    uint32_t m_ackInterval{0};
    uint32_t m_initialPsn{0};
    Recovery m_recovery{RECOVERY_AUTO};
    WindowMode m_window{WINDOW_AUTO};
    bool m_cnpOnAck{false};
    bool m_acksIgnorePause{false};
    bool m_pacing{false};
    bool m_uniformRtt{false};
    uint8_t m_retryCount{0};
    uint8_t m_rnrRetryCount{0};
    uint8_t m_rnrTimer{0};
    DataRate m_minRate;
    double m_selectiveCap{0};
    Time m_timeout;
    Time m_minTimeout;
    Time m_reorderAllowance;
};

} // namespace ns3::rdma

#endif // RDMA_NIC_H
