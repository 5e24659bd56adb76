// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-drain-input.h"

#include "ns3/rdma-limits.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-text-reader.h"
#include "ns3/rdma-user-text.h"

#include <boost/algorithm/string.hpp>

namespace ns3::rdma
{

namespace
{

constexpr uint64_t MOST_TRACE_STEPS = 20000000;

/// Builds a schedule from steps that must come in order.
class Steps
{
  public:
    void Add(Picoseconds time, BitsPerSecond rate)
    {
        if (time <= m_last)
        {
            throw InputError("times are out of order: " + FormatTime(time) + " must come after " +
                             FormatTime(m_last));
        }
        if (rate > 0 && rate < 1000)
        {
            throw InputError("a rate of " + FormatRate(rate) +
                             " is too low: give it a unit, such as Gbps");
        }
        m_schedule.Set(m_last = time, rate);
    }

    DrainSchedule Take()
    {
        return std::move(m_schedule);
    }

  private:
    DrainSchedule m_schedule;
    Picoseconds m_last{-1};
};

/// @return the unit that a heading such as "time_us" or "rate (Gb/s)" ends in, or nothing
std::string
FindUnit(const std::string& heading)
{
    std::vector<std::string> words;
    boost::split(words,
                 boost::trim_right_copy_if(heading, boost::is_any_of(")] ")),
                 boost::is_any_of("_([ "));
    return IsUnitName(words.back()) ? words.back() : "";
}

/// What a header row says of the two columns.
struct Columns
{
    std::string timeUnit;
    std::string rateUnit;
    bool namesRate{false};
    size_t time{0}; ///< Its place.
};

Columns
ReadColumns(const TextReader& reader)
{
    Columns columns;
    bool namesTime = false;
    const std::vector<std::string>& heading = reader.GetHeading();
    if (heading.size() == 2 && LooksLikeNumber(heading[1]) && boost::ifind_first(heading[1], "b"))
    {
        reader.Refuse("the line before starts with " + QuoteInput(heading[0]) +
                      ", which is not a time; if it is a title, start it with #");
    }
    // A heading with spaces may come as several words.
    for (const std::string& word : heading)
    {
        const std::string unit = FindUnit(word);
        const bool isRateUnit = boost::ifind_first(unit, "b");
        if (isRateUnit || boost::ifind_first(word, "rate") || boost::ifind_first(word, "drain") ||
            boost::ifind_first(word, "byte") || boost::ifind_first(word, "bit"))
        {
            columns.namesRate = true;
            columns.rateUnit = isRateUnit ? unit : columns.rateUnit;
        }
        else if (!unit.empty() || boost::istarts_with(word, "time"))
        {
            columns.time = std::exchange(namesTime, true) ? columns.time : columns.namesRate;
            if (!unit.empty() && !std::exchange(columns.timeUnit, unit).empty())
            {
                reader.Refuse(
                    "the header row has two units of time: write it as time_us,rate_gbps");
            }
        }
    }
    return columns;
}

std::string
WithUnit(std::string_view field, const std::string& unit)
{
    return std::string(field) + (IsDecimalDigit(field.back()) ? unit : "");
}

BitsPerSecond
ParseTraceRate(std::string_view field, const Columns& columns)
{
    const BitsPerSecond rate = ParseRate(WithUnit(field, columns.rateUnit));
    if (rate > 0 && IsDecimalDigit(field.back()) && columns.rateUnit.empty() &&
        (columns.namesRate || rate < MIN_LINK_RATE))
    {
        throw InputError(
            QuoteInput(field) +
            " could be in any unit: give it a unit, or name its column like rate_gbps");
    }
    return rate;
}

} // namespace

DrainSchedule
ParseDrainSchedule(const std::string& text)
{
    std::vector<std::string> parts;
    boost::split(parts,
                 boost::replace_all_copy(boost::replace_all_copy(text, "b/s", "bps"), "B/s", "Bps"),
                 boost::is_any_of("/"));
    Steps steps;
    for (const std::string& part : parts)
    {
        const size_t at = part.find('@');
        if (at == std::string::npos && &part != &parts.front())
        {
            throw InputError(QuoteInput(part) + " needs a time, as in 25Gbps@200us");
        }
        steps.Add(at == std::string::npos ? 0 : ParseTime(part.substr(at + 1)),
                  ParseRate(part.substr(0, at)));
    }
    return steps.Take();
}

DrainSchedule
ReadDrainTrace(const std::string& path)
{
    TextReader reader(path);
    if (!reader.FindRow())
    {
        reader.Refuse("there is no drain trace here: expected rows of 'time rate'");
    }
    const Columns columns = ReadColumns(reader);
    reader.LimitRows(MOST_TRACE_STEPS, "steps");
    Steps steps;
    do
    {
        reader.FitFields(2);
        reader.ExpectFields(2, 2, "time rate");
        const Picoseconds time = reader.Get(columns.time, "time", [&](std::string_view field) {
            return ParseTime(WithUnit(field, columns.timeUnit));
        });
        const BitsPerSecond rate =
            reader.Get(1 - columns.time, "rate", [&](std::string_view field) {
                return ParseTraceRate(field, columns);
            });
        reader.WithPlace([&] { steps.Add(time, rate); });
    } while (reader.NextRow());
    return steps.Take();
}

} // namespace ns3::rdma
