// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TIME_SERIES_H
#define RDMA_TIME_SERIES_H

#include "rdma-output-file.h"
#include "rdma-output-folder.h"

#include "ns3/rdma-flow-runner.h"

namespace ns3::rdma
{

/**
 * Writes time series of a fabric as CSV. Sampling changes no result, and skips the intervals in
 * which the fabric does nothing. It must outlive Simulator::Run.
 */
class TimeSeries
{
  public:
    /// @param interval between samples, which fall on its multiples; whole ticks of ns-3's Time
    TimeSeries(Ptr<Fabric> fabric, Picoseconds interval);
    TimeSeries(const TimeSeries&) = delete;
    TimeSeries& operator=(const TimeSeries&) = delete;

    /// These throw InputError if @p path cannot be written. Call them before the run.
    /// @{
    void EnableRates(const std::string& path, FlowRunner& flows);
    void EnableQueues(const std::string& path);
    void EnableLinks(const std::string& path);
    void EnablePauses(const std::string& path);
    /// @}

    /// @return now, less the time for which nothing but samples has kept the simulation going
    Picoseconds GetEnd() const;

    /// Write the last interval and the pauses that have not ended, and close the files.
    void Close();

  private:
    /// A port as the last sample found it.
    struct PortHistory
    {
        const Port* port;
        uint64_t sentBytes{0};
        Picoseconds unsent{0}; ///< Of the frame that was leaving.
        uint16_t waiting{0};
        bool wasBusy{false};
    };

    using PausedQueue = std::tuple<NodeId, PortId, uint8_t>;

    struct FlowHistory
    {
        FlowRunner::Active active; ///< A copy, since the runner's is gone when the result comes.
        uint64_t ackedBytes{0};
        std::optional<uint64_t> finalBytes; ///< Once the flow has ended.
    };

    /// Have a sample taken at the end of the interval that holds @p time.
    void SampleAfter(Picoseconds time);
    void Sample();
    void WriteRates(Picoseconds now);
    void WriteQueues(Picoseconds now);
    /// @return whether any link is busy
    bool WriteLinks(Picoseconds now);
    void WritePause(const PausedQueue& queue, Picoseconds start, Picoseconds end);

    Ptr<Fabric> m_fabric;
    Picoseconds m_interval;
    Picoseconds m_sampledAt{0};
    Picoseconds m_sampleAt{NEVER};
    Picoseconds m_workedAt{0}; ///< When something other than a sample last advanced the fabric.
    Picoseconds m_overrun{0};  ///< Of the last sample past that, if it found the fabric idle.
    uint64_t m_eventCount{0};  ///< ns-3's, at the last sample.
    EventId m_event;
    FlowRunner* m_flows{nullptr};
    std::vector<PortHistory> m_ports;
    std::map<uint64_t, FlowHistory> m_flowHistories;
    std::map<PausedQueue, Picoseconds> m_openPauses;
    std::optional<OutputFile> m_rates;
    std::optional<OutputFile> m_queues;
    std::optional<OutputFile> m_links;
    std::optional<OutputFile> m_pauses;
};

} // namespace ns3::rdma

#endif // RDMA_TIME_SERIES_H
