// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_READABLE_TEXT_H
#define RDMA_READABLE_TEXT_H

#include <cstdint>
#include <string>

namespace ns3::rdma
{

// Rounded figures for people to read, the same in every locale.

/// @return such as "1.50", with at most 17 @p decimals
std::string ToReadableNumber(double value, int decimals);

/// @return such as "1,234,567"
std::string ToReadableCount(uint64_t count);

/// @return three digits and a unit, such as "20.9 us", or whole seconds from 100 s on
std::string ToReadableTime(double picoseconds);

} // namespace ns3::rdma

#endif // RDMA_READABLE_TEXT_H
