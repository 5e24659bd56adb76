// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TEXT_READER_H
#define RDMA_TEXT_READER_H

#include "rdma-heading.h"
#include "rdma-line-fields.h"
#include "rdma-line-reader.h"
#include "rdma-quantity.h"

#include "ns3/rdma-error.h"

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::rdma
{

/**
 * A user's text file as lines of fields. Every reader of the module is built on it.
 *
 * Blanks, a comma or a semicolon separate fields, and double quotes protect them. `#`, `//` and
 * `{` start a comment where a field could start, and so does `%` at the start of a line. A unit
 * may stand a space after its number. Where commas do not separate the fields, they are decimal.
 *
 * A *row* is a line that is mostly numbers. To read a table that may have a title and end in prose:
 *
 * @code
 * TextReader reader(path);
 * for (bool more = reader.FindRow(); more; more = reader.NextRow())
 * {
 *     reader.ExpectFields(2, 2, "time rate");
 *     Add(reader.GetTime(0, "time", SECOND), reader.GetRate(1, "rate"));
 * }
 * @endcode
 *
 * Every failure is an InputError that starts with "path:line: ". Columns count from 0, and the
 * `what` of a getter names the column in that message.
 */
class TextReader
{
  public:
    explicit TextReader(const std::string& path);

    /// Go to the next line that has a field. @return false at the end
    bool NextLine();

    /**
     * Go to the next row, past titles and header rows.
     * @param keywords in lower case; stop also at a line that is one of these and a number
     * @return false if there is none
     */
    bool FindRow(std::initializer_list<std::string_view> keywords = {});

    /// Go to the next row of a table. Text between rows is refused. @return false if none is left
    bool NextRow();

    /**
     * At the first row of a table whose length is not declared, limit it to @p most. A file with
     * more is refused at once, before its rows fill the memory, and a pipe when they come.
     * @param noun what the rows are, in the plural
     */
    void LimitRows(uint64_t most, std::string_view noun);

    /**
     * Go to row @p index of a table whose length was declared, and refuse the file if it is short.
     * @param noun what the rows are, in the plural
     */
    void NextCountedRow(uint64_t index, uint64_t count, std::string_view noun);

    /// @return the fields of the last line that FindRow passed, which may name the columns
    const std::vector<std::string>& GetHeading() const;

    size_t GetNFields() const
    {
        return m_fields.size();
    }

    /// Split the line again if its tabs, semicolons or commas alone give the @p count expected, as
    /// when a spreadsheet's cells are empty or hold spaces.
    void FitFields(size_t count);

    /// Refuse a line with too few or too many fields, and show the @p layout expected.
    void ExpectFields(size_t min, size_t max, std::string_view layout) const;

    /// @return the field, valid until the next line, or nothing if the line is too short
    std::string_view GetField(size_t column) const
    {
        return column < m_fields.size() ? m_fields[column] : std::string_view();
    }

    /// @return the line from @p column up to any comment, for a path that may hold separators
    std::string GetRest(size_t column, std::string_view what) const;

    uint64_t GetInteger(size_t column,
                        std::string_view what,
                        uint64_t min = 0,
                        uint64_t max = std::numeric_limits<uint64_t>::max()) const;
    double GetNumber(size_t column, std::string_view what, double min, double max) const;
    uint64_t GetBytes(size_t column, std::string_view what, uint64_t bareUnit = 1) const;
    BitsPerSecond GetRate(size_t column, std::string_view what) const;
    Picoseconds GetTime(size_t column,
                        std::string_view what,
                        Picoseconds bareUnit = 0,
                        PastLatest pastLatest = PastLatest::REFUSE) const;

    /// @return what @p parse makes of a numeric field, given to it as a std::string_view
    template <typename Parser>
    auto Get(size_t column, std::string_view what, Parser parse) const
    {
        const std::string_view field = GetPresentField(column, what);
        return WithPlace(
            [&] {
                return field.find(',') == std::string::npos ? parse(field)
                                                            : parse(ReplaceDecimalComma(field));
            },
            what);
    }

    /// @return the result of @p action, having put the place and @p what before any InputError
    template <typename Action>
    auto WithPlace(Action action, std::string_view what = {}) const
    {
        try
        {
            return action();
        }
        catch (const InputError& error)
        {
            Refuse(std::string(what) + (what.empty() ? "" : " ") + error.what());
        }
    }

    uint64_t GetLineNumber() const
    {
        return m_lines.GetLineNumber();
    }

    /// @return "path:line"
    std::string GetPlace() const;

    [[noreturn]] void Refuse(const std::string& cause) const;
    /// Refuse a file that holds only @p found of the @p count rows that it declares.
    [[noreturn]] void RefuseShort(uint64_t found, uint64_t count, std::string_view noun) const;

  private:
    bool IsRow() const;
    std::string_view GetPresentField(size_t column, std::string_view what) const;

    LineReader m_lines;
    std::string_view m_line;
    std::vector<std::string_view> m_fields;
    TableHeading m_heading;
    uint64_t m_rowsLeft{UINT64_MAX};
    std::string m_tooManyRows; ///< The cause to give when none is left.
};

} // namespace ns3::rdma

#endif // RDMA_TEXT_READER_H
