// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SHARED_BUFFER_H
#define RDMA_SHARED_BUFFER_H

#include "ns3/rdma-port.h"

namespace ns3::rdma
{

/**
 * The accounts of a switch's buffer.
 *
 * A lossless frame is charged to the port and priority that it came in on: first to a small
 * reserve, then to the shared pool up to a dynamic threshold, then to headroom. A lossy frame takes
 * from the pool, up to a dynamic threshold on the queue that it joins.
 */
class SharedBuffer
{
  public:
    static constexpr uint64_t RESERVE = 4096;       ///< Bytes for each port and lossless priority.
    static constexpr uint64_t RESUME_OFFSET = 3072; ///< Bytes below the threshold, as hysteresis.

    enum Admission
    {
        ADMITTED,
        ADMITTED_AT_LIMIT, ///< The sender must be paused.
        REFUSED,
    };

    /// @param bytes what is left when reserves and headroom have been set aside
    void SetPool(uint64_t bytes)
    {
        m_pool = bytes;
    }

    /// @return the bytes in use in the pool
    uint64_t GetShared() const
    {
        return m_shared;
    }

    /// @return the part of a port's and priority's @p bytes that lies in the pool
    static uint64_t BeyondReserve(uint64_t bytes)
    {
        return std::max(bytes, RESERVE) - RESERVE;
    }

    Admission AdmitLossless(Port& port, uint8_t priority, uint32_t size)
    {
        Port::Class& account = port.classes[priority];
        const int64_t after = BeyondReserve(account.ingressBytes + size);
        const int64_t taken = std::min<int64_t>(after, size);
        const int64_t free = m_pool - m_shared;
        const bool belowLimit = after < port.alpha * (free - taken);
        if (belowLimit || after == 0 || (after <= port.alpha * free && taken <= free))
        {
            account.ingressBytes += size;
            m_shared += taken;
            return belowLimit || after == 0 ? ADMITTED : ADMITTED_AT_LIMIT;
        }
        if (account.headroomBytes + size > port.headroom)
        {
            return REFUSED;
        }
        account.headroomBytes += size;
        return ADMITTED_AT_LIMIT;
    }

    /// Headroom is freed first, whichever frame it is that leaves.
    void ReleaseLossless(Port& port, uint8_t priority, uint32_t size)
    {
        Port::Class& account = port.classes[priority];
        const uint64_t fromHeadroom = std::min<uint64_t>(account.headroomBytes, size);
        m_shared -= std::min(size - fromHeadroom, BeyondReserve(account.ingressBytes));
        account.headroomBytes -= fromHeadroom;
        account.ingressBytes -= size - fromHeadroom;
    }

    /// @return whether a pause would end with these accounts and @p shared bytes of the pool in use
    bool MayResume(const Port& port,
                   uint64_t ingressBytes,
                   uint64_t headroomBytes,
                   int64_t shared) const
    {
        const uint64_t own = BeyondReserve(ingressBytes);
        return headroomBytes == 0 &&
               (own == 0 || own + RESUME_OFFSET <= port.alpha * (m_pool - shared));
    }

    bool AdmitLossy(uint64_t queueBytes, uint32_t size, double alpha)
    {
        const int64_t free = m_pool - m_shared;
        const bool fits = size <= free && static_cast<int64_t>(queueBytes) < alpha * free;
        m_shared += fits ? size : 0;
        return fits;
    }

    void ReleaseLossy(uint32_t size)
    {
        m_shared -= size;
    }

  private:
    int64_t m_pool{0};
    int64_t m_shared{0};
};

} // namespace ns3::rdma

#endif // RDMA_SHARED_BUFFER_H
