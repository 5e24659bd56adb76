// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FRAME_H
#define RDMA_FRAME_H

#include "rdma-rate-guide.h"

#include "ns3/packet.h"
#include "ns3/rdma-units.h"

#include <memory>
#include <vector>

namespace ns3::rdma
{

/// BTH opcodes of a reliable connection, and two values for frames that have no BTH.
enum class Opcode : uint8_t
{
    SEND_FIRST = 0x00,
    SEND_MIDDLE = 0x01,
    SEND_LAST = 0x02,
    SEND_LAST_IMMEDIATE = 0x03,
    SEND_ONLY = 0x04,
    SEND_ONLY_IMMEDIATE = 0x05,
    WRITE_FIRST = 0x06,
    WRITE_MIDDLE = 0x07,
    WRITE_LAST = 0x08,
    WRITE_LAST_IMMEDIATE = 0x09,
    WRITE_ONLY = 0x0a,
    WRITE_ONLY_IMMEDIATE = 0x0b,
    READ_REQUEST = 0x0c,
    READ_RESPONSE_FIRST = 0x0d,
    READ_RESPONSE_MIDDLE = 0x0e,
    READ_RESPONSE_LAST = 0x0f,
    READ_RESPONSE_ONLY = 0x10,
    ACKNOWLEDGE = 0x11,
    CNP = 0x81,
    FOREIGN = 0xfe, ///< Another protocol's packet, in Frame::Annex::packet.
    PFC = 0xff,     ///< An 802.1Qbb frame.
};

/// @return whether @p opcode is one of @p Set, all of which are below 32
template <Opcode... Set>
constexpr bool
IsAnyOf(Opcode opcode)
{
    constexpr uint32_t MASK = ((1U << static_cast<int>(Set)) | ...);
    return opcode <= Opcode::ACKNOWLEDGE && (MASK >> static_cast<int>(opcode) & 1);
}

constexpr bool
IsRequest(Opcode opcode)
{
    return opcode <= Opcode::READ_REQUEST;
}

constexpr bool
HasReth(Opcode opcode)
{
    return IsAnyOf<Opcode::WRITE_FIRST,
                   Opcode::WRITE_ONLY,
                   Opcode::WRITE_ONLY_IMMEDIATE,
                   Opcode::READ_REQUEST>(opcode);
}

constexpr bool
HasAeth(Opcode opcode)
{
    return IsAnyOf<Opcode::ACKNOWLEDGE,
                   Opcode::READ_RESPONSE_FIRST,
                   Opcode::READ_RESPONSE_LAST,
                   Opcode::READ_RESPONSE_ONLY>(opcode);
}

constexpr bool
HasImmediate(Opcode opcode)
{
    return IsAnyOf<Opcode::SEND_LAST_IMMEDIATE,
                   Opcode::SEND_ONLY_IMMEDIATE,
                   Opcode::WRITE_LAST_IMMEDIATE,
                   Opcode::WRITE_ONLY_IMMEDIATE>(opcode);
}

constexpr bool
EndsMessage(Opcode opcode)
{
    return !IsAnyOf<Opcode::SEND_FIRST,
                    Opcode::SEND_MIDDLE,
                    Opcode::WRITE_FIRST,
                    Opcode::WRITE_MIDDLE,
                    Opcode::READ_RESPONSE_FIRST,
                    Opcode::READ_RESPONSE_MIDDLE>(opcode);
}

/// @return the opcode of a packet of a WRITE or a SEND. Only a last one has immediate data.
constexpr Opcode
GetDataOpcode(bool write, bool first, bool last, bool immediate)
{
    return static_cast<Opcode>((write ? 6 : 0) + (last ? (first ? 4 : 2) + immediate : !first));
}

/// AETH syndromes.
enum Syndrome : uint8_t
{
    SYNDROME_RE_ACK = 0x1e, ///< An ACK with the largest credit count. See DupAckSignaller.
    SYNDROME_ACK = 0x1f,    ///< With unlimited credit.
    SYNDROME_RNR = 0x20,    ///< Plus the timer's code, 0 to 31.
    SYNDROME_SEQUENCE = 0x60,
    SYNDROME_INVALID_REQUEST = 0x61,
};

constexpr uint32_t PSN_MASK = 0xffffff;

/// What one switch reports of its egress port as a frame leaves.
struct TelemetryHop
{
    Picoseconds time;
    uint64_t sentBytes;  ///< By the port, before this frame.
    uint64_t queueBytes; ///< In the whole port, after this frame.
    double byteTime;     ///< The port's ByteTime.
    uint64_t port;       ///< The switch's NodeId, above the PortId.

