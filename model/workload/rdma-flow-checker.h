// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FLOW_CHECKER_H
#define RDMA_FLOW_CHECKER_H

#include "ns3/rdma-topology.h"

#include <unordered_map>
#include <vector>

namespace ns3::rdma
{

/**
 * Refuses flows that a topology cannot carry, before a simulation starts.
 *
 * Hosts that can reach one hub switch, and be reached from it, can reach each other. That settles
 * nearly every flow in constant time. Any other source costs one search, which is remembered.
 */
class FlowChecker
{
  public:
    /// @param topology which must outlive the checker
    explicit FlowChecker(const Topology& topology);

    /// @throw InputError unless these are two hosts, with a route for the data and for its ACKs
    void Check(NodeId source, NodeId destination);

    /// @throw InputError unless Check passes for any two hosts
    void CheckAllPairs();
    /// @throw InputError unless Check passes for any two of @p hosts
    void CheckAllPairs(const std::vector<NodeId>& hosts);

  private:
    void CheckHost(NodeId node, const char* role) const;
    /// @return the nodes that @p origin has a route to or, if not @p forwards, a route from
    std::vector<bool> Search(NodeId origin, bool forwards) const;
    /// @return the nodes with routes both to and from @p origin
    std::vector<bool> SearchBothWays(NodeId origin) const;
    const std::vector<bool>& GetPeers(NodeId source);

    const Topology& m_topology;
    std::vector<bool> m_joinsHub;
    std::unordered_map<NodeId, std::vector<bool>> m_peers;
};

} // namespace ns3::rdma

#endif // RDMA_FLOW_CHECKER_H
