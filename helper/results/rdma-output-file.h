// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OUTPUT_FILE_H
#define RDMA_OUTPUT_FILE_H

#include "ns3/rdma-units.h"

#include <charconv>
#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ns3::rdma
{

/**
 * A text file of results, buffered and the same in every locale.
 *
 * Open it before the simulation, so that a bad path costs no time. If a write fails, as on a full
 * disk, the call throws InputError and the file is removed, so that no one takes it for whole.
 */
class OutputFile
{
  public:
    /// A time to write in nanoseconds: exact, with up to three decimals and no trailing zeros.
    struct InNanoseconds
    {
        Picoseconds time;
    };

    /**
     * Create the file, or empty it.
     * @throw InputError if it cannot be written
     */
    explicit OutputFile(std::string path);
    /// Closes the file, but can only print a failure. Call Close to have it thrown. While
    /// RunInterrupted is on its way out, it closes the file as partial.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    OutputFile& operator<<(std::string_view text);
    OutputFile& operator<<(InNanoseconds value);
    /// Writes six decimals.
    OutputFile& operator<<(double value);

    OutputFile& operator<<(char character)
    {
        *Reserve(1) = character;
        ++m_used;
        return *this;
    }

    /// Writes decimal digits, also for a uint8_t.
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    OutputFile& operator<<(Integer value)
    {
        return WriteNumber(+value);
    }

    /// Write what is buffered and close the file. A second call does nothing.
    void Close();

    /// Close a table that an interruption has cut short, and rename it. @return its new path
    std::string CloseAsPartial();

    /// @return such as "curve.partial.csv" for "curve.csv"
    static std::string GetPartialPath(const std::string& path);

  private:
    static constexpr size_t LONGEST_NUMBER = 320; ///< A double's, with six decimals.

    /// @return the place for up to @p bytes, which are fewer than the buffer holds
    char* Reserve(size_t bytes)
    {
        if (m_used + bytes > m_buffer.size())
        {
            Flush();
        }
        return m_buffer.data() + m_used;
    }

    template <typename... Arguments>
    OutputFile& WriteNumber(Arguments... arguments)
    {
        char* at = Reserve(LONGEST_NUMBER);
        m_used += std::to_chars(at, at + LONGEST_NUMBER, arguments...).ptr - at;
        return *this;
    }

    void Flush();
    /// Close the file, and refuse later writes. @return whether that went well
    bool Release();
    /// Remove the file and throw for @p error, an errno.
    [[noreturn]] void Fail(int error);

    std::string m_path;
    std::vector<char> m_buffer;
    size_t m_used{0};
    std::FILE* m_file;
};

/// Give a file new contents so that, whenever the program is killed, it has the old or the new.
void ReplaceFile(const std::string& path, const std::string& text);

/// @throw InputError if what was printed could not be written, as to a full disk
void FlushStandardOutput();

/// Remove a file that is incomplete, unless it is a device or a link. @return whether it is gone
bool RemoveIncompleteFile(const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_OUTPUT_FILE_H
