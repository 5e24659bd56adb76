// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RECEIVE_QUEUE_H
#define RDMA_RECEIVE_QUEUE_H

#include "rdma-drain-schedule.h"
#include "rdma-target-flow.h"

#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/rdma-dup-ack-signaller.h"
#include "ns3/rdma-time-heap.h"
#include "ns3/traced-callback.h"

#include <memory>

namespace ns3::rdma
{

class Nic;
class Station;

/**
 * A finite queue between a NIC and its host, shared by all queue pairs, for a target that may be
 * slower than its link. The NIC acknowledges on arrival, and a RECV completes when its data has
 * drained. Sizes and rates count payload.
 */
class ReceiveQueue : public Object, private Alarm
{
  public:
    static TypeId GetTypeId();

    /// What the NIC does as the queue fills. A packet that still finds no room is dropped.
    enum Response
    {
        DROP,
        RNR,     ///< Refuse a packet that finds no room with an RNR NAK.
        PFC,     ///< Pause the links while there is just room for what is on its way.
        DUP_ACK, ///< Pace the senders with repeated ACKs.
    };

    /// The signature of the BytesInQueue trace source.
    using BytesTracedCallback = void (*)(uint64_t bytes);

    /**
     * Put the queue behind @p nic, and aggregate it to that NIC's Node.
     * @throw InputError if the NIC has connections or a queue already, or the queue is too small
     */
    void Install(Ptr<Nic> nic);

    /// Replace all steps of the drain rate. Call it before Install. Queues may share a schedule.
    void SetDrainSchedule(std::shared_ptr<const DrainSchedule> schedule);

    /// Drain at @p rate from now until the schedule's next step.
    void SetDrainRate(DataRate rate);

    uint64_t GetBytes();
    /// @return the most that it has held
    uint64_t GetPeakBytes();
    uint64_t GetDrainedBytes();
    /// @return the bytes above which DUP_ACK paces, for the connections made so far
    uint64_t GetThreshold() const;

    /// @return whether it holds data that, by the schedule as it is, will never drain
    bool HasStoppedForGood() const
    {
        return !m_entries.empty() && m_headDrainsAt == NEVER;
    }

    /// @name For the NIC
    /// @{
    Response GetResponse() const
    {
        return m_response;
    }

    uint8_t GetRnrTimer() const
    {
        return m_rnrTimer;
    }

    DupAckSignaller& GetSignaller()
    {
        return m_signaller;
    }

    /// @return whether it has stopped for good, and no script is likely to start it again
    bool IsBeyondHope() const;
    /// Check and size the queue for the fabric as it now is. @throw InputError if it is too small
    void Configure();
    Ptr<TargetFlow> Open(Connection& connection);
    /// Hand out a connection's completions without waiting, and forget it.
    static void Close(TargetFlow& flow);
    /// @return whether there was room
    bool Store(TargetFlow& flow, uint32_t bytes);
    /// Complete a RECV once all that the queue holds has drained.
    void CompleteLater(TargetFlow& flow, const Completion& completion);
    /// Drain up to the station's time.
    void CatchUp();
    /// @}

  protected:
    void DoDispose() override;

  private:
    struct Entry
    {
        Ptr<TargetFlow> flow;
        uint32_t bytes;
        uint32_t completions; ///< Of any flows, which wait for this entry.
    };

    void Ring() override;
    void StartHead(Picoseconds time);
    void FinishHead();
    void SetPausing(bool pausing);
    /// Set the alarm if anything must happen just when the head has drained.
    void Rearm();
    void WatchBytes();

    Station* m_station{nullptr};
    std::shared_ptr<const DrainSchedule> m_schedule{std::make_shared<DrainSchedule>()};
    std::shared_ptr<DrainSchedule> m_ownSchedule; ///< The same, once SetDrainRate has copied it.
    Fifo<Entry> m_entries;
    Fifo<Ptr<TargetFlow>> m_completing; ///< One for each completion that waits.
    Picoseconds m_headStartsAt{0};      ///< When its bytes begin to drain.
    Picoseconds m_headDrainsAt{NEVER};
    Picoseconds m_ringAt{NEVER};
    Picoseconds m_cost{0};
    uint64_t m_bytes{0};
    uint64_t m_peakBytes{0};
    uint64_t m_drainedBytes{0};
    uint64_t m_pauseAbove{0};
    bool m_pausing{false};
    bool m_traced{false};
    DupAckSignaller m_signaller;
    TracedCallback<uint64_t> m_bytesTrace;

    // Attributes.
    uint64_t m_size{0};
    Response m_response{DUP_ACK};
    uint64_t m_threshold{0};
    Time m_packetCost;
    uint8_t m_rnrTimer{0};
};

} // namespace ns3::rdma

#endif // RDMA_RECEIVE_QUEUE_H
