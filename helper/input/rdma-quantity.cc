// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-quantity.h"

#include "rdma-user-text.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <locale>
#include <optional>
#include <sstream>

namespace ns3::rdma
{

namespace
{

__extension__ using Wide = unsigned __int128;

constexpr uint64_t LARGEST = std::numeric_limits<uint64_t>::max();

/// A number as written: digits times ten to the exponent, and what followed it.
struct Decimal
{
    Wide digits{0};
    int64_t exponent{0};
    bool truncated{false}; ///< It had more significant digits than are kept.
    std::string_view unit;
};

/// A Decimal times its unit, rounded to the nearest whole number.
struct Scaled
{
    Wide value; ///< Anything above LARGEST stands for "too large".
    bool exact;
};

struct Unit
{
    std::string_view name;
    uint64_t size;
};

[[noreturn]] void
Refuse(std::string_view text, const std::string& cause)
{
    throw InputError(QuoteInput(text) + " " + cause);
}

bool
Consume(std::string_view& text, char c)
{
    const bool found = !text.empty() && text.front() == c;
    text.remove_prefix(found ? 1 : 0);
    return found;
}

/// @return whether there was a digit
bool
ConsumeDigits(std::string_view& text, bool fraction, Decimal& number)
{
    const size_t length = text.size();
    for (; !text.empty() && IsDecimalDigit(text.front()); text.remove_prefix(1))
    {
        if (number.digits <= LARGEST)
        {
            number.digits = number.digits * 10 + (text.front() - '0');
            number.exponent -= fraction ? 1 : 0;
        }
        else
        {
            number.truncated |= text.front() != '0';
            number.exponent += fraction ? 0 : 1;
        }
    }
    return text.size() < length;
}

int
ConsumeExponent(std::string_view& text)
{
    std::string_view rest = text;
    if (!Consume(rest, 'e') && !Consume(rest, 'E'))
    {
        return 0;
    }
    const bool negative = !Consume(rest, '+') && Consume(rest, '-');
    uint16_t exponent = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), exponent);
    if (error != std::errc())
    {
        return 0;
    }
    text.remove_prefix(end - text.data());
    return negative ? -exponent : exponent;
}

Decimal
ParseDecimal(std::string_view text, const char* expected)
{
    std::string_view rest = text;
    const bool negative = !Consume(rest, '+') && Consume(rest, '-');
    Decimal number;
    const bool whole = ConsumeDigits(rest, false, number);
    const bool fraction = Consume(rest, '.') && ConsumeDigits(rest, true, number);
    if (!whole && !fraction)
    {
        Refuse(text, std::string("is not ") + expected);
    }
    if (negative && number.digits != 0)
    {
        Refuse(text, "is negative");
    }
    if (Consume(rest, ',') || Consume(rest, '.'))
    {
        Refuse(text, "is ambiguous: write a decimal point, and no separator between thousands");
    }
    number.exponent += ConsumeExponent(rest);
    Consume(rest, ' ');
    number.unit = rest;
    return number;
}

/// @param unit below 2^60, so that the product fits
Scaled
Scale(const Decimal& number, uint64_t unit)
{
    Scaled result{number.digits * unit, !number.truncated};
    for (int64_t i = 0; i < number.exponent && result.value != 0 && result.value <= LARGEST; ++i)
    {
        result.value *= 10;
    }
    if (number.exponent < 0)
    {
        // 10^38 is the largest power that fits, and a greater one also rounds the result to zero.
        Wide divisor = 1;
        for (int64_t i = std::max<int64_t>(number.exponent, -38); i < 0; ++i)
        {
            divisor *= 10;
        }
        result.exact &= result.value % divisor == 0;
        result.value = number.exponent < -38 ? 0 : (result.value + divisor / 2) / divisor;
    }
    return result;
}

uint64_t
Narrow(std::string_view text, const Scaled& scaled)
{
    if (scaled.value > LARGEST)
    {
        Refuse(text, "is too large");
    }
    return scaled.value;
}

std::optional<uint64_t>
FindUnit(std::string_view name, std::initializer_list<Unit> units)
{
    const std::string folded = FoldCase(name);
    for (const Unit& unit : units)
    {
        if (folded == unit.name)
        {
            return unit.size;
        }
    }
    return std::nullopt;
}

std::optional<uint64_t>
FindTimeUnit(std::string_view name)
{
    return FindUnit(name,
                    {{"ps", 1},
                     {"ns", NANOSECOND},
                     {"nsec", NANOSECOND},
                     {"us", MICROSECOND},
                     {"usec", MICROSECOND},
                     {"\u00b5s", MICROSECOND},
                     {"\u03bcs", MICROSECOND},
                     {"ms", MILLISECOND},
                     {"msec", MILLISECOND},
                     {"s", SECOND},
                     {"sec", SECOND},
                     {"min", 60 * SECOND},
                     {"h", 3600 * SECOND}});
}

bool
IsBytes(std::string_view unit)
{
    return unit.empty() || FindUnit(unit, {{"b", 1}, {"byte", 1}, {"bytes", 1}});
}

/// @return whether @p unit is bps or b/s in some letter case, which decides its meaning
bool
IsShortRate(std::string_view unit)
{
    return FindUnit(unit, {{"bps", 1}, {"b/s", 1}}).has_value();
}

bool
IsSpeltBits(std::string_view unit)
{
    return FindUnit(unit, {{"bit/s", 1}, {"bits/s", 1}, {"bit", 1}}).has_value();
}

