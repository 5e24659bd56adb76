// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-congestion-ops.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(CongestionOps);
NS_OBJECT_ENSURE_REGISTERED(NoCongestionControl);

TypeId
CongestionOps::GetTypeId()
{
    static TypeId tid = TypeId("ns3::rdma::CongestionOps").SetParent<Object>().SetGroupName("Rdma");
    return tid;
}

TypeId
NoCongestionControl::GetTypeId()
{
    static TypeId tid = TypeId("ns3::rdma::None")
                            .SetParent<CongestionOps>()
                            .SetGroupName("Rdma")
                            .AddConstructor<NoCongestionControl>();
    return tid;
}

Ptr<CongestionOps>
NoCongestionControl::Fork()
{
    return this;
}

CongestionNeeds
NoCongestionControl::GetNeeds() const
{
    return {CongestionNeeds::CLOCK_FREE};
}

} // namespace ns3::rdma
