// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_JSON_TEXT_H
#define RDMA_JSON_TEXT_H

#include "rdma-line-reader.h"

#include <streambuf>

namespace ns3::rdma
{

/**
 * A user's JSON file, for a parser to read as a stream. The rules of TextReader hold as far as they
 * can: `#` and `//` start comments, and a title may come before the document and prose after it.
 * Lines keep their numbers, and may have any length.
 *
 * Reading throws InputError for what would fill a parser's memory: lists nested very deep, or more
 * than MAX_LINE_BYTES from one quotation mark to the next.
 */
class JsonText : public std::streambuf
{
  public:
    /// @throw InputError if @p path cannot be opened
    explicit JsonText(const std::string& path);

  private:
    int_type underflow() override;

    /// Follow the document through a line. @return how much of it is not a comment or prose
    size_t Scan(std::string_view line);

    LineReader m_lines;
    std::string m_text; ///< What the parser is reading.
    int64_t m_depth{0};
    uint64_t m_sinceQuote{0}; ///< Bytes.
    bool m_inString{false};
    bool m_escaped{false};
    bool m_inComment{false};
};

} // namespace ns3::rdma

#endif // RDMA_JSON_TEXT_H
