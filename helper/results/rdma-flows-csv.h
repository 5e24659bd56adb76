// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOWS_CSV_H
#define RDMA_FLOWS_CSV_H

#include "rdma-output-file.h"

#include "ns3/rdma-flow.h"

#include <deque>

namespace ns3::rdma
{

/// Writes flows.csv, whose rows are in order of id whatever the order in which flows end.
class FlowsCsvWriter
{
  public:
    /// @throw InputError if @p path cannot be written
    explicit FlowsCsvWriter(const std::string& path);

    /**
     * Write a flow's row, or hold it until all lower ids have been added.
     * @throw std::logic_error if its id was added before
     */
    void Add(const FlowResult& result);

    /**
     * @throw InputError if the file could not be written in full
     * @throw std::logic_error if an id below the highest was never added
     */
    void Close();

  private:
    /// Smaller than a FlowResult, since one slow flow keeps all later ones waiting.
    struct Row
    {
        uint64_t bytes;
        Picoseconds start;
        Picoseconds completionTime;
        Picoseconds idealTime;
        NodeId source;
        NodeId destination;
        uint32_t retransmissions;
        FlowStatus status;
        bool added;
    };

    static_assert(sizeof(Row) <= 48);

    void WriteNext(const Row& row);

    OutputFile m_file;
    uint64_t m_nextId{0};
    std::deque<Row> m_waiting; ///< From m_nextId on.
};

} // namespace ns3::rdma

#endif // RDMA_FLOWS_CSV_H
