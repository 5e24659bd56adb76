// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-transfer-columns.h"

#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ns3::rdma
{

namespace
{

using Place = size_t TransferColumns::*;

/// @return the member that @p title names, or null
Place
FindPlace(const std::string& title)
{
    static const std::map<std::string, Place> places{{"id", &TransferColumns::id},
                                                     {"src", &TransferColumns::source},
                                                     {"source", &TransferColumns::source},
                                                     {"from", &TransferColumns::source},
                                                     {"dst", &TransferColumns::destination},
                                                     {"destination", &TransferColumns::destination},
                                                     {"to", &TransferColumns::destination},
                                                     {"bytes", &TransferColumns::size},
                                                     {"size", &TransferColumns::size},
                                                     {"delay", &TransferColumns::delay},
                                                     {"after", &TransferColumns::after},
                                                     {"deps", &TransferColumns::after}};
    const auto found = places.find(ColumnName(title).name);
    return found == places.end() ? nullptr : found->second;
}

} // namespace

TransferColumns::TransferColumns(const TextReader& reader)
{
    const std::vector<std::string>& heading = reader.GetHeading();
    if (std::count_if(heading.begin(), heading.end(), FindPlace) < 3)
    {
        return; // A title, which may have such a word in it.
    }
    named = heading.size();
    id = source = destination = size = delay = after = ABSENT;
    for (size_t column = 0; column < named; ++column)
    {
        const Place place = FindPlace(heading[column]);
        if (place && std::exchange(this->*place, column) != ABSENT)
        {
            reader.Refuse("the header row names the column " + QuoteInput(heading[column]) +
                          " twice");
        }
    }
    if (std::max({id, source, destination, size}) == ABSENT)
    {
        reader.Refuse("the header row must name id, src, dst and bytes");
    }
    const auto unknown = std::find_if_not(heading.begin(), heading.end(), FindPlace);
    if (unknown != heading.end() && std::max(delay, after) == ABSENT)
    {
        reader.Refuse("the column " + QuoteInput(*unknown) +
                      " is not known; others are ignored only beside both delay and after" +
                      SuggestName(ColumnName(*unknown).name, {"delay", "after"}));
    }
    afterEnd = after + 1 == named ? SIZE_MAX : after + 1;
    reader.WithPlace(
        [&] {
            const std::string one = "1";
            sizeUnit = ParseBytes(one + ColumnName(heading[size]).unit);
            const std::string unit = delay == ABSENT ? "" : ColumnName(heading[delay]).unit;
            delayUnit = unit.empty() ? 0 : ParseTime(one + unit);
        },
        "the header row's unit:");
}

void
TransferColumns::Fit(TextReader& reader) const
{
    const size_t least = std::max({id, source, destination, size}) + 1;
    if (named > 0)
    {
        reader.FitFields(named);
    }
    if (named > 0 && reader.GetNFields() < least)
    {
        reader.FitFields(named + 1); // With a separator at the end.
    }
    const bool spills = afterEnd == SIZE_MAX ||
                        (reader.GetNFields() == named + 1 && reader.GetField(named).empty());
    reader.ExpectFields(least,
                        spills ? SIZE_MAX : named,
                        named > 0 ? "the columns of the header row" : LAYOUT);
}

} // namespace ns3::rdma
