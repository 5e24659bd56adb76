// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-addresses.h"
#include "ns3/rdma-headers.h"
#include "ns3/rdma-icrc.h"
#include "ns3/rdma-limits.h"

#include <boost/algorithm/hex.hpp>
#include <iterator>
#include <set>

namespace ns3::rdma
{

namespace
{

std::vector<uint8_t>
FromHex(const std::string& hex)
{
    std::vector<uint8_t> bytes;
    boost::algorithm::unhex(hex, std::back_inserter(bytes));
    return bytes;
}

/// Expect that a header read from @p hex prints as @p text and is written back unchanged.
template <typename T>
void
ExpectRoundTrip(const std::string& hex, const std::string& text)
{
    const std::vector<uint8_t> bytes = FromHex(hex);
    Packet packet(bytes.data(), bytes.size());
    T header;
    EXPECT_EQ(packet.RemoveHeader(header), bytes.size());
    std::ostringstream printed;
    header.Print(printed);
    EXPECT_EQ(printed.str(), text);
    EXPECT_EQ(header.GetInstanceTypeId(), TypeId::LookupByName(T::NAME));

    packet.AddHeader(header);
    std::vector<uint8_t> written(packet.GetSize());
    packet.CopyData(written.data(), written.size());
    EXPECT_EQ(written, bytes);
}

TEST(Headers, FollowTheStandardLayouts)
{
    ExpectRoundTrip<BthHeader>("8100ffff4000011800000000",
                               "opcode=129 qp=280 psn=0 pad=0 pkey=65535 BECN");
    ExpectRoundTrip<BthHeader>("0aa0000180ffffff80010203",
                               "opcode=10 qp=16777215 psn=66051 pad=2 pkey=1 AckReq SE FECN");
    ExpectRoundTrip<BthHeader>("045000000000000200ffffff",
                               "opcode=4 qp=2 psn=16777215 pad=1 pkey=0 MigReq");
    ExpectRoundTrip<RethHeader>("00000001000000020000010080000000",
                                "address=4294967298 rkey=256 length=2147483648");
    ExpectRoundTrip<AethHeader>("60010002", "syndrome=96 msn=65538");
    ExpectRoundTrip<ImmediateHeader>("ff000001", "immediate=4278190081");
    ExpectRoundTrip<PfcHeader>("01010089010000000000ffff0000000000000000",
                               "quanta 0=256 3=65535 7=0");
}

TEST(Headers, AWholeLinkPauseIsNotPfc)
{
    const std::vector<uint8_t> bytes = FromHex("0001ffff" + std::string(32, '0'));
    PfcHeader header;
    EXPECT_EQ(Packet(bytes.data(), bytes.size()).PeekHeader(header), 0U);
}

TEST(Icrc, MatchesACnpOfAConnectX4)
{
    const std::vector<uint8_t> cnp = FromHex("45c2003c718c4000401191610a0011010a001201"
                                             "000012b700280000"
                                             "8100ffff4000011800000000" +
                                             std::string(32, '0'));
    const uint32_t captured = 0x2a00fd82; // 82 fd 00 2a on the wire
    EXPECT_EQ(ComputeIcrc(cnp), captured);

    const std::set<size_t> variant{1, 8, 10, 11, 26, 27, 32};
    for (size_t at = 0; at < cnp.size(); ++at)
    {
        std::vector<uint8_t> changed = cnp;
        changed[at] ^= 1;
        EXPECT_EQ(ComputeIcrc(changed) == captured, variant.count(at) == 1) << "byte " << at;
    }
}

TEST(Addresses, AreUniqueUpToTheLimits)
{
    std::set<Mac48Address> seen;
    for (const NodeId node : {0U, 1U, 256U, 65536U, MAX_NODES - 1})
    {
        for (const PortId port : {0U, 1U, 16U, 65536U, 1U << 20, 1U << 23, MAX_LINKS - 1})
        {
            const Mac48Address address = GetMacAddress(node, port);
            EXPECT_TRUE(seen.insert(address).second) << address;
            EXPECT_FALSE(address.IsGroup());
            EXPECT_EQ(GetMacAddressNode(address), node);
        }
    }
    EXPECT_EQ(GetMacAddressNode(Mac48Address::GetBroadcast()), std::nullopt);
    EXPECT_EQ(GetMacAddressNode(Mac48Address("00:00:00:00:00:01")), std::nullopt);
    EXPECT_EQ(GetRoceAddress(MAX_NODES - 1), Ipv4Address("10.15.66.64"));
}

} // namespace

} // namespace ns3::rdma
