// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guidance.h"

#include "ns3/double.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-time.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Guidance);

TypeId
Guidance::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Guidance")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<Guidance>()
            .AddAttribute("Interval",
                          "The time between a receiver's reviews of its flows. 0 gives 10 us, or "
                          "the fabric's longest round trip if that is more.",
                          TimeValue(Time(0)),
                          MakeTimeAccessor(&Guidance::m_interval),
                          MakeTimeChecker(Time(0), Seconds(1)))
            .AddAttribute("Utilization",
                          "The sum of a receiver's guides, as a share of its link.",
                          DoubleValue(1.1),
                          MakeDoubleAccessor(&Guidance::m_utilization),
                          MakeDoubleChecker<double>(0.1, 4))
            .AddAttribute(
                "WindowGain",
                "A sender's limit on bytes in flight, in base RTTs at the guide's rate. Before its "
                "first guide the limit is one bandwidth-delay product. 0 lifts both limits.",
                DoubleValue(1),
                MakeDoubleAccessor(&Guidance::m_windowGain),
                MakeDoubleChecker<double>(0, 1000))
            .AddAttribute("EqualShare",
                          "The share of a link that is divided equally whatever the lead, so that "
                          "no flow starves.",
                          DoubleValue(0.1),
                          MakeDoubleAccessor(&Guidance::m_equalShare),
                          MakeDoubleChecker<double>(0.001, 1))
            .AddAttribute("Lead",
                          "How far flows with fewer bytes left are favoured, until a policy says "
                          "otherwise. 0 is the C/N rule.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Guidance::m_lead),
                          MakeDoubleChecker<double>(-10, 10));
    return tid;
}

void
Guidance::Install(Ptr<Fabric> fabric)
{
    if (fabric->GetObject<Guidance>())
    {
        throw InputError("this fabric has guidance already");
    }
    fabric->ApplyChanges();
    m_settings = {ToPicoseconds(m_interval), m_utilization, m_windowGain, m_equalShare};
    if (m_settings.interval == 0)
    {
        m_settings.interval = 10 * MICROSECOND;
        for (const PathSummary& path : fabric->GetExtremePaths())
        {
            m_settings.interval = std::max(m_settings.interval, 2 * path.delay);
        }
    }
    fabric->AggregateObject(this);
    for (const auto& station : fabric->GetStations())
    {
        if (Nic* nic = station->GetNic())
        {
            m_receivers.push_back(std::make_shared<ReceiverGuide>(*station, m_settings));
            m_receivers.back()->Steer({1, m_lead});
            nic->SetGuide(m_receivers.back());
        }
    }
}

} // namespace ns3::rdma
