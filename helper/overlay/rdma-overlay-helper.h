// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OVERLAY_HELPER_H
#define RDMA_OVERLAY_HELPER_H

#include "ns3/object-factory.h"
#include "ns3/rdma-binomial-overlay.h"

namespace ns3::rdma
{

/// Makes a BinomialOverlay of a fabric's hosts.
class OverlayHelper
{
  public:
    void SetAttribute(const std::string& name, const AttributeValue& value);

    /// @return an overlay of all hosts, ranked by number @throw InputError with the cause
    Ptr<BinomialOverlay> Install(Ptr<Fabric> fabric) const;

    /// @param hosts the members' numbers in the fabric's topology, by rank
    Ptr<BinomialOverlay> Install(Ptr<Fabric> fabric, std::vector<NodeId> hosts) const;

  private:
    ObjectFactory m_factory{"ns3::rdma::BinomialOverlay"};
};

} // namespace ns3::rdma

#endif // RDMA_OVERLAY_HELPER_H
