// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-heading.h"

#include "rdma-quantity.h"
#include "rdma-user-text.h"

#include "ns3/rdma-error.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

/// @return whether @p word is a unit, perhaps in brackets, that is not also the name of a column
bool
IsOnlyUnit(std::string_view word)
{
    word.remove_prefix(std::min(word.find_first_not_of("(["), word.size()));
    word = word.substr(0, word.find_last_not_of(")]") + 1);
    return word.size() < std::string_view("bytes").size() && FoldCase(word) != "byte" &&
           IsUnitName(word);
}

/// @return @p words, with each unit joined to the word before it, as in "size KB"
std::vector<std::string>
JoinUnits(const std::vector<std::string>& words)
{
    std::vector<std::string> titles;
    for (const std::string& word : words)
    {
        if (!titles.empty() && IsOnlyUnit(word))
        {
            titles.back() += " " + word;
        }
        else
        {
            titles.push_back(word);
        }
    }
    return titles;
}

} // namespace

ColumnName::ColumnName(std::string_view field)
{
    field = field.substr(0, field.find_last_not_of(")]") + 1);
    const size_t mark = field.find_last_of("_([ ");
    if (mark != std::string::npos)
    {
        const std::string_view suffix = field.substr(mark + 1);
        if (FoldCase(suffix) == "seconds" || IsUnitName(suffix))
        {
            unit = IsUnitName(suffix) ? suffix : "s";
            field = field.substr(0, field.find_last_not_of("_([ ", mark) + 1);
        }
    }
    name = FoldCase(field);
    std::replace(name.begin(), name.end(), ' ', '_');
}

void
TableHeading::Add(std::string_view line, const std::vector<std::string_view>& fields)
{
    constexpr size_t WIDEST = 1000;
    if (line.find_first_not_of("-=_+|,;\" \t") == std::string::npos)
    {
        return;
    }
    m_cellsAbove = m_cells.size();
    m_wordsAbove = m_titles.size();
    m_titles.assign(fields.begin(), fields.begin() + std::min(fields.size(), WIDEST));
    m_cells = {m_titles[0]};
    for (size_t i = 1; i < m_titles.size(); ++i)
    {
        const char* end = fields[i - 1].data() + fields[i - 1].size();
        if (std::all_of(end, fields[i].data(), [](char c) { return c == ' '; }))
        {
            m_cells.back() += " " + m_titles[i];
        }
        else
        {
            m_cells.push_back(m_titles[i]);
        }
    }
}

void
TableHeading::Finish(size_t columns)
{
    const auto isName = [](const std::string& word) {
        return !word.empty() && word != "-" && word != "%" && !IsOnlyUnit(word) &&
               !IsUnitName(word);
    };
    if ((m_cellsAbove == columns || m_wordsAbove == columns) && columns > 1 &&
        std::none_of(m_titles.begin(), m_titles.end(), isName) &&
        std::any_of(m_titles.begin(), m_titles.end(), IsOnlyUnit))
    {
        throw InputError("the units above have a row of their own; put each in its column's name, "
                         "as in start_us, or start a title above them with #");
    }
    if (m_cells.size() >= columns)
    {
        m_titles = m_cells;
    }
    else if (auto joined = JoinUnits(m_titles); joined.size() >= columns)
    {
        m_titles = std::move(joined);
    }
}

} // namespace ns3::rdma
