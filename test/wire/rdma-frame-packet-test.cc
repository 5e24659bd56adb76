// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-capture-check.h"
#include "rdma-test-support.h"

#include "ns3/ethernet-header.h"
#include "ns3/pcap-file.h"
#include "ns3/rdma-addresses.h"
#include "ns3/rdma-frame-packet.h"
#include "ns3/rdma-ip-header.h"
#include "ns3/rdma-wire-format.h"

#include <gtest/gtest-spi.h>

namespace ns3::rdma
{

namespace
{

using std::to_string;

Frame
MakeFrame(Opcode opcode, uint32_t payload = 0, uint8_t flags = 0)
{
    Frame frame{};
    frame.opcode = opcode;
    frame.source = 4;
    frame.destination = 258;
    frame.priority = DEFAULT_PRIORITY;
    frame.queuePair = 2;
    frame.syndrome = SYNDROME_ACK;
    frame.payload = payload;
    frame.flags = flags;
    return frame;
}

std::vector<uint8_t>
GetBytes(const Frame& frame)
{
    const Ptr<Packet> packet = MakePacket(frame, GetMacAddress(9, 5));
    std::vector<uint8_t> bytes(packet->GetSize());
    packet->CopyData(bytes.data(), bytes.size());
    return bytes;
}

/// A capture, and what tshark should make of each of its frames.
class FramePacket : public testing::Test
{
  protected:
    void SetUp() override
    {
        m_pcap.Open(m_folder.GetPath("frames.pcap"), std::ios::out | std::ios::binary);
        m_pcap.Init(1); // Ethernet
    }

    void Write(const std::vector<uint8_t>& bytes)
    {
        m_pcap.Write(0, m_expected.size(), bytes.data(), bytes.size());
    }

    void Add(const Frame& frame, uint32_t size, DissectedFrame expected)
    {
        expected["frame.len"] = to_string(size - WireFormat::FRAMING);
        Write(GetBytes(frame));
        m_expected.push_back(std::move(expected));
    }

    void Check()
    {
        m_pcap.Close();
        std::vector<std::string> fields;
        for (const DissectedFrame& frame : m_expected)
        {
            for (const auto& field : frame)
            {
                fields.push_back(field.first);
            }
        }
        const auto frames = CheckCapture(m_folder.GetPath("frames.pcap"), fields);
        for (size_t i = 0; i < m_expected.size(); ++i)
        {
            for (const auto& [name, value] : m_expected[i])
            {
                EXPECT_EQ(frames.at(i).at(name), value) << name << " of frame " << i + 1;
            }
        }
    }

    void AddData(int code, uint32_t payload, uint8_t hops);
    void AddMarkings();
    void AddResponses();
    void AddPfcAndForeign();

