// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SAMPLE_STORE_H
#define RDMA_SAMPLE_STORE_H

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <vector>

namespace ns3::rdma
{

/// What the statistics keep of a completed flow.
struct FlowSample
{
    uint64_t completionTime : 62;
    uint64_t sizeClass : 2;
    double slowdown;
};

/**
 * Holds samples in bounded memory: all but the last megabyte go to a temporary file that has no
 * name. If that cannot be made or written, they stay in memory.
 */
class FlowSampleStore
{
  public:
    using Block = std::vector<FlowSample>;

    void Add(const FlowSample& sample);

    /// Show @p visit all samples, in the order added. @throw InputError if the file cannot be read
    void ForEachBlock(const std::function<void(const Block&)>& visit) const;

  private:
    static constexpr size_t BLOCK_SAMPLES = 1 << 16;
    static constexpr int64_t BLOCK_BYTES = BLOCK_SAMPLES * sizeof(FlowSample);

    struct Closer
    {
        void operator()(std::FILE* file) const
        {
            std::fclose(file);
        }
    };

    Block m_latest;
    std::unique_ptr<std::FILE, Closer> m_file;
    uint64_t m_blocksInFile{0};
};

} // namespace ns3::rdma

#endif // RDMA_SAMPLE_STORE_H
