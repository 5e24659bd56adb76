// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-readable-text.h"

#include "ns3/rdma-units.h"

#include <array>
#include <charconv>

namespace ns3::rdma
{

std::string
ToReadableNumber(double value, int decimals)
{
    std::array<char, 330> text;
    return {text.data(),
            std::to_chars(text.data(),
                          text.data() + text.size(),
                          value,
                          std::chars_format::fixed,
                          decimals)
                .ptr};
}

std::string
ToReadableCount(uint64_t count)
{
    std::string text = std::to_string(count);
    for (int at = static_cast<int>(text.size()) - 3; at > 0; at -= 3)
    {
        text.insert(text.begin() + at, ',');
    }
    return text;
}

std::string
ToReadableTime(double picoseconds)
{
    constexpr std::array UNITS{" ns", " us", " ms", " s"};
    double value = picoseconds / NANOSECOND;
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < UNITS.size(); ++unit)
    {
        value /= 1000;
    }
    return ToReadableNumber(value, value == 0 ? 0 : (value < 9.995) + (value < 99.95)) +
           UNITS[unit];
}

} // namespace ns3::rdma
