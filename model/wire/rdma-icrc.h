// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ICRC_H
#define RDMA_ICRC_H

#include <cstdint>
#include <vector>

namespace ns3::rdma
{

constexpr uint32_t ICRC_BYTES = 4;

/**
 * Compute the invariant CRC of a RoCEv2 packet, which leaves out the fields that switches change.
 * @param bytes from the start of an IPv4 header with no options to the end of the padding
 * @return the CRC. It goes on the wire with its least significant byte first.
 * @throw std::out_of_range if the bytes are too few for the headers
 */
uint32_t ComputeIcrc(std::vector<uint8_t> bytes);

} // namespace ns3::rdma

#endif // RDMA_ICRC_H
