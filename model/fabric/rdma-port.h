// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PORT_H
#define RDMA_PORT_H

#include "rdma-class-scheduler.h"
#include "rdma-flow-control.h"
#include "rdma-frame-pool.h"

#include <functional>

namespace ns3::rdma
{

class Station;
struct Port;

constexpr uint8_t CONTROL_QUEUE = PRIORITIES; ///< Of CNPs. It goes first and is never paused.

/// When a port marks frames, by the bytes left in their queue as they leave.
struct EcnThresholds
{
    double kmin; ///< No frame is marked up to here.
    double kmax; ///< Every frame is marked beyond here.
    double pmax; ///< The probability at kmax, which rises from zero at kmin.
};

enum class DropReason : uint8_t
{
    LINK_LOSS,
    LINK_DOWN,
    BUFFER_FULL,
    NO_ROUTE,
    WATCHDOG,
    TARGET_FULL, ///< No room in the receive queue of a slow target.
};

/// Something that happened at a port.
struct PortEvent
{
    enum Kind : uint8_t
    {
        TRANSMIT = 1, ///< The frame's first bit leaves.
        RECEIVE = 2,  ///< The frame's last bit has arrived.
        DROP = 4,
        MARK = 8,
        QUEUE = 16, ///< The length of the priority's queue has changed.
        PAUSE = 32, ///< The peer has paused the priority, or it runs again.
    };

    Kind kind;
    Picoseconds time;
    const Port& port;
    const Frame* frame; ///< Null for QUEUE and PAUSE.
    uint8_t priority;
    DropReason reason; ///< For DROP.
};

/// Hears of a port's events as its node advances, when Simulator::Now() may be later than they.
struct PortObserver
{
    uint8_t kinds; ///< A set of PortEvent::Kind.
    std::function<void(const PortEvent&)> notify;
};

/// One end of a link. It is plain data, ordered so that a frame touches few cache lines.
struct alignas(64) Port
{
    /// The state of one priority.
    struct alignas(64) Class
    {
        FrameQueue queue;
        uint64_t queueBytes{0};
        uint64_t ingressBytes{0}; ///< Buffer held by frames that came in here, headroom apart.
        uint64_t headroomBytes{0};
    };

    // Receiving.
    FrameQueue inbound; ///< On the wire, on their way here.
    Station* station{nullptr};
    double alpha{0}; ///< The share of the free buffer that one priority's arrivals may hold.
    PortId id{0};
    uint16_t waiting{0};   ///< The queues that hold a frame, one bit each, and PFC_PENDING.
    uint8_t paused{0};     ///< Priorities that the peer has paused.
    uint8_t pausing{0};    ///< Priorities that this port has asked the peer to pause.
    uint8_t discarding{0}; ///< Priorities that the watchdog has shut.
    uint8_t observed{0};   ///< The kinds of PortEvent that someone hears of.
    bool faulty{false};    ///< Whether an arrival may have been lost.
    bool remote{false};    ///< Whether another thread or rank advances the peer.
    /// At a host that forwards, whose own frames take turns with others'.
    bool transitWentLast{false};
    uint64_t markAbove{~uint64_t{0}}; ///< Bytes: kmin, if the port marks at all.
    uint64_t queueBytes{0};           ///< In all queues.

    // Sending.
    Picoseconds busyUntil{0};
    Picoseconds serveAt{NEVER}; ///< When the node next looks for a frame to send here.
    double byteTime{0};
    Picoseconds delay{0};
    Port* peer{nullptr};
    uint64_t sentBytes{0};
    uint64_t headroom{0}; ///< Bytes, for each lossless priority.
    std::unique_ptr<FlowControl> flowControl;
    uint16_t outbox{0}; ///< Among its shard's, if the peer is remote.

    std::array<Class, PRIORITIES + 1> classes;

    // Seldom needed.
    double loss{0};
    Picoseconds upSince{0};                     ///< NEVER while the link is down.
    std::function<bool(const Frame&)> corrupts; ///< If set, it picks further arrivals to lose.
    EcnThresholds ecn{};
    std::vector<PortObserver> observers;
    ClassScheduler scheduler;

    static constexpr uint16_t PFC_PENDING = 2 << CONTROL_QUEUE;

    /// @return the picoseconds that it would take from @p now to send all that is here
    double GetBacklog(Picoseconds now) const
    {
        return std::max<Picoseconds>(busyUntil - now, 0) +
               static_cast<int64_t>(queueBytes) * byteTime;
    }

    /// @return the port's PFC state, which is made on first use
    FlowControl& GetFlowControl()
    {
        if (!flowControl)
        {
            flowControl = std::make_unique<FlowControl>(*this);
        }
        return *flowControl;
    }
};

} // namespace ns3::rdma

#endif // RDMA_PORT_H
