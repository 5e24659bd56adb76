// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HPCC_OUTPUT_H
#define RDMA_HPCC_OUTPUT_H

#include "ns3/rdma-flow.h"
#include "ns3/rdma-output-file.h"

#include <unordered_map>

namespace ns3::rdma
{

/// Writes the HPCC simulator's FCT file: the completed flows, in order of completion.
class HpccFctWriter
{
  public:
    /**
     * @param path the file
     * @param payloadBytes of a full packet, which the ideal time depends on
     * @throw InputError if @p path cannot be written
     */
    HpccFctWriter(const std::string& path, uint32_t payloadBytes);

    /// Give a flow its pair of hosts' next source port. Call it in order of start.
    void Start(uint64_t id, const Flow& flow);

    /**
     * Write a flow's line if it completed, and forget the flow.
     * @param result of a flow given to Start, if it is COMPLETED
     * @param rtt of the pair. That simulator cuts each hop's terms to whole nanoseconds.
     * @param bottleneck the lowest rate on the pair's path
     */
    void Finish(const FlowResult& result, Picoseconds rtt, BitsPerSecond bottleneck);

    /// @throw InputError if the file could not be written in full
    void Close();

  private:
    OutputFile m_file;
    uint32_t m_payloadBytes;
    std::unordered_map<uint64_t, uint16_t> m_nextPortOfPair;
    std::unordered_map<uint64_t, uint16_t> m_portOfFlow; ///< Those under way.
};

/**
 * Write a line of the HPCC simulator's PFC file, for a frame that @p node received.
 * @param port from 0. The file counts from 1.
 */
void WriteHpccPfcLine(OutputFile& file,
                      Picoseconds time,
                      NodeId node,
                      bool isSwitch,
                      PortId port,
                      bool pause);

/**
 * The histogram that sampling one port's queue every 100 ns would give, worked out from the queue's
 * changes with no events. A sample sees the changes made at its own time. The queue starts empty.
 */
class QueueHistogram
{
  public:
    static constexpr Picoseconds INTERVAL = 100 * NANOSECOND;
    static constexpr uint64_t BIN_BYTES = 1000;

    /// The first sample is at @p start and, as in that simulator, the last is the first that is not
    /// before @p end.
    QueueHistogram(NodeId node, PortId port, Picoseconds start, Picoseconds end);

    /// Note that the queue holds @p bytes from @p time on, which is no earlier than the last
    /// change.
    void Change(Picoseconds time, uint64_t bytes)
    {
        if (time > m_nextSample)
        {
            SampleThrough(time - 1);
        }
        m_bytes = bytes;
    }

    /**
     * @param time no earlier than the last change
     * @return the samples in each bin, of those up to and including @p time
     */
    std::vector<uint64_t> GetCounts(Picoseconds time) const;

    NodeId GetNode() const
    {
        return m_node;
    }

    PortId GetPort() const
    {
        return m_port;
    }

  private:
    void SampleThrough(Picoseconds time);

    Picoseconds m_nextSample; ///< NEVER after the last.
    uint64_t m_bytes{0};
    uint64_t m_samplesLeft;
    std::vector<uint64_t> m_counts;
    NodeId m_node;
    PortId m_port;
};

/// Write one dump of the HPCC simulator's queue-length file, with a line for each of @p queues in
/// turn. Under MPI, each rank gives its own, and the first writes them all.
void WriteHpccQueueDump(OutputFile& file,
                        Picoseconds time,
                        const std::vector<QueueHistogram>& queues);

} // namespace ns3::rdma

#endif // RDMA_HPCC_OUTPUT_H
