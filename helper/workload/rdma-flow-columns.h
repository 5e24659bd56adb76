// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_COLUMNS_H
#define RDMA_FLOW_COLUMNS_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-text-reader.h"

#include <array>
#include <string>

namespace ns3::rdma
{

/// Which column of a flow file holds what: by the names of a header row, or else by their number.
class FlowColumns
{
  public:
    /// @param reader at the first flow
    explicit FlowColumns(TextReader& reader);

    /// @return the flow of the reader's row, not yet checked against a topology
    Flow Read(TextReader& reader) const;

  private:
    enum Role
    {
        SOURCE,
        DESTINATION,
        SIZE,
        START,
        PRIORITY,
        LABEL,
        UNUSED,
    };

    static constexpr size_t ABSENT = -1;

    static std::optional<Role> FindRole(const std::string& name);
    /// @return whether every name is known
    bool ReadNames(const TextReader& reader);
    /// Take the places of HPCC's six columns or ConWeave's five, unless a name contradicts them.
    void TakeUsualPlaces(const TextReader& reader);

    size_t m_count{0};
    bool m_startsWithNumber{true};
    std::array<size_t, UNUSED> m_places;
    std::string m_layout; ///< For messages.
    uint64_t m_sizeUnit{1};
    Picoseconds m_timeUnit{SECOND};
};

/// @return the size in @p column, which must not be zero
uint64_t ReadFlowSize(const TextReader& reader, size_t column, uint64_t bareUnit = 1);

} // namespace ns3::rdma

#endif // RDMA_FLOW_COLUMNS_H
