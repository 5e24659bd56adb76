// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-channel.h"

#include "rdma-fabric.h"
#include "rdma-net-device.h"

#include "ns3/double.h"
#include "ns3/rdma-time.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(FabricChannel);

TypeId
FabricChannel::GetTypeId()
{
    constexpr uint32_t NOT_AT_CONSTRUCTION = TypeId::ATTR_GET | TypeId::ATTR_SET;
    static TypeId tid =
        TypeId("ns3::rdma::FabricChannel")
            .SetParent<Channel>()
            .SetGroupName("Rdma")
            .AddAttribute("DataRate",
                          "The rate in each direction.",
                          NOT_AT_CONSTRUCTION,
                          DataRateValue(LinkProperties().rate),
                          MakeDataRateAccessor(&FabricChannel::SetRate, &FabricChannel::GetRate),
                          MakeDataRateChecker())
            .AddAttribute("Delay",
                          "The one-way delay. It cannot change once the link has carried a frame.",
                          NOT_AT_CONSTRUCTION,
                          TimeValue(MicroSeconds(1)),
                          MakeTimeAccessor(&FabricChannel::SetDelay, &FabricChannel::GetDelay),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("LossRate",
                          "The probability that a frame is lost.",
                          NOT_AT_CONSTRUCTION,
                          DoubleValue(0),
                          MakeDoubleAccessor(&FabricChannel::SetLoss, &FabricChannel::GetLoss),
                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

void
FabricChannel::Attach(Fabric& fabric, uint32_t link)
{
    m_fabric = &fabric;
    m_link = link;
}

void
FabricChannel::DoDispose()
{
    m_fabric = nullptr;
    Channel::DoDispose();
}

std::size_t
FabricChannel::GetNDevices() const
{
    return m_fabric ? 2 : 0;
}

Ptr<NetDevice>
FabricChannel::GetDevice(std::size_t i) const
{
    const Link& link = GetLink();
    return i == 0 ? m_fabric->GetDevice(link.a, link.portA)
                  : m_fabric->GetDevice(link.b, link.portB);
}

const Link&
FabricChannel::GetLink() const
{
    return m_fabric->GetTopology().GetLinks()[m_link];
}

DataRate
FabricChannel::GetRate() const
{
    return GetLink().rate;
}

void
FabricChannel::SetRate(DataRate rate)
{
    m_fabric->SetLinkProperties(m_link, {rate.GetBitRate(), GetLink().delay, GetLink().loss});
}

Time
FabricChannel::GetDelay() const
{
    return ToTime(GetLink().delay);
}

void
FabricChannel::SetDelay(Time delay)
{
    m_fabric->SetLinkProperties(m_link, {GetLink().rate, ToPicoseconds(delay), GetLink().loss});
}

double
FabricChannel::GetLoss() const
{
    return GetLink().loss;
}

void
FabricChannel::SetLoss(double loss)
{
    m_fabric->SetLinkProperties(m_link, {GetLink().rate, GetLink().delay, loss});
}

} // namespace ns3::rdma
