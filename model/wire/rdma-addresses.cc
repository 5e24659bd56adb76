// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-addresses.h"

#include "ns3/rdma-limits.h"

#include <array>

namespace ns3::rdma
{

namespace
{

// From the top: 4 bits of the port, 4 of flags, the port's other 20 bits, and the node.
constexpr int NODE_BITS = 20;
constexpr uint32_t NODE_MASK = (1 << NODE_BITS) - 1;
constexpr uint64_t LOCAL_UNICAST = 0x2;

static_assert(MAX_NODES <= NODE_MASK && MAX_LINKS < 1 << 24, "addresses must be unique");

} // namespace

Mac48Address
GetMacAddress(NodeId node, PortId port)
{
    uint64_t bits = uint64_t{port} >> 20 << 44 | LOCAL_UNICAST << 40 |
                    uint64_t{port & 0xfffff} << NODE_BITS | node;
    std::array<uint8_t, 6> bytes;
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, bits >>= 8)
    {
        *byte = bits;
    }
    Mac48Address address;
    address.CopyFrom(bytes.data());
    return address;
}

std::optional<NodeId>
GetMacAddressNode(Mac48Address address)
{
    std::array<uint8_t, 6> bytes;
    address.CopyTo(bytes.data());
    if ((bytes[0] & 0xf) != LOCAL_UNICAST)
    {
        return std::nullopt;
    }
    return (bytes[3] << 16 | bytes[4] << 8 | bytes[5]) & NODE_MASK;
}

Ipv4Address
GetRoceAddress(NodeId node)
{
    return Ipv4Address(0x0a000001 + node);
}

} // namespace ns3::rdma
