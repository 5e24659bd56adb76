// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-graph-algorithms.h"

#include <algorithm>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range_core.hpp>
#include <limits>

namespace ns3::rdma
{

namespace
{

struct Edge
{
    int64_t weight;
    size_t index; ///< In the list that the graph was made from.
};

using StaticGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge>;

StaticGraph
MakeStaticGraph(uint32_t vertices, const std::vector<WeightedArc>& arcs)
{
    std::vector<std::pair<size_t, size_t>> ends(arcs.size());
    std::vector<Edge> edges(arcs.size());
    for (size_t i = 0; i < arcs.size(); ++i)
    {
        ends[i] = {arcs[i].from, arcs[i].to};
        edges[i] = {arcs[i].weight, i};
    }
    return {boost::edges_are_unsorted_multi_pass,
            ends.begin(),
            ends.end(),
            edges.begin(),
            vertices};
}

template <typename T>
auto
ByVertex(std::vector<T>& values)
{
    return boost::make_iterator_property_map(values.begin(), boost::identity_property_map());
}

} // namespace

std::vector<uint32_t>
FindStrongComponents(uint32_t vertices, const std::vector<WeightedArc>& arcs)
{
    const StaticGraph graph = MakeStaticGraph(vertices, arcs);
    std::vector<uint32_t> components(vertices);
    std::vector<uint32_t> lowest(boost::strong_components(graph, ByVertex(components)), vertices);
    for (uint32_t vertex = 0; vertex < vertices; ++vertex)
    {
        uint32_t& name = lowest[components[vertex]];
        name = std::min(name, vertex);
        components[vertex] = name;
    }
    return components;
}

std::vector<int64_t>
FindLeastCosts(uint32_t vertices,
               const std::vector<WeightedArc>& arcs,
               uint32_t source,
               PathCost cost)
{
    constexpr int64_t INFINITE = std::numeric_limits<int64_t>::max();
    const auto combine = [cost](int64_t a, int64_t b) {
        return cost == PathCost::LARGEST ? std::max(a, b) : a + std::min(b, INFINITE - a);
    };
    const StaticGraph graph = MakeStaticGraph(vertices, arcs);
    std::vector<int64_t> costs(vertices);
    boost::dijkstra_shortest_paths_no_color_map(graph,
                                                source,
                                                boost::dummy_property_map(),
                                                ByVertex(costs),
                                                get(&Edge::weight, graph),
                                                get(boost::vertex_index, graph),
                                                std::less<>(),
                                                combine,
                                                INFINITE,
                                                int64_t{0},
                                                boost::default_dijkstra_visitor());
    return costs;
}

struct FlowNetwork::Graph
{
    StaticGraph graph;
    std::vector<StaticGraph::edge_descriptor> reverses;
    std::vector<int64_t> residuals;
};

FlowNetwork::FlowNetwork(uint32_t vertices, const std::vector<WeightedArc>& arcs)
{
    std::vector<WeightedArc> pairs;
    for (const WeightedArc& arc : arcs)
    {
        pairs.insert(pairs.end(), {arc, {arc.to, arc.from, 0}});
    }
    m_graph = std::make_unique<Graph>(Graph{MakeStaticGraph(vertices, pairs), {}, {}});
    auto& [graph, reverses, residuals] = *m_graph;
    reverses.resize(pairs.size());
    residuals.resize(pairs.size());
    for (const auto& edge : boost::make_iterator_range(edges(graph)))
    {
        reverses[graph[edge].index ^ 1] = edge;
    }
}

FlowNetwork::~FlowNetwork() = default;

int64_t
FlowNetwork::GetMaxFlow(uint32_t source, uint32_t sink)
{
    auto& [graph, reverses, residuals] = *m_graph;
    const auto index = get(&Edge::index, graph);
    return boost::boykov_kolmogorov_max_flow(
        graph,
        get(&Edge::weight, graph),
        boost::make_iterator_property_map(residuals.begin(), index),
        boost::make_iterator_property_map(reverses.begin(), index),
        get(boost::vertex_index, graph),
        source,
        sink);
}

} // namespace ns3::rdma
