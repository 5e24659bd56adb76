// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-overlay-helper.h"

namespace ns3::rdma
{

void
OverlayHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    m_factory.Set(name, value);
}

Ptr<BinomialOverlay>
OverlayHelper::Install(Ptr<Fabric> fabric) const
{
    return Install(fabric, fabric->GetTopology().GetHosts());
}

Ptr<BinomialOverlay>
OverlayHelper::Install(Ptr<Fabric> fabric, std::vector<NodeId> hosts) const
{
    const auto overlay = m_factory.Create<BinomialOverlay>();
    overlay->Build(fabric, std::move(hosts));
    return overlay;
}

} // namespace ns3::rdma
