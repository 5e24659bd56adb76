// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/bulk-send-helper.h"
#include "ns3/config.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/packet-sink.h"
#include "ns3/rdma-version.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

namespace
{

class ForeignTraffic : public FabricTest
{
  protected:
    ~ForeignTraffic() override
    {
        Config::Reset();
    }

    /// @return the Gb/s of a TCP flow from host 2 to host 0, and of an RDMA flow from host 1
    std::pair<double, double> Share(const Settings& settings)
    {
        Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1448));
        // ns-3's timers suit the Internet, and would outlast the test.
        Config::SetDefault("ns3::TcpSocketBase::MinRto", StringValue("500us"));
        Config::SetDefault("ns3::TcpSocketBase::ClockGranularity", StringValue("1us"));
        Config::SetDefault("ns3::ArpL3Protocol::RequestJitter",
                           StringValue("ns3::ConstantRandomVariable[Constant=0]"));
        Build(MakeStar(3, {10 * GBPS}), settings);
        InternetStackHelper().Install(m_fabric->GetHosts());
        NetDeviceContainer devices;
        for (NodeId host = 0; host < 3; ++host)
        {
            devices.Add(m_fabric->GetDevice(host, 0));
        }
        const InetSocketAddress target(
            Ipv4AddressHelper("10.1.0.0", "255.255.0.0").Assign(devices).GetAddress(0),
            5000);
        BulkSendHelper("ns3::TcpSocketFactory", target).Install(m_fabric->GetNode(2));
        const auto sink = DynamicCast<PacketSink>(
            PacketSinkHelper("ns3::TcpSocketFactory", target).Install(m_fabric->GetNode(0)).Get(0));
        FlowMonitorHelper monitors;
        const Ptr<FlowMonitor> monitor = monitors.Install(m_fabric->GetHosts());
        const Nic::Ends ends = Connect(1, 0);
        ends.local->PostWrite(1000000000);

        Simulator::Stop(MilliSeconds(15));
        Simulator::Run();
        const uint64_t tcpBefore = sink->GetTotalRx();
        const uint64_t rdmaBefore = ends.remote->GetReceivedBytes();
        Simulator::Stop(MilliSeconds(8));
        Simulator::Run();
        EXPECT_GE(monitor->GetFlowStats().at(1).rxBytes, sink->GetTotalRx());
        EXPECT_EQ(ends.local->GetRetransmissions(), 0);
        return {(sink->GetTotalRx() - tcpBefore) / 1e6,
                (ends.remote->GetReceivedBytes() - rdmaBefore) / 1e6};
    }
};

TEST_F(ForeignTraffic, APacketWakesAnIdleFabric)
{
    Build(MakeStar(2, {10 * GBPS, MICROSECOND}), {});
    const Ptr<NetDevice> from = m_fabric->GetDevice(1, 0);
    const Ptr<NetDevice> to = m_fabric->GetDevice(0, 0);
    std::vector<Time> arrivals;
    to->SetReceiveCallback(
        MakeLambdaCallback<bool, Ptr<NetDevice>, Ptr<const Packet>, uint16_t, const Address&>(
            [&](Ptr<NetDevice>, Ptr<const Packet>, uint16_t, const Address&) {
                arrivals.push_back(Simulator::Now());
                return true;
            }));
    for (const int start : {100, 200})
    {
        Simulator::Schedule(MicroSeconds(start), &RunAction, [=] {
            from->Send(Create<Packet>(1212), to->GetAddress(), 0x88b5);
        });
    }
    Simulator::Run();
    // On each of two links, 1,250 bytes take 1 us, and so does the delay.
    EXPECT_EQ(arrivals, (std::vector{MicroSeconds(104), MicroSeconds(204)}));
}

TEST_F(ForeignTraffic, TcpGetsItsClassesShareOfABottleneck)
{
    const auto [tcp, rdma] = Share({{"Fabric::Weight3", "3"}});
    EXPECT_NEAR(tcp, 2.5 * 1448 / 1538, 0.1);
    EXPECT_NEAR(rdma, 7.5 * 1024 / 1106, 0.1);
}

TEST_F(ForeignTraffic, EcnMarksKeepTcpFromFillingItsQueue)
{
    Config::SetDefault("ns3::TcpSocketBase::UseEcn", StringValue("On"));
    Config::SetGlobal("ChecksumEnabled", StringValue("true"));
    const auto [tcp, rdma] = Share({{"Device::EcnKmin", "30000"}, {"Device::EcnKmax", "30000"}});
    EXPECT_NEAR(tcp, 5.0 * 1448 / 1538, 0.2);
    EXPECT_EQ(m_fabric->GetCounters().drops, 0);
    EXPECT_LT(m_fabric->GetStation(3).GetPort(0).classes[0].queueBytes, 50000);
}

TEST_F(ForeignTraffic, TcpLosesPacketsInItsLossyClassWhileRdmaDoesNot)
{
    const auto [tcp, rdma] = Share({{"Switch::LossyAlpha", "0.002"}});
    EXPECT_GT(m_fabric->GetCounters().drops, 0);
    EXPECT_GT(tcp, 1);
    EXPECT_NEAR(tcp * 1538 / 1448 + rdma * 1106 / 1024, 10, 0.2);
}

} // namespace

} // namespace ns3::rdma
