// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSPORT_SETTINGS_H
#define RDMA_TRANSPORT_SETTINGS_H

#include "ns3/rdma-congestion-ops.h"
#include "ns3/rdma-wire-format.h"

namespace ns3::rdma
{

/// How a connection recovers from loss.
enum Recovery
{
    RECOVERY_AUTO, ///< Selective repeat if the fabric reorders, and go-back-N if not.
    RECOVERY_GO_BACK_N,
    RECOVERY_SELECTIVE,
};

/// What a connection keeps of its NIC's attributes and algorithm. See Nic for their meanings.
struct TransportSettings
{
    uint32_t mtu;
    uint32_t ackInterval;
    bool selective;
    bool telemetry;
    bool cnpOnAck; ///< False for an algorithm that needs no CNPs.
    bool acksIgnorePause;
    uint8_t retryCount;
    uint8_t rnrRetryCount;
    uint8_t rnrTimer;
    Picoseconds timeout; ///< 0 if adaptive.
    Picoseconds minTimeout;
    Picoseconds reorderAllowance; ///< Negative if adaptive.
};

/// @return the packets of a message of @p bytes
constexpr uint64_t
CountPackets(uint64_t bytes, uint32_t mtu)
{
    return bytes ? (bytes - 1) / mtu + 1 : 1;
}

/// @return the packet number nearest to @p reference whose low 24 bits are @p psn
constexpr uint64_t
ExpandPsn(uint32_t psn, uint64_t reference)
{
    return reference + (static_cast<int32_t>((psn - static_cast<uint32_t>(reference)) << 8) >> 8);
}

} // namespace ns3::rdma

#endif // RDMA_TRANSPORT_SETTINGS_H