    /// @return whether this is a later report of the same port, so that differences mean something
    bool Follows(const TelemetryHop& earlier) const
    {
        return port == earlier.port && time > earlier.time && earlier.byteTime > 0;
    }
};

/// The part of a Frame that is plain data, and means the same in any process.
struct FrameFields
{
    Picoseconds sentAt; ///< When a request left its NIC. Its ACK keeps the value.
    NodeId destination : 24;
    uint32_t flags : 8;
    NodeId source : 24;
    uint32_t lane : 4;
    uint32_t priority : 4;   ///< 0 to 7, or PRIORITIES for the control queue (CNP and PFC).
    uint32_t queuePair : 24; ///< At the destination.
    uint32_t routeState : 8;
    uint32_t psn : 24; ///< ACK: the newest accepted. NAK: the one expected. PFC: time in quanta.
    uint32_t syndrome : 8;
    uint32_t entropy; ///< Stands for the 5-tuple. Its low 14 bits give the UDP source port.

    union {
        uint32_t length; ///< The RETH's, on WRITE_FIRST and READ_REQUEST. WRITE_ONLY has `payload`.
        uint32_t immediate;
        uint32_t msn;    ///< The AETH's: messages completed by the responder, 24 bits.
        uint32_t paused; ///< PFC: the priorities to pause for `psn` quanta, one bit each.
    };

    union {
        uint32_t payload; ///< Bytes, on requests and READ responses.
        uint32_t selectivePsn;
        uint32_t resumed; ///< PFC: the priorities whose time is zero.
    };

    uint16_t size; ///< Bytes of link time and of buffer, as WireFormat gives them.
    Opcode opcode;
    uint8_t telemetryHops; ///< How many hops the frame has bytes for, at most 255.
};

/**
 * A frame in the fabric: one cache line, pooled, and passed by pointer.
 *
 * It has one owner at a time, a queue or a link, which chains it through `next`. Payload bytes are
 * counted and not stored.
 */
struct alignas(64) Frame : FrameFields
{
    enum Flag : uint8_t
    {
        ECN_CAPABLE = 1, ///< ECT(0) in the IP header.
        MARKED = 2,      ///< CE in the IP header.
        ECHO = 4,        ///< BECN in the BTH of an ACK: what it acknowledges was marked.
        ACK_REQUEST = 8,
        TELEMETRY = 16,     ///< The annex holds hops. Switches add to them unless this is an ACK.
        SELECTIVE = 32,     ///< A sequence NAK whose `selectivePsn` was received and kept.
        IGNORES_PAUSE = 64, ///< An ACK that its host sent without regard to PFC.
        GUIDED = 128,       ///< An ACK or a NAK whose annex holds a guide.
    };

    /// What few frames need. It stays with the frame in the pool.
    struct Annex
    {
        std::vector<TelemetryHop> hops;
        Ptr<Packet> packet; ///< Of a FOREIGN frame, from its Ethernet header on, with no FCS.
        RateGuide guide;
    };

    static constexpr PortId LOCAL = ~PortId{0}; ///< The `ingress` of a frame that holds no buffer.

    /// The `sentAt` of an ACK that answers no request.
    static constexpr Picoseconds UNPROMPTED = -1;

    /// Where a queued frame holds a switch's buffer.
    struct Ingress
    {
        PortId port;
        uint8_t priority;
        uint8_t lane;  ///< That it came on. Only adaptive routing keeps this and `state`.
        uint8_t state; ///< The `routeState` that it came with.
    };

    Frame* next;

    union {
        Picoseconds nextArrival; ///< On a link: when the frame behind this one arrives.
        Ingress ingress;         ///< In a queue.
    };

    std::unique_ptr<Annex> annex;

    /// @return the annex, made on first use
    Annex& GetAnnex()
    {
        if (!annex)
        {
            annex = std::make_unique<Annex>();
        }
        return *annex;
    }
};

static_assert(sizeof(Frame) == 64, "a frame must stay within one cache line");

} // namespace ns3::rdma

#endif // RDMA_FRAME_H
