// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LINE_READER_H
#define RDMA_LINE_READER_H

#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace ns3::rdma
{

/// The lines of a UTF-8 text file or pipe, ended by LF, CRLF or CR, in bounded memory.
class LineReader
{
  public:
    /// What becomes of a line past MAX_LINE_BYTES.
    enum class LongLines
    {
        REFUSE,
        SPLIT, ///< Next returns it in pieces.
    };

    /// @throw InputError if @p path cannot be opened
    explicit LineReader(const std::string& path, LongLines longLines = LongLines::REFUSE);

    /**
     * @return the next line, valid until the next call, or nothing at the end
     * @throw InputError for a line that is too long, or a file that is not text
     */
    std::optional<std::string_view> Next();

    /// @return whether the last line returned was only a piece, and goes on in the next
    bool IsSplit() const
    {
        return m_split;
    }

    const std::string& GetPath() const
    {
        return m_path;
    }

    /// @return that of the last line returned, from 1
    uint64_t GetLineNumber() const
    {
        return m_lineNumber;
    }

    /// @return "path:line" of the last line returned, or the path before there is one
    std::string GetPlace() const;

  private:
    /// @return whether more of the file came into the buffer
    bool Fill();

    std::string m_path;
    LongLines m_longLines;
    std::ifstream m_file;
    std::string m_buffer;
    size_t m_begin{0}; ///< Of the next line in the buffer.
    uint64_t m_lineNumber{0};
    bool m_split{false};
    bool m_afterReturn{false}; ///< The last line ended in CR, so an LF now ends no line.
};

} // namespace ns3::rdma

#endif // RDMA_LINE_READER_H
