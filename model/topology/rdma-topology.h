// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOPOLOGY_H
#define RDMA_TOPOLOGY_H

#include "ns3/rdma-units.h"

#include <memory>
#include <vector>

namespace ns3::rdma
{

/// What a link is made of. Both directions are alike.
struct LinkProperties
{
    BitsPerSecond rate{100 * GBPS};
    Picoseconds delay{MICROSECOND}; ///< One way. Zero is legal.
    double loss{0};                 ///< The probability that a frame is lost.
};

/// A cable between two nodes. Several may join the same pair.
struct Link : LinkProperties
{
    NodeId a;
    NodeId b;
    PortId portA;
    PortId portB;
    bool directed; ///< Routes cross it only from a to b. PFC frames still go back.
};

/// A node's view of one of its links.
struct Adjacency
{
    NodeId peer;
    PortId peerPort;
    uint32_t link; ///< Index into Topology::GetLinks.
    bool outgoing; ///< False at the far end of a directed link.
};

/// The family that a topology was built from, for routings and workloads that use its geometry.
class Shape
{
  public:
    virtual ~Shape() = default;
};

/// A graph of hosts and switches. It needs no running simulation.
class Topology
{
  public:
    /// @return the new host. Nodes are numbered from 0 in the order added.
    NodeId AddHost();
    /// @return the new switch
    NodeId AddSwitch();

    /**
     * Join two nodes through a new port on each.
     * @return the link's index
     * @throw InputError for a node that does not exist, a loop or properties out of range
     */
    uint32_t AddLink(NodeId a,
                     NodeId b,
                     const LinkProperties& properties = {},
                     bool directed = false);

    /// @throw InputError for properties out of range
    void SetLinkProperties(uint32_t link, const LinkProperties& properties);

    uint32_t GetNNodes() const
    {
        return m_ports.size();
    }

    bool IsHost(NodeId node) const
    {
        return m_isHost[node];
    }

    /// @return whether frames may pass through: a switch, or any host of a graph with no switch
    bool Forwards(NodeId node) const
    {
        return !IsHost(node) || m_hosts.size() == m_ports.size();
    }

    /// @return the hosts, ascending. The built-in topologies number them before the switches.
    const std::vector<NodeId>& GetHosts() const
    {
        return m_hosts;
    }

    const std::vector<Link>& GetLinks() const
    {
        return m_links;
    }

    /// @return the node's links, indexed by PortId
    const std::vector<Adjacency>& GetPorts(NodeId node) const
    {
        return m_ports[node];
    }

    const Link& GetLink(NodeId node, PortId port) const
    {
        return m_links[m_ports[node][port].link];
    }

    /// Call it last: a further link would make the shape untrue, and so removes it.
    void SetShape(std::shared_ptr<const Shape> shape)
    {
        m_shape = std::move(shape);
    }

    /// @return the geometry if the topology was built as a T, or else null
    template <typename T>
    const T* GetShape() const
    {
        return dynamic_cast<const T*>(m_shape.get());
    }

  private:
    NodeId AddNode(bool isHost);

    std::vector<std::vector<Adjacency>> m_ports;
    std::vector<bool> m_isHost;
    std::vector<NodeId> m_hosts;
    std::vector<Link> m_links;
    std::shared_ptr<const Shape> m_shape;
};

} // namespace ns3::rdma

#endif // RDMA_TOPOLOGY_H