    const WireFormat m_format;
    TemporaryFolder m_folder;
    PcapFile m_pcap;
    std::vector<DissectedFrame> m_expected;
};

void
FramePacket::AddData(int code, uint32_t payload, uint8_t hops)
{
    Frame frame = MakeFrame(static_cast<Opcode>(code), payload, hops ? Frame::TELEMETRY : 0);
    frame.psn = (PSN_MASK - 20 + m_expected.size()) & PSN_MASK;
    frame.length = 0x123456; // Also the immediate data and the MSN.
    frame.telemetryHops = hops;
    frame.GetAnnex().hops.assign(hops, {MICROSECOND, 5000, 3000, 80});
    const auto ifAmong = [code](std::initializer_list<int> codes, const std::string& value) {
        return std::count(codes.begin(), codes.end(), code) ? value : "";
    };
    Add(frame,
        m_format.GetDataSize(frame.opcode, payload, hops ? m_format.GetTelemetryBytes(hops) : 0),
        {{"infiniband.bth.opcode", to_string(code)},
         {"infiniband.bth.psn", to_string(frame.psn)},
         {"infiniband.bth.padcnt", to_string((4 - payload % 4) % 4)},
         {"infiniband.reth.dmalen",
          ifAmong({0x06, 0x0c}, "1193046") + ifAmong({0x0a, 0x0b}, to_string(payload))},
         {"infiniband.immdt", ifAmong({0x03, 0x05, 0x09, 0x0b}, "00123456,00123456")},
         {"infiniband.aeth.msn", ifAmong({0x0d, 0x0f, 0x10}, "1193046")}});
}

void
FramePacket::AddMarkings()
{
    Frame frame = MakeFrame(Opcode::WRITE_MIDDLE, 1024, Frame::ECN_CAPABLE | Frame::ACK_REQUEST);
    frame.entropy = 0xabcd1234;
    frame.queuePair = 0xfedcba;
    Add(frame,
        1024 + 82,
        {{"eth.src", "02:00:00:00:00:04"},
         {"eth.dst", "02:00:00:00:01:02"},
         {"ip.src", "10.0.0.5"},
         {"ip.dst", "10.0.1.3"},
         {"ip.dsfield.dscp", "24"},
         {"ip.dsfield.ecn", "2"},
         {"udp.srcport", to_string(0xd234)},
         {"udp.dstport", "4791"},
         {"udp.length", "1048"},
         {"infiniband.bth.destqp", "0xfedcba"},
         {"infiniband.bth.p_key", "65535"},
         {"infiniband.bth.a", "1"}});
    frame.flags = Frame::ECN_CAPABLE | Frame::MARKED;
    frame.priority = 7;
    Add(frame,
        1024 + 82,
        {{"ip.dsfield.dscp", "56"}, {"ip.dsfield.ecn", "3"}, {"infiniband.bth.a", "0"}});
}

void
FramePacket::AddResponses()
{
    for (const int syndrome : {0x1f, 0x2c, 0x60, 0x61})
    {
        Frame ack = MakeFrame(Opcode::ACKNOWLEDGE);
        ack.syndrome = syndrome;
        ack.msn = 77;
        Add(ack,
            86,
            {{"infiniband.bth.opcode", "17"},
             {"infiniband.aeth.syndrome", to_string(syndrome)},
             {"infiniband.aeth.msn", "77"},
             {"infiniband.reserved", "00"},
             {"ip.dsfield.ecn", "0"}});
    }
    Add(MakeFrame(Opcode::ACKNOWLEDGE, 0, Frame::ECHO), 86, {{"infiniband.reserved", "40"}});

    Frame nak = MakeFrame(Opcode::ACKNOWLEDGE, 0, Frame::SELECTIVE | Frame::TELEMETRY);
    nak.syndrome = SYNDROME_SEQUENCE;
    nak.selectivePsn = 5000;
    nak.telemetryHops = 3;
    Add(nak,
        m_format.GetAckSize(WireFormat::SELECTIVE_PSN + m_format.GetTelemetryBytes(3)),
        {{"infiniband.aeth.syndrome", "96"}});

    Frame cnp = MakeFrame(Opcode::CNP);
    cnp.priority = PRIORITIES;
    Add(cnp,
        m_format.GetCnpSize(),
        {{"infiniband.bth.opcode", "129"},
         {"infiniband.reserved", "40"},
         {"ip.dsfield.dscp", "48"},
         {"ip.len", "60"}});
}

void
FramePacket::AddPfcAndForeign()
{
    Frame pfc = MakeFrame(Opcode::PFC);
    pfc.paused = 1 << 3 | 1 << 7;
    pfc.resumed = 1 << 0;
    pfc.psn = 65535;
    Add(pfc,
        m_format.GetPfcSize(),
        {{"eth.src", "02:00:00:50:00:09"},
         {"eth.dst", "01:80:c2:00:00:01"},
         {"macc.opcode", "0x0101"},
         {"macc.cbfc.enbv", "0x0089"},
         {"macc.cbfc.pause_time.c0", "0"},
         {"macc.cbfc.pause_time.c3", "65535"},
         {"macc.cbfc.pause_time.c4", "0"},
         {"macc.cbfc.pause_time.c7", "65535"}});

    Frame foreign = MakeFrame(Opcode::FOREIGN);
    EthernetHeader ethernet(false);
    ethernet.SetLengthType(0x88b5); // For experiments.
    foreign.GetAnnex().packet = Create<Packet>(10);
    foreign.annex->packet->AddHeader(ethernet);
    Add(foreign, m_format.GetForeignSize(24), {{"eth.type", "0x88b5"}});
    EXPECT_EQ(foreign.annex->packet->GetSize(), 24U);

    Frame marked = MakeFrame(Opcode::FOREIGN, 0, Frame::ECN_CAPABLE | Frame::MARKED);
    PlainIpv4Header ip;
    ip.ecn = PlainIpv4Header::ECT0;
    ip.protocol = 253; // For experiments.
    ethernet.SetLengthType(PlainIpv4Header::ETHER_TYPE);
    marked.GetAnnex().packet = Create<Packet>();
    marked.annex->packet->AddHeader(ip);
    marked.annex->packet->AddHeader(ethernet);
    Add(marked, m_format.GetForeignSize(34), {{"ip.dsfield.ecn", "3"}});
}

TEST_F(FramePacket, TsharkAndScapyReadEveryKind)
{
    for (const uint8_t hops : {0, 5})
    {
        for (const uint32_t payload : {0, 1, 2, 3, 4, 8, 12, 13, 16, 32, 64, 256, 1000, 4096})
        {
            for (int code = 0; code <= 0x10; ++code)
            {
                AddData(code, code == 0x0c ? 0 : payload, hops);
            }
        }
    }
    AddMarkings();
    AddResponses();
    AddPfcAndForeign();
    Check();
}

TEST_F(FramePacket, TheCheckFindsAWrongIcrc)
{
    std::vector<uint8_t> bytes = GetBytes(MakeFrame(Opcode::ACKNOWLEDGE));
    bytes.back() ^= 1;
    Write(bytes);
    EXPECT_NONFATAL_FAILURE(Check(), "scapy makes it");
}

TEST_F(FramePacket, TheCheckFindsAMalformedFrame)
{
    std::vector<uint8_t> bytes = GetBytes(MakeFrame(Opcode::PFC));
    bytes.resize(20);
    Write(bytes);
    EXPECT_NONFATAL_FAILURE(Check(), "Malformed");
}

TEST_F(FramePacket, SelectivePsnAndTelemetryFollowTheAeth)
{
    Frame nak = MakeFrame(Opcode::ACKNOWLEDGE, 0, Frame::SELECTIVE | Frame::TELEMETRY);
    nak.selectivePsn = 0xabcdef;
    nak.telemetryHops = 2;
    nak.GetAnnex().hops = {{0x712345 * NANOSECOND, 0x9678900, 1 << 30, ByteTime(400 * GBPS)}};
    const std::vector<uint8_t> bytes = GetBytes(nak);
    const std::vector<uint8_t> expected{0,    0xab, 0xcd, 0xef, 0x12, 0x34, 0x51, 0x90,
                                        0x67, 0x89, 0xff, 0xff, 0,    0,    0,    0,
                                        0,    0,    0,    0,    0,    2,    0,    1};
    EXPECT_EQ(std::vector(bytes.begin() + 58, bytes.end() - 4), expected);
}

} // namespace

} // namespace ns3::rdma
