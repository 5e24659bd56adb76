// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HEADING_H
#define RDMA_HEADING_H

#include <string>
#include <string_view>
#include <vector>

namespace ns3::rdma
{

/// What a header row says of a column: "Start (us)", "Start us" and "start_us" are "start" and
/// "us".
struct ColumnName
{
    explicit ColumnName(std::string_view field);

    std::string name; ///< In lower case, with _ for each space.
    std::string unit; ///< Empty if it gives none.
};

/// The text above a table, whose last line may name the columns.
class TableHeading
{
  public:
    /// Take in the next line above the table. A rule, such as "-----", is passed over.
    void Add(std::string_view line, const std::vector<std::string_view>& fields);

    /**
     * Work out the titles of a table that has @p columns.
     * @throw InputError if the units have a row of their own, where they could go unseen
     */
    void Finish(size_t columns);

    /// @return the fields of the last line, with the words of each title together
    const std::vector<std::string>& GetTitles() const
    {
        return m_titles;
    }

  private:
    std::vector<std::string> m_titles;
    std::vector<std::string> m_cells; ///< The same, where spaces alone do not part two.
    size_t m_cellsAbove{0};           ///< Of the line before.
    size_t m_wordsAbove{0};
};

} // namespace ns3::rdma

#endif // RDMA_HEADING_H
