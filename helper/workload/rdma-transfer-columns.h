// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRANSFER_COLUMNS_H
#define RDMA_TRANSFER_COLUMNS_H

#include "ns3/rdma-text-reader.h"

namespace ns3::rdma
{

/// Where the columns of a transfer file are: as its header row says, or else in the usual order.
struct TransferColumns
{
    static constexpr std::string_view LAYOUT = "id src dst bytes [delay [after...]]";
    static constexpr size_t ABSENT = SIZE_MAX;

    TransferColumns() = default;

    /// @param reader at the first row @throw InputError for a header row that leaves a doubt
    explicit TransferColumns(const TextReader& reader);

    /// Split the reader's row into these columns, or refuse it.
    void Fit(TextReader& reader) const;

    size_t id{0};
    size_t source{1};
    size_t destination{2};
    size_t size{3};
    size_t delay{4};
    size_t after{5};
    size_t afterEnd{SIZE_MAX}; ///< As the last column, it takes the rest of the row.
    size_t named{0};           ///< The columns of the header row, if there is one.
    uint64_t sizeUnit{1};
    Picoseconds delayUnit{0};
};

} // namespace ns3::rdma

#endif // RDMA_TRANSFER_COLUMNS_H
