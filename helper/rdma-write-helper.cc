// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-write-helper.h"

#include "ns3/rdma-nic.h"
#include "ns3/rdma-write-application.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

WriteHelper::WriteHelper(NodeId remote, uint64_t bytes)
{
    m_factory.Set("Remote", UintegerValue(remote));
    m_factory.Set("Bytes", UintegerValue(bytes));
}

void
WriteHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    m_factory.Set(name, value);
}

ApplicationContainer
WriteHelper::Install(const NodeContainer& hosts) const
{
    ApplicationContainer applications;
    for (auto host = hosts.Begin(); host != hosts.End(); ++host)
    {
        const auto application = m_factory.Create<WriteApplication>();
        UintegerValue remote;
        application->GetAttribute("Remote", remote);
        if (const auto nic = (*host)->GetObject<Nic>(); !nic || nic->GetId() != remote.Get())
        {
            (*host)->AddApplication(application);
            applications.Add(application);
        }
    }
    return applications;
}

} // namespace ns3::rdma
