// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GROWING_TABLE_H
#define RDMA_GROWING_TABLE_H

#include "rdma-output-file.h"

#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// A table that is printed row by row as a study goes on, and also written as CSV.
class GrowingTable
{
  public:
    /// Its cells are not quoted, so they must not hold a user's text.
    using Row = std::vector<std::string>;

    /// @param path of the CSV file, or empty for none
    GrowingTable(std::ostream& os, const std::string& path, const Row& header);

    void Add(const Row& row);

    /// @throw InputError if the file could not be written in full
    void Close();

  private:
    std::ostream& m_os;
    Row m_header;
    std::optional<OutputFile> m_file;
};

} // namespace ns3::rdma

#endif // RDMA_GROWING_TABLE_H
