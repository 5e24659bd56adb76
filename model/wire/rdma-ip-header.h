// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_IP_HEADER_H
#define RDMA_IP_HEADER_H

#include "rdma-headers.h"

namespace ns3::rdma
{

/**
 * The 20 bytes of an IPv4 header. ns-3's Ipv4Header reads them too, but linking its module would
 * add a third to the memory of a small run, and double the time of the first build.
 */
class PlainIpv4Header : public FixedSizeHeader<PlainIpv4Header, 20>
{
  public:
    static constexpr const char* NAME = "ns3::rdma::PlainIpv4Header";
    static constexpr uint16_t ETHER_TYPE = 0x0800;
    static constexpr uint8_t TCP = 6;
    static constexpr uint8_t UDP = 17;

    enum Ecn : uint8_t
    {
        NOT_ECT = 0,
        ECT0 = 2,
        CE = 3,
    };

    /// It works out the checksum.
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    uint8_t dscp{0};
    uint8_t ecn{NOT_ECT};
    uint16_t length{SIZE}; ///< This header included.
    uint16_t identification{0};
    uint16_t fragment{0x4000}; ///< Flags and offset. This value forbids fragments.
    uint8_t ttl{64};
    uint8_t protocol{UDP};
    uint32_t source{0};
    uint32_t destination{0};
};

} // namespace ns3::rdma

#endif // RDMA_IP_HEADER_H
