// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-all-to-all-plan.h"

#include <algorithm>

namespace ns3::rdma
{

AllToAllPlan::AllToAllPlan(uint32_t ranks, uint64_t bytes, uint32_t window)
    : m_ranks(ranks),
      m_bytes(bytes),
      m_window(std::min(window, ranks - 1))
{
}

void
AllToAllPlan::SendNext(uint32_t rank, Released& released)
{
    if (m_sent[rank] + 1 < m_ranks)
    {
        released.push_back({rank, (rank + ++m_sent[rank]) % m_ranks, m_bytes});
        released.back().uses = 1;
    }
}

void
AllToAllPlan::Begin(Released& released)
{
    m_sent.assign(m_ranks, 0);
    for (uint64_t index = 0; index < uint64_t{m_window} * m_ranks; ++index)
    {
        SendNext(index % m_ranks, released);
    }
}

void
AllToAllPlan::OnArrival(const Transfer& /* transfer */, Released& /* released */)
{
}

void
AllToAllPlan::OnAcknowledgement(const Transfer& transfer, Released& released)
{
    SendNext(transfer.from, released);
}

} // namespace ns3::rdma
