// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-json-text.h"

#include "rdma-quantity.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <utility>

namespace ns3::rdma
{

JsonText::JsonText(const std::string& path)
    : m_lines(path, LineReader::LongLines::SPLIT)
{
}

size_t
JsonText::Scan(std::string_view line)
{
    constexpr int64_t DEEPEST = 1000;
    // Outside the document these are passed on, so that a stray half of one is not taken for prose.
    constexpr std::string_view NOT_PROSE = "{}[], \t";
    for (size_t i = 0; i < line.size(); ++i, ++m_sinceQuote)
    {
        const char c = line[i];
        if (std::exchange(m_escaped, false))
        {
            continue;
        }
        if (m_inString)
        {
            m_escaped = c == '\\';
        }
        else if (c == '#' || (c == '/' && line.substr(i, 2) == "//") ||
                 (m_depth == 0 && NOT_PROSE.find(c) == std::string::npos))
        {
            m_inComment = true;
            return i;
        }
        else if ((c == '[' || c == '{') && ++m_depth > DEEPEST)
        {
            throw InputError(m_lines.GetPlace() + ": lists and objects are nested at most " +
                             std::to_string(DEEPEST) + " deep");
        }
        else if (c == ']' || c == '}')
        {
            --m_depth;
        }
        if (c == '"')
        {
            m_inString = !m_inString;
            m_sinceQuote = 0;
        }
    }
    return line.size();
}

JsonText::int_type
JsonText::underflow()
{
    for (m_text.clear(); m_text.empty();)
    {
        const auto line = m_lines.Next();
        if (!line)
        {
            return traits_type::eof();
        }
        m_text = line->substr(0, m_inComment ? 0 : Scan(*line));
        if (!m_lines.IsSplit())
        {
            m_text += '\n';
            ++m_sinceQuote;
            m_inComment = false;
        }
    }
    if (m_sinceQuote > MAX_LINE_BYTES)
    {
        throw InputError(m_lines.GetPlace() + ": a string, or the text between two, has at most " +
                         FormatBytes(MAX_LINE_BYTES));
    }
    setg(m_text.data(), m_text.data(), m_text.data() + m_text.size());
    return traits_type::to_int_type(m_text[0]);
}

} // namespace ns3::rdma
