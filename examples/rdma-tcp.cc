// SPDX-License-Identifier: GPL-2.0-only

// ns-3's own TCP, from the last host to the first, beside the RDMA flows of a scenario.

#include "ns3/config.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-scenario-program.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/tcp-socket-factory.h"
#include "ns3/uinteger.h"

#include <iostream>

using namespace ns3;
using namespace ns3::rdma;

namespace
{

uint32_t g_unsent = 10000000;
uint64_t g_received = 0;
Time g_receivedAt;

void
Send(Ptr<Socket> socket, uint32_t room)
{
    if (const uint32_t bytes = std::min(room, g_unsent))
    {
        g_unsent -= socket->Send(Create<Packet>(bytes));
    }
}

void
Receive(Ptr<Socket> socket)
{
    while (const Ptr<Packet> packet = socket->Recv())
    {
        g_received += packet->GetSize();
        g_receivedAt = Simulator::Now();
    }
}

void
Accept(Ptr<Socket> socket, const Address& /* from */)
{
    socket->SetRecvCallback(MakeCallback(&Receive));
}

void
AddTcp(Scenario& scenario)
{
    // The defaults suit the Internet: a timeout of a second, and up to 10 ms before an ARP request.
    Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1448));
    Config::SetDefault("ns3::TcpSocketBase::MinRto", TimeValue(MilliSeconds(1)));
    Config::SetDefault("ns3::ArpL3Protocol::RequestJitter",
                       StringValue("ns3::ConstantRandomVariable"));

    const NodeContainer all = scenario.GetFabric()->GetHosts();
    const NodeContainer hosts(all.Get(0), all.Get(all.GetN() - 1));
    InternetStackHelper().Install(hosts);
    const NetDeviceContainer devices(hosts.Get(0)->GetDevice(0), hosts.Get(1)->GetDevice(0));
    const InetSocketAddress target(
        Ipv4AddressHelper("10.1.0.0", "255.255.0.0").Assign(devices).GetAddress(0),
        5000);

    const Ptr<Socket> sink = Socket::CreateSocket(hosts.Get(0), TcpSocketFactory::GetTypeId());
    sink->Bind(target);
    sink->Listen();
    sink->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(),
                            MakeCallback(&Accept));
    const Ptr<Socket> source = Socket::CreateSocket(hosts.Get(1), TcpSocketFactory::GetTypeId());
    source->SetSendCallback(MakeCallback(&Send));
    Simulator::ScheduleNow(&Socket::Connect, source, target);
}

} // namespace

int
main(int argc, char* argv[])
{
    ScenarioProgram program{__FILE__, "Send 10 MB by TCP, in a lossy class, beside RDMA flows."};
    program.prepare = AddTcp;
    program.report = [] {
        std::cout << "TCP delivered " << g_received << " bytes by " << g_receivedAt.As(Time::MS)
                  << '\n';
    };
    return program.Run(argc, argv);
}
