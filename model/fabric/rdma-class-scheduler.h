// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CLASS_SCHEDULER_H
#define RDMA_CLASS_SCHEDULER_H

#include "ns3/rdma-units.h"

#include <algorithm>
#include <array>

namespace ns3::rdma
{

/// How a port divides its link among priorities.
struct ClassPolicy
{
    uint8_t strict{0}; ///< Priorities that go before all others, the highest first; one bit each.
    std::array<uint32_t, PRIORITIES>
        weights{1, 1, 1, 1, 1, 1, 1, 1}; ///< The others' shares of bytes.
};

/// Start-time fair queueing among the priorities of one port. It is asked only when they compete.
class ClassScheduler
{
  public:
    /// @param ready the priorities that can send, one bit each
    uint8_t Choose(uint32_t ready, const ClassPolicy& policy)
    {
        if (const uint32_t strict = ready & policy.strict)
        {
            return 31 - __builtin_clz(strict);
        }
        uint8_t chosen = __builtin_ctz(ready);
        for (; ready; ready &= ready - 1)
        {
            const uint8_t priority = __builtin_ctz(ready);
            // A priority saves up no credit while it is idle.
            m_start[priority] = std::max(m_start[priority], m_virtualTime);
            chosen = m_start[priority] < m_start[chosen] ? priority : chosen;
        }
        m_virtualTime = m_start[chosen];
        return chosen;
    }

    void Charge(uint8_t priority, uint32_t bytes, const ClassPolicy& policy)
    {
        m_start[priority] += static_cast<double>(bytes) / policy.weights[priority];
    }

  private:
    std::array<double, PRIORITIES> m_start{};
    double m_virtualTime{0};
};

} // namespace ns3::rdma

#endif // RDMA_CLASS_SCHEDULER_H
