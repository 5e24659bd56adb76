// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_STATION_H
#define RDMA_STATION_H

#include "rdma-agenda.h"
#include "rdma-counters.h"
#include "rdma-fabric-settings.h"
#include "rdma-port.h"
#include "rdma-shard.h"

#include "ns3/rdma-ranks.h"
#include "ns3/rng-stream.h"

#include <optional>

namespace ns3::rdma
{

class Fabric;
class Nic;
class Switch;

/**
 * A node of the fabric: its ports, and its agenda of arrivals, transmissions and alarms.
 *
 * A station has a clock of its own, which lags ns-3's. It gives arrivals to its Nic or its Switch.
 * Code outside the fabric reaches it through a Visit. The station of another MPI rank's node has no
 * ports here, and never anything to do.
 */
class Station : public Pooled
{
  public:
    /// How closely the station must follow ns-3's clock.
    enum class Attention : uint8_t
    {
        NONE,
        LISTENING, ///< User code hears of its completions.
        EAGER,     ///< User code may hear of anything that it does.
    };

    Station(Fabric& fabric,
            const FabricSettings& settings,
            NodeId id,
            uint32_t rank,
            uint32_t ports,
            std::pmr::memory_resource& memory);

    NodeId GetId() const
    {
        return m_id;
    }

    /// @return the MPI rank that simulates the node
    uint32_t GetRank() const
    {
        return m_rank;
    }

    /// @return whether this process simulates the node
    bool IsLocal() const
    {
        return m_local;
    }

    /// @return what @p read gives on the node's own rank. All ranks must ask.
    template <typename Read>
    auto Share(Read read) const
    {
        return Ranks::Share(m_rank, m_local ? read() : decltype(read()){});
    }

    Picoseconds GetNow() const
    {
        return m_now;
    }

    Fabric& GetFabric() const
    {
        return m_fabric;
    }

    const FabricSettings& GetSettings() const
    {
        return m_settings;
    }

    Counters& GetCounters()
    {
        return m_counters;
    }

    std::pmr::vector<Port>& GetPorts()
    {
        return m_ports;
    }

    Port& GetPort(PortId port)
    {
        return m_ports[port];
    }

    Nic* GetNic() const
    {
        return m_nic;
    }

    Switch* GetSwitch() const
    {
        return m_switch;
    }

    void Attach(Nic* nic)
    {
        m_nic = nic;
    }

    void Attach(Switch* forwarder)
    {
        m_switch = forwarder;
    }

    /// @return a number from 0 to 1, from this node's own random stream
    double DrawUniform();

    /// Start the random stream afresh, after the settings have named another.
    void ResetRandomStream()
    {
        m_random.reset();
    }

    FramePool& GetPool()
    {
        return m_group->shard->pool;
    }

    /// Send @p frame at once if the port is free, or else put it in the queue of class @p queue.
    void Send(Port& port, Frame* frame, uint8_t queue);

    /// Look for something to send on @p port at @p time, or when it is next free.
    void Wake(Port& port, Picoseconds time = 0)
    {
        time = std::max({time, m_now, port.busyUntil});
        if (time < port.serveAt)
        {
            port.serveAt = time;
            m_agenda.Set(m_nPorts + port.id, time);
            Advertise(time);
        }
    }

    /// Have @p frame arrive at @p port at @p time, after all that is on its way there.
    void Accept(Port& port, Frame* frame, Picoseconds time)
    {
        frame->nextArrival = NEVER;
        if (port.inbound.head)
        {
            port.inbound.tail->nextArrival = time;
        }
        else
        {
            m_agenda.Set(port.id, time);
            Advertise(time);
        }
        port.inbound.Push(frame);
    }

    /// Count, report and free a frame that is in no queue.
    void Drop(Port& port, Frame* frame, DropReason reason);

    /// Take the first frame out of a queue that has one. It keeps its buffer.
    Frame* Withdraw(Port& port, uint8_t queue);

    /// Drop a frame that was withdrawn, and free its buffer.
    void Discard(Port& port, Frame* frame, DropReason reason);

    /// Drop all that waits in one queue.
    void Flush(Port& port, uint8_t queue, DropReason reason);

    /// Cut a port's link, which empties its queues, or mend it.
    void SetLinkUp(Port& port, bool up);

    /// Ring @p alarm at @p time, in place of any time set before. NEVER cancels it.
    void SetAlarm(Alarm& alarm, Picoseconds time);

    /// Announce @p body from an ns-3 event of its own at this time. The station must be listening.
    void Deliver(const Notice::Body& body);

    /// Announce @p body within a window of now, in order of time and node. It is for records.
    void Report(const Notice::Body& body);

    void Observe(Port& port, PortObserver observer);

    void Notify(const Port& port,
                PortEvent::Kind kind,
                const Frame* frame,
                uint8_t priority,
                DropReason reason = {}) const
    {
        if (port.observed & kind)
        {
            Broadcast({kind, m_now, port, frame, priority, reason});
        }
    }

  private:
    friend struct Group;
    friend class Prefetcher;
    friend class ShardSet;
    friend class Timekeeper;
    friend class Visit;

    /// Tell the group that there is something to do at @p time.
    void Advertise(Picoseconds time)
    {
        if (time < m_due)
        {
            m_due = time;
            m_group->Advertise(m_member, time);
        }
    }

    /// Do all that is due up to and including @p limit.
    void Advance(Picoseconds limit);

    /// @return the earliest time up to @p limit at which a completion may occur, or a later one
    Picoseconds FindCompletion(Picoseconds limit) const;

    void Arrive(Port& port);
    /// @return whether the frame was lost on the link, in which case it is gone
    bool Lose(Port& port, Frame* frame);
    void Serve(Port& port);
    Frame* TakeNext(Port& port);
    Frame* Dequeue(Port& port, uint8_t queue);
    void Transmit(Port& port, Frame* frame);
    static void Broadcast(const PortEvent& event);

    Picoseconds m_now{0};
    Picoseconds m_due{NEVER}; ///< The earliest thing to do, as the group knows it.
    Group* m_group{nullptr};
    uint32_t m_member{0};
    NodeId m_id;
    Agenda m_agenda; ///< A slot for each port's next arrival, then one for each port's next send.
    uint32_t m_nPorts;
    Attention m_attention{Attention::NONE};
    uint16_t m_visits{0}; ///< Under way, one within another.
    std::pmr::vector<Port> m_ports;
    Nic* m_nic{nullptr};
    Switch* m_switch{nullptr};
    const FabricSettings& m_settings;
    TimeHeap<Alarm> m_alarms;
    Counters m_counters;
    Fabric& m_fabric;
    uint32_t m_rank;
    bool m_local;
    std::optional<RngStream> m_random;
};

} // namespace ns3::rdma

#endif // RDMA_STATION_H
