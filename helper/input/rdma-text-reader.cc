// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-text-reader.h"

#include "rdma-user-text.h"

#include <algorithm>
#include <filesystem>

namespace ns3::rdma
{

TextReader::TextReader(const std::string& path)
    : m_lines(path)
{
}

bool
TextReader::NextLine()
{
    m_fields.clear();
    while (m_fields.empty())
    {
        const auto line = m_lines.Next();
        if (!line)
        {
            return false;
        }
        m_line = *line;
        WithPlace([this] { SplitLineFields(m_line, m_fields); });
    }
    return true;
}

bool
TextReader::IsRow() const
{
    // A row with a mistake in it must still count as one, so that it is refused and not skipped.
    ptrdiff_t lead = 0;
    for (const std::string_view field : m_fields)
    {
        lead += LooksLikeNumber(field) ? 1 : field.empty() ? 0 : -1;
    }
    return lead > 0 || (lead == 0 && LooksLikeNumber(m_fields[0]));
}

bool
TextReader::FindRow(std::initializer_list<std::string_view> keywords)
{
    while (NextLine())
    {
        if (IsRow() || (GetNFields() == 2 && LooksLikeNumber(m_fields[1]) &&
                        std::count(keywords.begin(), keywords.end(), FoldCase(m_fields[0])) > 0))
        {
            WithPlace([this] { m_heading.Finish(GetNFields()); });
            return true;
        }
        m_heading.Add(m_line, m_fields);
    }
    return false;
}

bool
TextReader::NextRow()
{
    if (!NextLine())
    {
        return false;
    }
    if (IsRow())
    {
        if (m_rowsLeft-- == 0)
        {
            Refuse(m_tooManyRows);
        }
        return true;
    }
    const std::string message = GetPlace() + ": expected numbers, not " + QuoteInput(m_line) +
                                "; start a comment between rows with #";
    if (FindRow())
    {
        throw InputError(message);
    }
    return false;
}

void
TextReader::LimitRows(uint64_t most, std::string_view noun)
{
    m_rowsLeft = most - 1;
    m_tooManyRows = "a file has at most " + std::to_string(most) + " " + std::string(noun);
    constexpr uint64_t SHORTEST_ROW = 4;
    std::error_code notAFile;
    if (std::filesystem::file_size(m_lines.GetPath(), notAFile) < most * SHORTEST_ROW || notAFile)
    {
        return;
    }
    // Looking only at how lines start is many times as fast as reading them.
    LineReader lines(m_lines.GetPath());
    uint64_t rows = 0;
    while (const auto line = lines.Next())
    {
        const size_t first = line->find_first_not_of(" \t\"");
        if (lines.GetLineNumber() >= GetLineNumber() && first != std::string::npos &&
            IsDecimalDigit((*line)[first]) && ++rows > most)
        {
            throw InputError(lines.GetPlace() + ": " + m_tooManyRows);
        }
    }
}

void
TextReader::NextCountedRow(uint64_t index, uint64_t count, std::string_view noun)
{
    if (!(index == 0 ? FindRow() : NextRow()))
    {
        RefuseShort(index, count, noun);
    }
}

void
TextReader::RefuseShort(uint64_t found, uint64_t count, std::string_view noun) const
{
    Refuse("the file declares " + std::to_string(count) + " " + std::string(noun) +
           " but holds only " + std::to_string(found));
}

const std::vector<std::string>&
TextReader::GetHeading() const
{
    return m_heading.GetTitles();
}

void
TextReader::FitFields(size_t count)
{
    for (const char delimiter : {'\t', ';', ','})
    {
        if (GetNFields() != count &&
            static_cast<size_t>(std::count(m_line.begin(), m_line.end(), delimiter)) + 1 == count)
        {
            SplitLineAt(m_line, delimiter, m_fields);
        }
    }
}

void
TextReader::ExpectFields(size_t min, size_t max, std::string_view layout) const
{
    if (GetNFields() < min || GetNFields() > max)
    {
        Refuse("expected '" + std::string(layout) + "', but " + QuoteInput(m_line) + " has " +
               std::to_string(GetNFields()) + (GetNFields() == 1 ? " field" : " fields"));
    }
}

std::string_view
TextReader::GetPresentField(size_t column, std::string_view what) const
{
    if (GetField(column).empty())
    {
        Refuse(std::string(what) + " is missing");
    }
    return m_fields[column];
}

std::string
TextReader::GetRest(size_t column, std::string_view what) const
{
    return {GetPresentField(column, what).data(), m_fields.back().data() + m_fields.back().size()};
}

uint64_t
TextReader::GetInteger(size_t column, std::string_view what, uint64_t min, uint64_t max) const
{
    return Get(column, what, [=](std::string_view text) { return ParseInteger(text, min, max); });
}

double
TextReader::GetNumber(size_t column, std::string_view what, double min, double max) const
{
    return Get(column, what, [=](std::string_view text) { return ParseNumber(text, min, max); });
}

uint64_t
TextReader::GetBytes(size_t column, std::string_view what, uint64_t bareUnit) const
{
    return Get(column, what, [=](std::string_view text) { return ParseBytes(text, bareUnit); });
}

BitsPerSecond
TextReader::GetRate(size_t column, std::string_view what) const
{
    return Get(column, what, ParseRate);
}

Picoseconds
TextReader::GetTime(size_t column,
                    std::string_view what,
                    Picoseconds bareUnit,
                    PastLatest pastLatest) const
{
    return Get(column, what, [=](std::string_view text) {
        return ParseTime(text, bareUnit, pastLatest);
    });
}

std::string
TextReader::GetPlace() const
{
    return m_lines.GetPlace();
}

void
TextReader::Refuse(const std::string& cause) const
{
    throw InputError(GetPlace() + ": " + cause);
}

} // namespace ns3::rdma
