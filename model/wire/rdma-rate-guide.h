// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RATE_GUIDE_H
#define RDMA_RATE_GUIDE_H

#include <algorithm>
#include <cstdint>

namespace ns3::rdma
{

/// The 4 bytes in which a receiver tells a sender how fast to go. All zeros means no guide.
class RateGuide
{
  public:
    /// What the receiver makes of the flow.
    enum Verdict : uint8_t
    {
        CLEAR,     ///< It shows no sign of congestion.
        CONGESTED, ///< It contends for the receiver's own link.
        ELSEWHERE, ///< It is marked at some other link.
        VICTIM,    ///< It is held up by pauses that others have caused.
    };

    RateGuide() = default;

    /// @param rate bits per second, which is rounded down to the wire's unit but not to zero
    RateGuide(double rate, Verdict verdict)
        : m_bits(static_cast<uint32_t>(verdict) << RATE_BITS |
                 static_cast<uint32_t>(std::min<double>(std::max(1.0, rate / UNIT), RATE_MASK)))
    {
    }

    explicit operator bool() const
    {
        return m_bits != 0;
    }

    /// @return bits per second
    double GetRate() const
    {
        return (m_bits & RATE_MASK) * UNIT;
    }

    Verdict GetVerdict() const
    {
        return static_cast<Verdict>(m_bits >> RATE_BITS);
    }

    /// @return the field as the wire carries it
    uint32_t GetBits() const
    {
        return m_bits;
    }

  private:
    static constexpr int RATE_BITS = 30;
    static constexpr uint32_t RATE_MASK = (1U << RATE_BITS) - 1;
    static constexpr double UNIT = 1e5; ///< Bits per second.

    uint32_t m_bits{0};
};

} // namespace ns3::rdma

#endif // RDMA_RATE_GUIDE_H
