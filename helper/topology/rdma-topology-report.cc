// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology-report.h"

#include "rdma-routing-spec.h"

#include "ns3/rdma-dependency-check.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-fat-cube.h"
#include "ns3/rdma-graph-figures.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using Json = nlohmann::ordered_json;

/// A JSON object of figures, with their exactness to follow them.
struct FigureList
{
    Json values;
    Json marks;

    template <typename T>
    void Add(const char* name, const GraphFigure<T>& figure)
    {
        constexpr std::array NAMES{"exact", "upper bound", "lower bound", "sampled"};
        values[name] = figure.value ? Json(*figure.value) : Json();
        marks[name] = NAMES[static_cast<size_t>(figure.exactness)];
    }

    template <typename T>
    void AddExact(const char* name, T value)
    {
        Add(name, GraphFigure<T>{value});
    }
};

template <typename T>
GraphFigure<T>
Scale(GraphFigure<T> figure, T factor)
{
    if (figure.value)
    {
        *figure.value *= factor;
    }
    return figure;
}

void
AddGraphFigures(FigureList& list, const Topology& topology)
{
    const RouterGraph graph(topology);
    const std::vector<uint32_t> degrees = graph.GetDegrees();
    const auto [least, most] = std::minmax_element(degrees.begin(), degrees.end());
    const uint64_t degree = degrees.empty() ? 0 : *most;
    const size_t links = graph.GetLinks().size();
    list.AddExact("hosts", topology.GetHosts().size());
    list.AddExact("routers", graph.GetNRouters());
    list.AddExact("links", links);
    list.AddExact("host_links", topology.GetLinks().size() - links);
    list.AddExact("directed", graph.IsDirected());
    list.AddExact("connected", graph.IsConnected());
    list.AddExact("degree", degree);
    list.AddExact("min_degree", degrees.empty() ? 0 : *least);

    const auto [diameter, mean] = MeasureDistances(graph);
    list.Add("diameter", diameter);
    list.Add("mean_distance", mean);
    list.Add("traffic_density",
             Scale(mean, double(graph.GetNRouters()) / std::max<size_t>(1, links)));
    list.Add("cost_factor", Scale(diameter, degree));
    list.Add("bisection", MeasureBisection(graph));
    const auto nodeConnectivity = MeasureNodeConnectivity(graph);
    list.Add("node_connectivity", nodeConnectivity);
    list.Add("link_connectivity", MeasureLinkConnectivity(graph));
    list.Add("fault_diameter", MeasureFaultDiameter(graph, nodeConnectivity, diameter));
}

void
AddRoutingFigures(FigureList& list, const Topology& topology, const Routing& routing)
{
    const RoutingTraits traits = routing.GetTraits();
    const auto cycle = FindDependencyCycle(topology, routing);
    const bool certain = cycle || traits.deadlockFree || traits.byAnchor;
    list.AddExact("lanes", routing.GetNLanes());
    list.AddExact("minimal", traits.minimal);
    list.Add("deadlock_free",
             GraphFigure<bool>{!cycle, certain ? Exactness::EXACT : Exactness::SAMPLED});
    for (const LaneChannel& channel : cycle.value_or(DependencyCycle{}).channels)
    {
        list.values["dependency_cycle"].push_back({{"from", channel.from},
                                                   {"from_port", channel.fromPort},
                                                   {"to", channel.to},
                                                   {"to_port", channel.toPort},
                                                   {"lane", channel.lane}});
    }
}

/// @return the costs of a fat cube, or null if it is past the limits
Json
DescribeCosts(uint32_t d, uint32_t m, uint32_t f, uint32_t ports)
{
    try
    {
        const FatCube cube(d, m, f, ports);
        return {{"processors", cube.GetNProcessors()},
                {"routers", cube.GetNRouters()},
                {"ports", cube.GetPorts()},
                {"radix", cube.GetRadix()},
                {"links", cube.GetNCubeLinks()},
                {"bisection", cube.GetBisection()},
                {"crossbar_cost", cube.GetCrossbarCost()}};
    }
    catch (const InputError&)
    {
        return nullptr;
    }
}

Json
CompareRouterModels(const FatCube& cube)
{
    uint32_t dimensions = 1;
    while (1U << dimensions < cube.GetNProcessors())
    {
        ++dimensions;
    }
    const auto compare = [&](uint32_t ports, uint32_t hypercubePorts) -> Json {
        return {{"fat_cube",
                 DescribeCosts(cube.GetDimensions(),
                               cube.GetProcessorsPerRouter(),
                               cube.GetLinksPerEdge(),
                               ports)},
                {"hypercube", DescribeCosts(dimensions, 1, 1, hypercubePorts)}};
    };
    const uint32_t k = std::max(2U, cube.GetPorts());
    return {{"one_port", compare(1, 1)},
            {"k_port", compare(k, k)},
            {"all_port", compare(cube.GetAllPortCount(), dimensions)}};
}

} // namespace

std::string
ReportTopology(const Topology& topology, const std::string& routing)
{
    const std::unique_ptr<Routing> function = MakeRouting(routing, topology);
    FigureList list;
    AddGraphFigures(list, topology);
    list.values["routing"] = routing;
    AddRoutingFigures(list, topology, *function);
    if (const auto* cube = topology.GetShape<FatCube>())
    {
        list.values["router_models"] = CompareRouterModels(*cube);
    }
    list.values["exactness"] = list.marks;
    return list.values.dump(2);
}

} // namespace ns3::rdma
