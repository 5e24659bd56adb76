// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-dependency-check.h"

#include "rdma-dependency-graph.h"

#include "ns3/rdma-hash.h"

#include <stdexcept>

namespace ns3::rdma
{

namespace
{

/// Follows frames to one destination at a time, and adds what they wait for to a graph.
class RouteWalker
{
  public:
    RouteWalker(const Topology& topology, const Routing& routing)
        : m_topology(topology),
          m_routing(routing),
          m_lanes(routing.GetNLanes()),
          m_graph(topology, m_lanes),
          m_latestStop(topology.GetNNodes(), NO_STOP)
    {
    }

    /// Follow the frames that start at each of @p sources, as if they were of one connection.
    void Walk(const std::vector<NodeId>& sources, NodeId destination, uint32_t entropy)
    {
        m_destination = destination;
        for (NodeId source : sources)
        {
            if (source != destination)
            {
                FindStop(source, 0, 0);
            }
        }
        for (uint32_t next = 0; next < m_stops.size(); ++next)
        {
            const Stop stop = m_stops[next];
            Leave({stop.node, sources[0], destination, entropy, stop.lane, stop.state}, stop.row);
        }
        for (const auto& [channel, stop] : m_arrivals)
        {
            m_graph.AddWaits(channel, m_rows.data() + m_stops[stop].row);
        }
        for (const Stop& stop : m_stops)
        {
            m_latestStop[stop.node] = NO_STOP;
        }
        m_stops.clear();
        m_rows.clear();
        m_arrivals.clear();
    }

    const DependencyGraph& GetGraph() const
    {
        return m_graph;
    }

  private:
    static constexpr uint32_t NO_STOP = std::numeric_limits<uint32_t>::max();

    /// A node, and the lane and state with which frames reach it.
    struct Stop
    {
        NodeId node;
        uint8_t lane;
        uint8_t state;
        uint32_t earlier; ///< Another at the same node.
        size_t row;       ///< In m_rows: the channels that frames wait for here.
    };

    uint32_t FindStop(NodeId node, uint8_t lane, uint8_t state)
    {
        for (uint32_t stop = m_latestStop[node]; stop != NO_STOP; stop = m_stops[stop].earlier)
        {
            if (m_stops[stop].lane == lane && m_stops[stop].state == state)
            {
                return stop;
            }
        }
        m_stops.push_back({node, lane, state, m_latestStop[node], m_rows.size()});
        m_rows.resize(m_rows.size() + m_graph.GetNWords(node));
        return m_latestStop[node] = m_stops.size() - 1;
    }

    void Leave(const RouteQuery& query, size_t row)
    {
        const Hops escapes = m_routing.GetEscapeHops(query, m_scratch);
        for (const Hop& hop : escapes)
        {
            Take(query.at, hop, true, row);
        }
        for (const Hop& hop : m_routing.GetHops(query, m_scratch))
        {
            Take(query.at, hop, escapes.count == 0 || !m_routing.IsAdaptiveLane(hop.lane), row);
        }
    }

    void Take(NodeId node, const Hop& hop, bool waits, size_t row)
    {
        const auto& ports = m_topology.GetPorts(node);
        if (hop.port >= ports.size() || hop.lane >= m_lanes)
        {
            throw std::logic_error("the routing names a port or a lane that node " +
                                   std::to_string(node) + " does not have");
        }
        const auto channel = m_graph.GetChannel(node, hop);
        if (waits && channel != DependencyGraph::NO_CHANNEL)
        {
            m_graph.Mark(node, channel, m_rows.data() + row);
        }
        if (ports[hop.port].peer != m_destination)
        {
            const uint32_t stop = FindStop(ports[hop.port].peer, hop.lane, hop.state);
            if (channel != DependencyGraph::NO_CHANNEL)
            {
                m_arrivals.emplace_back(channel, stop);
            }
        }
    }

    const Topology& m_topology;
    const Routing& m_routing;
    uint8_t m_lanes;
    DependencyGraph m_graph;
    NodeId m_destination{0};
    std::vector<uint32_t> m_latestStop;
    std::vector<Stop> m_stops;
    std::vector<uint64_t> m_rows;
    std::vector<std::pair<DependencyGraph::Channel, uint32_t>> m_arrivals;
    std::vector<Hop> m_scratch;
};

/// @return for each anchor that has one, a host that it can still reach
std::vector<NodeId>
PickHostOfEachAnchor(const Topology& topology, const Backbone& backbone, const Routing& routing)
{
    std::vector<NodeId> hosts;
    std::vector<bool> picked(backbone.GetNAnchors());
    std::vector<Hop> scratch;
    for (NodeId host : topology.GetHosts())
    {
        const auto anchor = backbone.GetVertex(host);
        const NodeId node = backbone.GetNode(anchor);
        if (!picked[anchor] &&
            (node == host || routing.GetHops({node, host, host, 0, 0, 0}, scratch).count != 0))
        {
            picked[anchor] = true;
            hosts.push_back(host);
        }
    }
    return hosts;
}

void
WalkEachConnection(RouteWalker& walker,
                   const std::vector<NodeId>& hosts,
                   NodeId destination,
                   uint32_t entropies)
{
    for (NodeId source : hosts)
    {
        const uint32_t first = Scramble(uint64_t{source} << 32 | destination);
        for (uint32_t i = 0; i < entropies; ++i)
        {
            walker.Walk({source}, destination, Scramble(first + i));
        }
    }
}

} // namespace

std::string
DependencyCycle::Describe() const
{
    std::string text;
    for (const LaneChannel& channel : channels)
    {
        text += "node " + std::to_string(channel.from) + " port " +
                std::to_string(channel.fromPort) + " lane " + std::to_string(channel.lane) + " -> ";
    }
    return channels.empty() ? text : text + "node " + std::to_string(channels.back().to);
}

std::optional<DependencyCycle>
FindDependencyCycle(const Topology& topology, const Routing& routing)
{
    return routing.GetTraits().deadlockFree ? std::nullopt : WalkDependencies(topology, routing);
}

std::optional<DependencyCycle>
WalkDependencies(const Topology& topology, const Routing& routing, uint32_t entropies)
{
    const Backbone backbone(topology);
    std::vector<NodeId> anchors(backbone.GetNAnchors());
    for (Backbone::Vertex anchor = 0; anchor < anchors.size(); ++anchor)
    {
        anchors[anchor] = backbone.GetNode(anchor);
    }
    const bool byAnchor = routing.GetTraits().byAnchor;
    const std::vector<NodeId> destinations =
        byAnchor ? PickHostOfEachAnchor(topology, backbone, routing) : topology.GetHosts();

    RouteWalker walker(topology, routing);
    size_t nextLook = 1;
    for (size_t done = 0; done < destinations.size(); ++done)
    {
        // An unsafe routing shows it early, so it pays to look now and then.
        if (done == nextLook)
        {
            nextLook *= 8;
            if (auto cycle = walker.GetGraph().FindCycle())
            {
                return cycle;
            }
        }
        if (byAnchor)
        {
            walker.Walk(anchors, destinations[done], 0);
        }
        else
        {
            WalkEachConnection(walker, destinations, destinations[done], entropies);
        }
    }
    return walker.GetGraph().FindCycle();
}

} // namespace ns3::rdma
