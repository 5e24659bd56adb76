// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-line-reader.h"

#include "rdma-quantity.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace ns3::rdma
{

LineReader::LineReader(const std::string& path, LongLines longLines)
    : m_path(path),
      m_longLines(longLines),
      m_file(path, std::ios::binary)
{
    if (!m_file)
    {
        throw InputError(path + ": cannot be opened: " + std::strerror(errno));
    }
}

bool
LineReader::Fill()
{
    constexpr size_t CHUNK = 65536;
    m_buffer.erase(0, m_begin);
    m_begin = 0;
    const size_t kept = m_buffer.size();
    m_buffer.resize(kept + CHUNK);
    m_file.read(&m_buffer[kept], CHUNK);
    if (m_file.bad())
    {
        throw InputError(m_path + ": cannot be read: " + std::strerror(errno));
    }
    m_buffer.resize(kept + m_file.gcount());
    return m_buffer.size() > kept;
}

std::optional<std::string_view>
LineReader::Next()
{
    const auto hasByte = [this](size_t offset) {
        return m_begin + offset < m_buffer.size() || Fill();
    };
    if (m_afterReturn && hasByte(0) && m_buffer[m_begin] == '\n')
    {
        ++m_begin;
    }
    if (!hasByte(0))
    {
        return std::nullopt;
    }
    m_lineNumber += m_split ? 0 : 1;
    size_t length = 0;
    do
    {
        length += std::strcspn(&m_buffer[m_begin + length], "\r\n");
        m_split = length > MAX_LINE_BYTES;
    } while (!m_split && m_begin + length == m_buffer.size() && Fill());
    if (m_split && m_longLines == LongLines::REFUSE)
    {
        throw InputError(GetPlace() + ": a line has at most " + FormatBytes(MAX_LINE_BYTES));
    }

    std::string_view line(&m_buffer[m_begin], length);
    const char ending = m_begin + length < m_buffer.size() ? m_buffer[m_begin + length] : '\n';
    if (ending == '\0')
    {
        throw InputError(GetPlace() + ": this is binary or UTF-16; save it as UTF-8 text");
    }
    m_afterReturn = !m_split && ending == '\r';
    m_begin = std::min(m_begin + length + (m_split ? 0 : 1), m_buffer.size());
    constexpr std::string_view BYTE_ORDER_MARK = "\xef\xbb\xbf";
    if (line.substr(0, BYTE_ORDER_MARK.size()) == BYTE_ORDER_MARK)
    {
        line.remove_prefix(BYTE_ORDER_MARK.size());
    }
    return line;
}

std::string
LineReader::GetPlace() const
{
    return m_lineNumber == 0 ? m_path : m_path + ":" + std::to_string(m_lineNumber);
}

} // namespace ns3::rdma
