// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_QUANTITY_H
#define RDMA_QUANTITY_H

#include "ns3/rdma-units.h"

#include <string>
#include <string_view>

namespace ns3::rdma
{

// Numbers as users write them: 5, 5.0, .5 or 5e6, then perhaps a unit. The locale plays no part.
// Each parser throws an InputError that quotes the text. The caller adds the place.

/// What ParseTime does with a time past LATEST.
enum class PastLatest
{
    REFUSE,
    MEANS_NEVER,
};

/**
 * Read a time in ps, ns, us, ms, s, min or h, in any letter case. The arithmetic is decimal, so
 * the result is exact to the nearest picosecond.
 * @param bareUnit the unit of a number that has none, or 0 to refuse any such number but zero
 */
Picoseconds ParseTime(std::string_view text,
                      Picoseconds bareUnit = 0,
                      PastLatest pastLatest = PastLatest::REFUSE);

/**
 * Read a rate such as 100Gbps, 50Mb/s or 100G. A bare number is in bits a second. As in ns-3,
 * GBps and GB/s count bytes. GBPS could be either, and is refused.
 */
BitsPerSecond ParseRate(std::string_view text);

/**
 * Read a size such as 1500, 1e6, 1MB (10^6) or 1MiB (2^20). Bits (1Mb) are refused.
 * @param bareUnit the bytes in a number that has no unit
 */
uint64_t ParseBytes(std::string_view text, uint64_t bareUnit = 1);

/// Read a whole number from @p min to @p max. It may be written as 16.0 or 1e3.
uint64_t ParseInteger(std::string_view text,
                      uint64_t min = 0,
                      uint64_t max = std::numeric_limits<uint64_t>::max());

/// Read a finite number from @p min to @p max.
double ParseNumber(std::string_view text,
                   double min = std::numeric_limits<double>::lowest(),
                   double max = std::numeric_limits<double>::max());

/// @return whether @p word is a unit of time, rate or size, in some letter case
bool IsUnitName(std::string_view word);

constexpr bool
IsDecimalDigit(char c)
{
    return c >= '0' && c <= '9';
}

// For messages: at most six significant digits, in the largest unit that leaves 1 or more.

std::string FormatNumber(double number);
std::string FormatTime(Picoseconds time);
std::string FormatRate(BitsPerSecond rate);
std::string FormatBytes(uint64_t bytes);

} // namespace ns3::rdma

#endif // RDMA_QUANTITY_H
