// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-growing-table.h"

#include <algorithm>
#include <iomanip>

namespace ns3::rdma
{

GrowingTable::GrowingTable(std::ostream& os, const std::string& path, const Row& header)
    : m_os(os),
      m_header(header)
{
    if (!path.empty())
    {
        m_file.emplace(path);
    }
    Add(header);
}

void
GrowingTable::Add(const Row& row)
{
    for (size_t column = 0; column < row.size(); ++column)
    {
        const size_t width = std::max<size_t>(m_header[column].size(), 9);
        m_os << ' ' << std::setw(width) << (row[column].empty() ? "-" : row[column]);
        if (m_file)
        {
            *m_file << row[column] << (column + 1 < row.size() ? ',' : '\n');
        }
    }
    m_os << std::endl;
}

void
GrowingTable::Close()
{
    if (m_file)
    {
        m_file->Close();
    }
}

} // namespace ns3::rdma
