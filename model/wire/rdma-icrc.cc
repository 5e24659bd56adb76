// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-icrc.h"

#include <boost/crc.hpp>

namespace ns3::rdma
{

uint32_t
ComputeIcrc(std::vector<uint8_t> bytes)
{
    constexpr int TOS = 1;
    constexpr int TTL = 8;
    constexpr int IP_CHECKSUM = 10;
    constexpr int UDP_CHECKSUM = 20 + 6;
    constexpr int BTH_CONGESTION = 20 + 8 + 4;
    for (const int variant :
         {TOS, TTL, IP_CHECKSUM, IP_CHECKSUM + 1, UDP_CHECKSUM, UDP_CHECKSUM + 1, BTH_CONGESTION})
    {
        bytes.at(variant) = 0xff;
    }
    // Ones stand for InfiniBand's local route header, which RoCE does not have.
    const uint64_t routeHeader = ~uint64_t{0};
    boost::crc_32_type crc;
    crc.process_bytes(&routeHeader, sizeof(routeHeader));
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

} // namespace ns3::rdma
