// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FAILURES_H
#define RDMA_FAILURES_H

#include "ns3/event-id.h"
#include "ns3/nstime.h"
#include "ns3/rdma-units.h"

#include <set>
#include <vector>

namespace ns3::rdma
{

class Fabric;

/// Which links and nodes of a fabric are down. A link works if it and both its ends are up.
class Failures
{
  public:
    explicit Failures(Fabric& fabric)
        : m_fabric(fabric)
    {
    }

    void SetLinkUp(uint32_t link, bool up, const Time& rerouteDelay);
    void SetNodeUp(NodeId node, bool up, const Time& rerouteDelay);

    bool IsLinkUp(uint32_t link) const
    {
        return m_working.empty() || m_working[link];
    }

  private:
    void Apply(const Time& rerouteDelay);

    Fabric& m_fabric;
    std::set<uint32_t> m_downLinks;
    std::set<NodeId> m_downNodes;
    std::vector<bool> m_working; ///< By link, from the first failure on.
    EventId m_reroute;           ///< The latest.
};

} // namespace ns3::rdma

#endif // RDMA_FAILURES_H