/// Take k, M, G, T, Ki, Mi, Gi or Ti off the front of @p unit. Nobody means millibits by m.
uint64_t
ConsumePrefix(std::string_view& unit)
{
    const size_t place =
        unit.empty() ? std::string::npos : std::string_view("kKmMgGtT").find(unit.front());
    if (place == std::string::npos)
    {
        return 1;
    }
    unit.remove_prefix(1);
    const bool binary = Consume(unit, 'i') || Consume(unit, 'I');
    return std::llround(std::pow(binary ? 1024 : 1000, place / 2 + 1));
}

/// @param units ascending
std::string
FormatInUnits(double value, std::initializer_list<Unit> units)
{
    Unit best = *units.begin();
    for (const Unit& unit : units)
    {
        best = std::abs(value) >= unit.size ? unit : best;
    }
    return FormatNumber(value / best.size).append(best.name);
}

} // namespace

Picoseconds
ParseTime(std::string_view text, Picoseconds bareUnit, PastLatest pastLatest)
{
    const Decimal number = ParseDecimal(text, "a time, such as 1.5us");
    if (number.unit.empty() && bareUnit == 0 && number.digits != 0)
    {
        Refuse(text, "needs a unit: ps, ns, us, ms or s");
    }
    const auto unit =
        number.unit.empty() ? std::optional<uint64_t>(bareUnit) : FindTimeUnit(number.unit);
    if (!unit)
    {
        Refuse(text, "has no known unit of time: use ps, ns, us, ms or s");
    }
    const Wide time = Scale(number, *unit).value;
    if (time > LATEST && pastLatest == PastLatest::REFUSE)
    {
        Refuse(text, "is past the latest time, " + std::to_string(LATEST / SECOND) + "s");
    }
    return time > LATEST ? NEVER : static_cast<Picoseconds>(time);
}

BitsPerSecond
ParseRate(std::string_view text)
{
    const Decimal number = ParseDecimal(text, "a rate, such as 100Gbps");
    std::string_view unit = number.unit;
    const uint64_t prefix = ConsumePrefix(unit);
    const bool bytes = unit == "Bps" || unit == "B/s";
    const bool bits = unit.empty() || (IsShortRate(unit) && unit[0] == 'b') || IsSpeltBits(unit);
    if (!bytes && !bits)
    {
        Refuse(text,
               IsShortRate(unit)
                   ? "could mean bits or bytes: write bps for bits a second, or B/s for bytes"
                   : "has no known unit of rate: use bps, kbps, Mbps, Gbps or Tbps");
    }
    return Narrow(text, Scale(number, bytes ? 8 * prefix : prefix));
}

uint64_t
ParseBytes(std::string_view text, uint64_t bareUnit)
{
    const Decimal number = ParseDecimal(text, "a size, such as 1500 or 2MB");
    std::string_view unit = number.unit;
    const uint64_t size = unit.empty() ? bareUnit : ConsumePrefix(unit);
    // Text all in lower case says nothing by its b, but Mb does.
    if (unit == "b" && std::isupper(number.unit.front(), std::locale::classic()))
    {
        Refuse(text, "could mean bits or bytes: sizes are in bytes, written with a capital B");
    }
    if (!IsBytes(unit))
    {
        Refuse(text, "has no known unit of size: use B, KB, MB, GB, KiB, MiB or GiB");
    }
    if (size == 1 && text.size() <= 7 && number.exponent == -3 && number.digits >= 1000)
    {
        Refuse(text, "is ambiguous: write a whole number, with no separator between thousands");
    }
    const Scaled bytes = Scale(number, size);
    if (!bytes.exact && size == 1 && bytes.value <= LARGEST)
    {
        Refuse(text, "is not a whole number of bytes");
    }
    return Narrow(text, bytes);
}

uint64_t
ParseInteger(std::string_view text, uint64_t min, uint64_t max)
{
    const Decimal number = ParseDecimal(text, "a whole number");
    const Scaled scaled = Scale(number, 1);
    if (!number.unit.empty() || (!scaled.exact && scaled.value <= LARGEST))
    {
        Refuse(text, "is not a whole number");
    }
    if (scaled.value < min || scaled.value > max)
    {
        Refuse(text, "must be from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return scaled.value;
}

double
ParseNumber(std::string_view text, double min, double max)
{
    // std::from_chars takes no double in the oldest libraries that ns-3 supports.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double number = 0;
    if (!(stream >> number) || !stream.eof())
    {
        Refuse(text, "is not a number, such as 0.5");
    }
    if (number < min || number > max)
    {
        Refuse(text,
               max == std::numeric_limits<double>::max()
                   ? "must be at least " + FormatNumber(min)
                   : "must be from " + FormatNumber(min) + " to " + FormatNumber(max));
    }
    return number;
}

bool
IsUnitName(std::string_view word)
{
    std::string_view unit = word;
    ConsumePrefix(unit);
    return !word.empty() &&
           (FindTimeUnit(word) || IsBytes(unit) || IsShortRate(unit) || IsSpeltBits(unit));
}

std::string
FormatNumber(double number)
{
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << number;
    return stream.str();
}

std::string
FormatTime(Picoseconds time)
{
    if (time == NEVER || time == 0)
    {
        return time == 0 ? "0s" : "never";
    }
    return FormatInUnits(
        time,
        {{"ps", 1}, {"ns", NANOSECOND}, {"us", MICROSECOND}, {"ms", MILLISECOND}, {"s", SECOND}});
}

std::string
FormatRate(BitsPerSecond rate)
{
    return FormatInUnits(
        rate,
        {{"bps", 1}, {"kbps", 1000}, {"Mbps", 1000000}, {"Gbps", GBPS}, {"Tbps", 1000 * GBPS}});
}

std::string
FormatBytes(uint64_t bytes)
{
    return FormatInUnits(
        bytes,
        {{"B", 1}, {"KB", 1000}, {"MB", 1000000}, {"GB", 1000000000}, {"TB", 1000000000000}});
}

} // namespace ns3::rdma
