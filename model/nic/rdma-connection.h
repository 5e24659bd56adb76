// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CONNECTION_H
#define RDMA_CONNECTION_H

#include "rdma-pacer.h"
#include "rdma-requester.h"
#include "rdma-responder.h"

#include "ns3/rdma-station.h"

namespace ns3::rdma
{

class QueuePair;

/// One end of a reliable connection, as the NIC sees it. Scripts use QueuePair.
class Connection : public TimeHeapEntry, public Pooled
{
  public:
    /// What an end knows of the other.
    struct Peer
    {
        NodeId node;
        uint32_t number;
        uint32_t entropy;
        uint16_t extraBytes; ///< Of telemetry or timestamp in its requests, and so in their ACKs.
        bool wantsCnps;
        bool wantsEcho;
        bool cnpOnAck;
        bool rnrIsFlowControl; ///< Its RNR NAKs may mean a full queue, so they use no retry.
        bool repeatsAcks;      ///< It paces with duplicate ACKs.
        Picoseconds cnpInterval;
        Picoseconds baseRtt; ///< 0 if it sends no data.
    };

    Connection(QueuePair& owner,
               Station& host,
               const TransportSettings& transport,
               uint8_t trafficClass);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Learn of the other end, once both exist.
    void Meet(const Peer& other);

    /// Choose the port by the routes as they are now. @return false if there is no route
    bool Route();

    /// Take a frame that is addressed to this end, and free or reuse it.
    void Receive(Frame* frame);
    /// @return false only if @p frame cannot end a work request
    bool MayComplete(const Frame& frame) const;

    /// @return the next frame, which the port's send queue has called for
    Frame* Emit();

    /// Tell the port when there is next something to send.
    void Update();

    /// Fill in all of a request or READ response that does not depend on its message.
    void PrepareData(Frame& frame, bool acknowledged) const;
    /// Turn a request's frame round.
    void PrepareAck(Frame& frame, bool marked, bool selective) const;
    void SendAck(Frame* frame);

    void Complete(const Completion& completion);
    /// Flush all work requests, and answer nothing from now on.
    void Flush();
    /// The same, while the peer may still be waiting for answers.
    void EnterErrorState();
    /// Let the peer's default timer run, since something that it waits for will not come.
    void ReportSilence();

    /// @name Bring into the cache
    /// @{
    /// All of it that the arrival of a request needs.
    void PrefetchResponder() const;
    void PrefetchAlgorithm() const;
    /// Its queue pair, if the next request, or else the next answer, may well end a work request.
    void PrefetchOwner(bool forRequest) const;
    /// @}

    uint32_t number{0};
    Station* station;
    Port* port{nullptr};
    Picoseconds closedAt{NEVER}; ///< From when it ignores arrivals.
    uint32_t entropy{0};
    Hop firstHop{};
    uint8_t priority; ///< On the first link.
    uint8_t telemetryHops{0};
    uint16_t extraBytes{0};
    bool failed{false};
    RateGuide guide;       ///< For its ACKs to carry.
    uint32_t guideSlot{0}; ///< The NicGuide's to use.
    Peer peer{};
    TransportSettings settings;

  private:
    void Address(Frame& frame) const;
    void AnswerMark(const Frame& frame);

    bool m_replyWentLast{false};
    QueuePair& m_owner;
    Picoseconds m_nextCnp{0};
    double m_tracedRate{0};

  public:
    // Last, so that an end which only receives touches few cache lines.
    Responder responder{*this};
    Pacer pacer;
    Requester requester{*this};
};

} // namespace ns3::rdma

#endif // RDMA_CONNECTION_H
