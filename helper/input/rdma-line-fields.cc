// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-line-fields.h"

#include "rdma-quantity.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <algorithm>
#include <array>

namespace ns3::rdma
{

namespace
{

bool
IsBlank(char c)
{
    return c == ' ' || c == '\t';
}

void
SkipBlanks(std::string_view& rest)
{
    while (!rest.empty() && IsBlank(rest.front()))
    {
        rest.remove_prefix(1);
    }
}

/// @return whether @p text starts with what a spreadsheet writes for a formula that failed
bool
StartsWithFailedCell(std::string_view text)
{
    constexpr std::array<std::string_view, 7>
        MARKS{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    return !text.empty() && text[0] == '#' &&
           std::any_of(MARKS.begin(), MARKS.end(), [&](std::string_view mark) {
               return text.substr(0, mark.size()) == mark;
           });
}

/// @param rest not empty
bool
StartsComment(std::string_view rest, bool startsLine)
{
    if (rest.substr(0, 2) != "//")
    {
        return (rest[0] == '#' && !StartsWithFailedCell(rest)) || rest[0] == '{' ||
               (startsLine && rest[0] == '%');
    }
    // Within a line, //server/share is a path.
    const size_t mark = rest.find_first_of("/ ", 2);
    return startsLine || mark == std::string::npos || rest[mark] == ' ';
}

/// @return whether something else separates the numbers, so that a comma in one belongs to it
bool
CommasAreInNumbers(std::string_view line)
{
    if (line.find(',') == std::string::npos)
    {
        return false;
    }
    char last = ','; // The last that was not blank.
    for (size_t i = 0; i < line.size(); ++i)
    {
        const bool afterBlank = i > 0 && IsBlank(line[i - 1]);
        if (afterBlank && StartsComment(line.substr(i), false))
        {
            break;
        }
        if ((line[i] == ';' && i + 1 < line.size()) ||
            (afterBlank && last != ',' && IsDecimalDigit(line[i])))
        {
            return true;
        }
        last = IsBlank(line[i]) ? last : line[i];
    }
    return false;
}

std::string_view
ConsumeField(std::string_view& rest, bool commasAreInNumbers)
{
    const size_t close = rest[0] == '"' ? rest.find('"', 1) : std::string::npos;
    if (close != std::string::npos)
    {
        const std::string_view field = rest.substr(1, close - 1);
        rest.remove_prefix(close + 1);
        return field;
    }
    const auto endsField = [&](size_t i) {
        const char c = rest[i];
        if (c == ',')
        {
            return !commasAreInNumbers || i == 0 || i + 1 == rest.size() ||
                   !IsDecimalDigit(rest[i - 1]) || !IsDecimalDigit(rest[i + 1]);
        }
        return IsBlank(c) || c == ';';
    };
    size_t length = 0;
    while (length < rest.size() && !endsField(length))
    {
        ++length;
    }
    const std::string_view field = rest.substr(0, length);
    rest.remove_prefix(length);
    return field;
}

/// @return whether @p field is the unit of @p previous, as in "100 Gbps" or "size (KB)"
bool
IsUnitOf(std::string_view field, std::string_view previous)
{
    if (field.empty() || IsDecimalDigit(field[0]) || previous.empty() ||
        field.data() != previous.data() + previous.size() + 1 || *(field.data() - 1) != ' ')
    {
        return false;
    }
    if (IsDecimalDigit(previous.back()))
    {
        return field == "%" || IsUnitName(field);
    }
    return field[0] == '(' || field[0] == '[';
}

} // namespace

void
SplitLineFields(std::string_view line, std::vector<std::string_view>& fields)
{
    fields.clear();
    const bool commasAreInNumbers = CommasAreInNumbers(line);
    for (SkipBlanks(line); !line.empty() && !StartsComment(line, fields.empty()); SkipBlanks(line))
    {
        const std::string_view field = ConsumeField(line, commasAreInNumbers);
        if (!fields.empty() && IsUnitOf(field, fields.back()))
        {
            fields.back() = {fields.back().data(), fields.back().size() + 1 + field.size()};
        }
        else
        {
            fields.push_back(field);
        }
        if (fields.size() > MAX_NODES)
        {
            throw InputError("a line has at most " + std::to_string(MAX_NODES) + " fields");
        }
        SkipBlanks(line);
        line.remove_prefix(!line.empty() && (line[0] == ',' || line[0] == ';') ? 1 : 0);
    }
    while (!fields.empty() && fields.back().empty())
    {
        fields.pop_back();
    }
}

void
SplitLineAt(std::string_view line, char delimiter, std::vector<std::string_view>& fields)
{
    fields.clear();
    for (size_t begin = 0; begin <= line.size();)
    {
        std::string_view cell = line.substr(begin, line.find(delimiter, begin) - begin);
        begin += cell.size() + 1;
        cell.remove_prefix(std::min(cell.find_first_not_of(" \""), cell.size()));
        fields.push_back(cell.substr(0, cell.find_last_not_of(" \"") + 1));
    }
}

bool
LooksLikeNumber(std::string_view field)
{
    size_t i = 0;
    while (i < field.size() && (field[i] == '+' || field[i] == '-' || field[i] == '.'))
    {
        ++i;
    }
    const size_t first = i;
    while (i < field.size() && IsDecimalDigit(field[i]))
    {
        ++i;
    }
    if (i == first)
    {
        return field == "NaN" || field == "nan" || field == "inf" || StartsWithFailedCell(field);
    }
    return i == field.size() || (field[i] != '-' && field[i] != '/' && field[i] != ':');
}

std::string
ReplaceDecimalComma(std::string_view field)
{
    std::string text(field);
    const size_t comma = text.find(',');
    if (comma == std::string::npos || comma != text.rfind(',') ||
        text.find('.') != std::string::npos)
    {
        return text;
    }
    const size_t end = std::min(text.find_first_not_of("0123456789", comma + 1), text.size());
    if (end - comma != 4 || comma > 3 || text[0] == '0')
    {
        text[comma] = '.';
    }
    return text;
}

} // namespace ns3::rdma
