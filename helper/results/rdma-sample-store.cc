// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-sample-store.h"

#include "ns3/rdma-error.h"

#include <unistd.h>

namespace ns3::rdma
{

void
FlowSampleStore::Add(const FlowSample& sample)
{
    m_latest.push_back(sample);
    // After a failure the block grows past this size, and so no second attempt is made.
    if (m_latest.size() != BLOCK_SAMPLES)
    {
        return;
    }
    if (!m_file)
    {
        m_file.reset(std::tmpfile());
    }
    if (m_file &&
        pwrite(fileno(m_file.get()), m_latest.data(), BLOCK_BYTES, m_blocksInFile * BLOCK_BYTES) ==
            BLOCK_BYTES)
    {
        ++m_blocksInFile;
        m_latest.clear();
    }
}

void
FlowSampleStore::ForEachBlock(const std::function<void(const Block&)>& visit) const
{
    Block block;
    for (uint64_t index = 0; index < m_blocksInFile; ++index)
    {
        block.resize(BLOCK_SAMPLES);
        if (pread(fileno(m_file.get()), block.data(), BLOCK_BYTES, index * BLOCK_BYTES) !=
            BLOCK_BYTES)
        {
            throw InputError("the temporary file of flows' statistics cannot be read");
        }
        visit(block);
    }
    visit(m_latest);
}

} // namespace ns3::rdma
