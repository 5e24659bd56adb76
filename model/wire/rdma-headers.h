// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HEADERS_H
#define RDMA_HEADERS_H

#include "rdma-wire-format.h"

#include "ns3/header.h"

#include <array>

namespace ns3::rdma
{

/// The book-keeping of an ns-3 Header of @p Size bytes. @p Derived gives its TypeId's NAME.
template <typename Derived, uint32_t Size>
class FixedSizeHeader : public Header
{
  public:
    static constexpr uint32_t SIZE = Size; ///< Bytes.

    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId(Derived::NAME)
                                      .SetParent(Header::GetTypeId())
                                      .SetGroupName("Rdma")
                                      .template AddConstructor<Derived>();
        return tid;
    }

    TypeId GetInstanceTypeId() const override
    {
        return GetTypeId();
    }

    uint32_t GetSerializedSize() const override
    {
        return SIZE;
    }
};

/// InfiniBand's base transport header, which follows UDP in every RoCEv2 packet.
class BthHeader : public FixedSizeHeader<BthHeader, 12>
{
  public:
    static constexpr const char* NAME = "ns3::rdma::BthHeader";
    static constexpr uint16_t UDP_PORT = 4791;

    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    Opcode opcode{Opcode::SEND_FIRST};
    bool solicited{false};
    bool migrated{false};
    uint8_t padCount{0}; ///< Bytes before the ICRC that are not payload, 0 to 3.
    uint16_t partitionKey{0xffff};
    bool fecn{false};
    bool becn{false};
    uint32_t queuePair{0}; ///< At the destination, 24 bits.
    bool ackRequest{false};
    uint32_t psn{0}; ///< 24 bits.
};

/// The RDMA extended transport header: the memory that a WRITE or a READ is aimed at.
class RethHeader : public FixedSizeHeader<RethHeader, WireFormat::RETH>
{
  public:
    static constexpr const char* NAME = "ns3::rdma::RethHeader";

    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    uint64_t address{0};
    uint32_t remoteKey{0};
    uint32_t length{0}; ///< Bytes of the whole message.
};

/// The ACK extended transport header.
class AethHeader : public FixedSizeHeader<AethHeader, WireFormat::AETH>
{
  public:
    static constexpr const char* NAME = "ns3::rdma::AethHeader";

    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    uint8_t syndrome{SYNDROME_ACK};
    uint32_t msn{0}; ///< Messages completed by the responder, 24 bits.
};

/// The immediate data of a SEND or a WRITE.
class ImmediateHeader : public FixedSizeHeader<ImmediateHeader, WireFormat::IMMEDIATE>
{
  public:
    static constexpr const char* NAME = "ns3::rdma::ImmediateHeader";

    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    uint32_t value{0};
};

/// An 802.1Qbb frame from its MAC control opcode to its last time, without the padding.
class PfcHeader : public FixedSizeHeader<PfcHeader, 4 + 2 * PRIORITIES>
{
  public:
    static constexpr const char* NAME = "ns3::rdma::PfcHeader";
    static constexpr uint16_t ETHER_TYPE = 0x8808;
    static constexpr uint16_t OPCODE = 0x0101;

    void Serialize(Buffer::Iterator start) const override;
    /// @return 0, with nothing changed, for another kind of MAC control frame
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    uint8_t enabled{0};                        ///< The priorities whose time counts, one bit each.
    std::array<uint16_t, PRIORITIES> quanta{}; ///< Of 512 bit times. Zero resumes.
};

} // namespace ns3::rdma

#endif // RDMA_HEADERS_H
