// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WRITE_HELPER_H
#define RDMA_WRITE_HELPER_H

#include "ns3/application-container.h"
#include "ns3/node-container.h"
#include "ns3/object-factory.h"
#include "ns3/rdma-units.h"

namespace ns3::rdma
{

/// Installs WriteApplications.
class WriteHelper
{
  public:
    /// @param remote the target's number in the fabric's topology @param bytes of each message
    WriteHelper(NodeId remote, uint64_t bytes);

    void SetAttribute(const std::string& name, const AttributeValue& value);

    /// @return one application for each of @p hosts but the target itself
    ApplicationContainer Install(const NodeContainer& hosts) const;

  private:
    ObjectFactory m_factory{"ns3::rdma::WriteApplication"};
};

} // namespace ns3::rdma

#endif // RDMA_WRITE_HELPER_H
