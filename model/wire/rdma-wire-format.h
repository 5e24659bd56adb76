// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WIRE_FORMAT_H
#define RDMA_WIRE_FORMAT_H

#include "rdma-frame.h"

#include <algorithm>

namespace ns3::rdma
{

/// How many bytes of link time each kind of frame takes.
class WireFormat
{
  public:
    enum Kind
    {
        ROCE_V2, ///< The real format, with preamble, gap and FCS.
        HPCC,    ///< The HPCC simulator's shorter headers.
    };

    static constexpr uint32_t FRAMING = 8 + 4 + 12;           ///< Preamble, FCS and gap.
    static constexpr uint32_t MIN_FRAME = 60;                 ///< Without the FCS.
    static constexpr uint32_t HEADERS = 14 + 20 + 8 + 12 + 4; ///< Ethernet, IPv4, UDP, BTH, ICRC.
    static constexpr uint32_t RETH = 16;
    static constexpr uint32_t AETH = 4;
    static constexpr uint32_t IMMEDIATE = 4;
    static constexpr uint32_t CNP_BODY = 16;
    static constexpr uint32_t SELECTIVE_PSN = 4; ///< After the AETH of a selective NAK.
    static constexpr uint32_t GUIDE = 4;         ///< After that, in a guided ACK or NAK.

    constexpr explicit WireFormat(Kind kind = ROCE_V2)
        : m_kind(kind)
    {
    }

    constexpr Kind GetKind() const
    {
        return m_kind;
    }

    /// @return the bytes that make room for the telemetry of @p hops switches, after the payload
    constexpr uint32_t GetTelemetryBytes(uint32_t hops) const
    {
        return m_kind == HPCC ? 2 + 8 * std::max(hops, 5U) : 4 + 8 * hops;
    }

    /// @return the bytes of a timestamp. A real NIC keeps its send times to itself.
    constexpr uint32_t GetTimestampBytes() const
    {
        return m_kind == HPCC ? 8 : 0;
    }

    /// @return the size of a request or a READ response, with @p extra bytes of telemetry or time
    constexpr uint32_t GetDataSize(Opcode opcode, uint32_t payload, uint32_t extra = 0) const
    {
        if (m_kind == HPCC)
        {
            return 48 + payload + extra;
        }
        const uint32_t bytes = HEADERS + RETH * HasReth(opcode) + AETH * HasAeth(opcode) +
                               IMMEDIATE * HasImmediate(opcode) + (payload + 3) / 4 * 4 + extra;
        return FRAMING + std::max(MIN_FRAME, bytes);
    }

    /// @return the size of an ACK or a NAK
    constexpr uint32_t GetAckSize(uint32_t extra = 0) const
    {
        return m_kind == HPCC ? std::max(MIN_FRAME, 46 + extra) : FRAMING + HEADERS + AETH + extra;
    }

    /// @return the bytes that a base RTT counts on each link. The HPCC simulator counts the
    /// payload.
    constexpr uint32_t GetRoundTripBytes(uint32_t mtu, uint32_t extra = 0) const
    {
        return m_kind == HPCC ? mtu
                              : GetDataSize(Opcode::WRITE_MIDDLE, mtu, extra) + GetAckSize(extra);
    }

    constexpr uint32_t GetCnpSize() const
    {
        return m_kind == HPCC ? MIN_FRAME : FRAMING + HEADERS + CNP_BODY;
    }

    constexpr uint32_t GetPfcSize() const
    {
        return m_kind == HPCC ? 43 : FRAMING + MIN_FRAME;
    }

    /// @return the size of another protocol's frame of @p bytes, Ethernet header included
    constexpr uint32_t GetForeignSize(uint32_t bytes) const
    {
        return std::max(bytes, MIN_FRAME) + (m_kind == HPCC ? 0 : FRAMING);
    }

  private:
    Kind m_kind;
};

} // namespace ns3::rdma

#endif // RDMA_WIRE_FORMAT_H
