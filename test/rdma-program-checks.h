// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PROGRAM_CHECKS_H
#define RDMA_PROGRAM_CHECKS_H

#include "rdma-test-support.h"

#include <boost/algorithm/string/split.hpp>
#include <map>
#include <sstream>
#include <vector>

namespace ns3::rdma
{

/// Matches the CommandResult of a program that refused its input for @p cause, before any output.
inline auto
IsRefusal(const std::string& cause)
{
    return testing::AllOf(testing::Field("err", &CommandResult::err, testing::HasSubstr(cause)),
                          testing::Field("status", &CommandResult::status, 2),
                          testing::Field("out", &CommandResult::out, ""));
}

/// The cells of one row of a table, by their headings.
using CellsByHeading = std::map<std::string, std::string>;

/// @return the rows of @p text, which has no quoted cell
inline std::vector<CellsByHeading>
ParseCsvRows(const std::string& text)
{
    std::istringstream lines(text);
    std::vector<std::string> headings;
    std::vector<CellsByHeading> rows;
    for (std::string line; std::getline(lines, line);)
    {
        std::vector<std::string> cells;
        boost::split(cells, line, [](char letter) { return letter == ','; });
        if (headings.empty())
        {
            headings = cells;
            continue;
        }
        EXPECT_EQ(cells.size(), headings.size()) << line;
        CellsByHeading& row = rows.emplace_back();
        for (size_t column = 0; column < cells.size(); ++column)
        {
            row[headings.at(column)] = cells[column];
        }
    }
    return rows;
}

} // namespace ns3::rdma

#endif // RDMA_PROGRAM_CHECKS_H
