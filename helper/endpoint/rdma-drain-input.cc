// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-drain-input.h"

#include "ns3/rdma-quantity.h"
#include "ns3/rdma-text-reader.h"

#include <boost/algorithm/string.hpp>

namespace ns3::rdma
{

namespace
{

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

std::string
WithUnit(std::string_view field, const std::string& unit)
{
    return std::string(field) + (IsDecimalDigit(field.back()) ? unit : "");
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
        if (at == part.npos && &part != &parts.front())
        {
            throw InputError(QuoteInput(part) + " needs a time, as in 25Gbps@200us");
        }
        steps.Add(at == part.npos ? 0 : ParseTime(part.substr(at + 1)),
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
    // A heading with spaces comes as more fields than the columns.
    std::array<std::string, 2> units;

    for (const std::string& heading : reader.GetHeading())
    {
        const std::string unit = FindUnit(heading);
        const bool isRate = boost::ifind_first(unit, "b") || boost::iends_with(unit, "g");
        if (!unit.empty())
        {
            units[isRate] = unit;
        }
    }
    const std::vector<std::string>& headings = reader.GetHeading();
    const size_t timeColumn = headings.size() == 2 && boost::istarts_with(headings[1], "time");
    Steps steps;
    do
    {
        reader.FitFields(2);
        reader.ExpectFields(2, 2, "time rate");
        const Picoseconds time = reader.Get(timeColumn, "time", [&](std::string_view field) {
            return ParseTime(WithUnit(field, units[0]));
        });
        const BitsPerSecond rate = reader.Get(1 - timeColumn, "rate", [&](std::string_view field) {
            return ParseRate(WithUnit(field, units[1]));
        });
        reader.WithPlace([&] { steps.Add(time, rate); });
    } while (reader.NextRow());
    return steps.Take();
}

} // namespace ns3::rdma
