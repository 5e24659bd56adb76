// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_BACKBONE_H
#define RDMA_BACKBONE_H

#include "rdma-breadth-first-search.h"
#include "rdma-topology.h"

namespace ns3::rdma
{

/**
 * A topology without its stubs, in flat arrays for searches.
 *
 * A stub is a host whose links all run both ways to one switch. The other nodes are vertices.
 * A host's anchor is the vertex that stands for it: a stub's switch, or else the host itself.
 * Anchors are numbered first, in the order of their nodes, whichever links are up.
 */
class Backbone
{
  public:
    using Vertex = uint32_t;

    /// A usable direction of a link, seen from one end.
    struct Arc
    {
        Vertex peer;
        PortId port; ///< On the vertex that the arc leaves.
        uint32_t link;
    };

    /// @param linkUp for each link, whether it can be used; empty if all can
    explicit Backbone(const Topology& topology, const std::vector<bool>& linkUp = {});

    uint32_t GetNVertices() const
    {
        return m_nodes.size();
    }

    uint32_t GetNAnchors() const
    {
        return m_anchors;
    }

    /// @return the node's own vertex, or a stub's anchor
    Vertex GetVertex(NodeId node) const
    {
        return m_vertices[node];
    }

    NodeId GetNode(Vertex vertex) const
    {
        return m_nodes[vertex];
    }

    bool IsStub(NodeId node) const
    {
        return m_nodes[m_vertices[node]] != node;
    }

    bool Forwards(Vertex vertex) const
    {
        return m_forwards[vertex];
    }

    /// @return the arcs that leave @p vertex, by ascending port
    const std::vector<Arc>& GetOut(Vertex vertex) const
    {
        return m_out[vertex];
    }

    /// @return the arcs that enter @p vertex
    const std::vector<Arc>& GetIn(Vertex vertex) const
    {
        return m_in[vertex];
    }

    /// @return whether all arcs have the same rate and delay
    bool IsUniform() const
    {
        return m_uniform;
    }

    /// Fill @p search with the paths to @p target that pass only through vertices that forward.
    void SearchTo(Vertex target, BreadthFirstSearch& search) const;

    /// Call @p visit with each arc that starts a shortest path from @p from, after SearchTo.
    template <typename Visit>
    void ForEachNearer(Vertex from, const std::vector<uint32_t>& distance, Visit visit) const
    {
        const uint32_t nearer = distance[from] - 1;
        for (const Arc& arc : m_out[from])
        {
            if (distance[arc.peer] == nearer && (nearer == 0 || m_forwards[arc.peer]))
            {
                visit(arc);
            }
        }
    }

    /// Throw an InputError if a table of all vertices by all anchors would be too large.
    void CheckTableSize() const;

    /// @return for each vertex, the lowest of those that frames can pass through and come back from
    std::vector<Vertex> FindTransitComponents() const;

  private:
    void NumberVertices(const Topology& topology);

    uint32_t m_anchors{0};
    bool m_uniform{true};
    std::vector<Vertex> m_vertices;
    std::vector<NodeId> m_nodes;
    std::vector<uint8_t> m_forwards;
    std::vector<std::vector<Arc>> m_out;
    std::vector<std::vector<Arc>> m_in;
};

} // namespace ns3::rdma

#endif // RDMA_BACKBONE_H
