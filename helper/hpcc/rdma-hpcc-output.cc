// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc-output.h"

#include "ns3/rdma-ranks.h"
#include "ns3/rdma-wire-format.h"

namespace ns3::rdma
{

namespace
{

constexpr uint16_t FIRST_SOURCE_PORT = 10000;

void
WriteAddress(OutputFile& file, NodeId node)
{
    const uint32_t address = 0x0b000001 + (node << 8);
    for (int shift = 28; shift >= 0; shift -= 4)
    {
        file << "0123456789abcdef"[address >> shift & 0xf];
    }
}

/// @return the nanoseconds that a flow's packets take at @p rate, without telemetry or timestamps
uint64_t
GetTransferNanoseconds(uint64_t bytes, uint32_t payloadBytes, BitsPerSecond rate)
{
    constexpr uint32_t HEADERS = WireFormat(WireFormat::HPCC).GetDataSize(Opcode::WRITE_MIDDLE, 0);
    const __uint128_t packets = bytes == 0 ? 1 : (bytes - 1) / payloadBytes + 1;
    return (bytes + packets * HEADERS) * 8 * (SECOND / NANOSECOND) / rate;
}

} // namespace

HpccFctWriter::HpccFctWriter(const std::string& path, uint32_t payloadBytes)
    : m_file(path),
      m_payloadBytes(payloadBytes)
{
}

void
HpccFctWriter::Start(uint64_t id, const Flow& flow)
{
    const uint64_t pair = uint64_t{flow.source} << 32 | flow.destination;
    m_portOfFlow[id] = m_nextPortOfPair.try_emplace(pair, FIRST_SOURCE_PORT).first->second++;
}

void
HpccFctWriter::Finish(const FlowResult& result, Picoseconds rtt, BitsPerSecond bottleneck)
{
    if (result.status == FlowStatus::COMPLETED)
    {
        const Flow& flow = result.flow;
        WriteAddress(m_file, flow.source);
        m_file << ' ';
        WriteAddress(m_file, flow.destination);
        m_file << ' ' << m_portOfFlow.at(result.id) << ' ' << flow.label << ' ' << flow.bytes << ' '
               << flow.start / NANOSECOND << ' ' << result.completionTime / NANOSECOND << ' '
               << rtt / NANOSECOND + GetTransferNanoseconds(flow.bytes, m_payloadBytes, bottleneck)
               << '\n';
    }
    m_portOfFlow.erase(result.id);
}

void
HpccFctWriter::Close()
{
    m_file.Close();
}

void
WriteHpccPfcLine(OutputFile& file,
                 Picoseconds time,
                 NodeId node,
                 bool isSwitch,
                 PortId port,
                 bool pause)
{
    file << time / NANOSECOND << ' ' << node << ' ' << isSwitch << ' ' << port + 1 << ' ' << pause
         << '\n';
}

QueueHistogram::QueueHistogram(NodeId node, PortId port, Picoseconds start, Picoseconds end)
    : m_nextSample(start),
      m_samplesLeft(end > start ? (end - start - 1) / INTERVAL + 2 : 1),
      m_node(node),
      m_port(port)
{
}

std::vector<uint64_t>
QueueHistogram::GetCounts(Picoseconds time) const
{
    QueueHistogram sampled = *this;
    if (m_samplesLeft > 0 && time >= m_nextSample)
    {
        sampled.SampleThrough(time);
    }
    return std::move(sampled.m_counts);
}

void
QueueHistogram::SampleThrough(Picoseconds time)
{
    const uint64_t samples =
        std::min<uint64_t>((time - m_nextSample) / INTERVAL + 1, m_samplesLeft);
    const size_t bin = m_bytes / BIN_BYTES;
    if (bin >= m_counts.size())
    {
        m_counts.resize(bin + 1);
    }
    m_counts[bin] += samples;
    m_samplesLeft -= samples;
    m_nextSample = m_samplesLeft > 0 ? m_nextSample + samples * INTERVAL : NEVER;
}

void
WriteHpccQueueDump(OutputFile& file, Picoseconds time, const std::vector<QueueHistogram>& queues)
{
    /// One count of a line, or with no count its start.
    struct Cell
    {
        NodeId node;
        PortId port;
        std::optional<uint64_t> count;
    };

    std::vector<Cell> cells;
    for (const QueueHistogram& queue : queues)
    {
        cells.push_back({queue.GetNode(), queue.GetPort(), std::nullopt});
        for (const uint64_t count : queue.GetCounts(time))
        {
            cells.push_back({queue.GetNode(), queue.GetPort(), count});
        }
    }
    file << "time: " << time / NANOSECOND;
    for (const Cell& cell : Ranks::Merge(std::move(cells)))
    {
        if (cell.count)
        {
            file << ' ' << *cell.count;
        }
        else
        {
            file << '\n' << cell.node << ' ' << cell.port + 1;
        }
    }
    file << '\n';
}

} // namespace ns3::rdma
