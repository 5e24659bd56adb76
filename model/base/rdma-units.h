// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_UNITS_H
#define RDMA_UNITS_H

#include <cstddef>
#include <cstdint>
#include <limits>

namespace ns3::rdma
{

/// A time or a duration. The model counts in these whatever ns-3's Time resolution is.
using Picoseconds = int64_t;

using BitsPerSecond = uint64_t; ///< A link's rate.
using NodeId = uint32_t;        ///< A node's place in its Topology.
using PortId = uint32_t;        ///< A port's place on its node, from 0, in the order of the links.

constexpr Picoseconds NANOSECOND = 1000;
constexpr Picoseconds MICROSECOND = 1000 * NANOSECOND;
constexpr Picoseconds MILLISECOND = 1000 * MICROSECOND;
constexpr Picoseconds SECOND = 1000 * MILLISECOND;
constexpr Picoseconds NEVER = std::numeric_limits<Picoseconds>::max();
/// The latest time that an input may name (11 days), which leaves room to add to it.
constexpr Picoseconds LATEST = 1000000 * SECOND;

constexpr BitsPerSecond GBPS = 1000000000;

constexpr uint8_t PRIORITIES = 8;       ///< Traffic classes of 802.1Q.
constexpr uint8_t DEFAULT_PRIORITY = 3; ///< The class that RoCE deployments use by custom.

/// @return the time that one byte takes at @p rate, in picoseconds
constexpr double
ByteTime(double rate)
{
    return 8e12 / rate;
}

/// @return the time that @p bytes take at a ByteTime, rounded up to a picosecond
constexpr Picoseconds
SerializationTime(uint32_t bytes, double byteTime)
{
    // Just under 1, so that a product that is whole but for rounding error stays whole.
    return static_cast<Picoseconds>(bytes * byteTime + 0.999999);
}

} // namespace ns3::rdma

#endif // RDMA_UNITS_H
