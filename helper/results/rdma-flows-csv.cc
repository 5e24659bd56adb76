// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flows-csv.h"

#include "rdma-flow-statistics.h"

#include <stdexcept>

namespace ns3::rdma
{

FlowsCsvWriter::FlowsCsvWriter(const std::string& path)
    : m_file(path)
{
    m_file << "id,src,dst,bytes,start_ns,fct_ns,ideal_ns,slowdown,retransmissions,status\n";
}

void
FlowsCsvWriter::Add(const FlowResult& result)
{
    if (result.id >= m_nextId + m_waiting.size())
    {
        m_waiting.resize(result.id - m_nextId + 1);
    }
    if (result.id < m_nextId || m_waiting[result.id - m_nextId].added)
    {
        throw std::logic_error("flow " + std::to_string(result.id) + " has two results");
    }
    m_waiting[result.id - m_nextId] = {result.flow.bytes,
                                       result.flow.start,
                                       result.completionTime,
                                       result.idealTime,
                                       result.flow.source,
                                       result.flow.destination,
                                       result.retransmissions,
                                       result.status,
                                       true};
    for (; !m_waiting.empty() && m_waiting.front().added; m_waiting.pop_front())
    {
        WriteNext(m_waiting.front());
    }
}

void
FlowsCsvWriter::Close()
{
    if (!m_waiting.empty())
    {
        throw std::logic_error("flow " + std::to_string(m_nextId) + " has no result");
    }
    m_file.Close();
}

void
FlowsCsvWriter::WriteNext(const Row& row)
{
    using Ns = OutputFile::InNanoseconds;
    m_file << m_nextId++ << ',' << row.source << ',' << row.destination << ',' << row.bytes << ',';
    if (row.start != NEVER)
    {
        m_file << Ns{row.start};
    }
    m_file << ',';
    if (row.status == FlowStatus::COMPLETED)
    {
        m_file << Ns{row.completionTime} << ',' << Ns{row.idealTime} << ','
               << GetSlowdown(row.completionTime, row.idealTime);
    }
    else
    {
        m_file << ',' << Ns{row.idealTime} << ',';
    }
    m_file << ',' << row.retransmissions << ',' << GetFlowStatusName(row.status) << '\n';
}

} // namespace ns3::rdma
