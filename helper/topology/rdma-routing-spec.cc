// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-routing-spec.h"

#include "ns3/rdma-adaptive-routing.h"
#include "ns3/rdma-binomial-routing.h"
#include "ns3/rdma-dimension-order-routing.h"
#include "ns3/rdma-fat-cube.h"
#include "ns3/rdma-guarded-ecmp-routing.h"
#include "ns3/rdma-valiant-routing.h"

namespace ns3::rdma
{

namespace
{

using RoutingPointer = std::unique_ptr<Routing>;

/// @return the fixed routing of the topology's own family, if it has one within @p lanes
RoutingPointer
MakeGeometric(const Topology& topology, uint8_t lanes)
{
    RoutingPointer routing;
    if (auto cube = DimensionOrderRouting::FindCube(topology))
    {
        routing = std::make_unique<DimensionOrderRouting>(topology, std::move(*cube));
    }
    else if (const auto* graph = topology.GetShape<BinomialGraph>())
    {
        routing = std::make_unique<BinomialRouting>(topology, *graph);
    }
    return routing && routing->GetNLanes() <= lanes ? std::move(routing) : nullptr;
}

RoutingPointer
MakeGeneral(const Topology& topology, uint8_t lanes)
{
    if (auto ecmp = GuardedEcmpRouting::TryToMake(topology))
    {
        return ecmp;
    }
    // Spare lanes for detours are worth having, but not at the price of longer routes.
    auto fewer =
        std::make_unique<LayeredRouting>(topology, lanes - TurnOrder::GetLeastLanes(topology));
    if (fewer->GetTraits().minimal)
    {
        return std::make_unique<DetourRouting>(topology, std::move(fewer));
    }
    fewer.reset();
    return std::make_unique<LayeredRouting>(topology, lanes);
}

RoutingPointer
MakeDefault(const Topology& topology, uint8_t lanes)
{
    if (auto geometric = MakeGeometric(topology, lanes - TurnOrder::GetLeastLanes(topology)))
    {
        return std::make_unique<DetourRouting>(topology, std::move(geometric));
    }
    return MakeGeneral(topology, lanes);
}

RoutingPointer
ReadDimensionOrder(const Spec& spec, const Topology& topology)
{
    if (!topology.GetShape<Cube>() && !topology.GetShape<FatCube>())
    {
        spec.Refuse("dimension order needs a torus, mesh, hypercube or fatcube: use 'auto'");
    }
    return MakeDefault(topology, MAX_LANES);
}

RoutingPointer
ReadBinomial(const Spec& spec, const Topology& topology)
{
    if (!topology.GetShape<BinomialGraph>())
    {
        spec.Refuse("this routing needs the topology bmg: use 'auto'");
    }
    return MakeDefault(topology, MAX_LANES);
}

RoutingPointer
ReadLayered(const Spec& spec, const Topology& topology)
{
    const uint8_t least = TurnOrder::GetLeastLanes(topology);
    return std::make_unique<LayeredRouting>(topology,
                                            spec.GetInteger("lanes", least, MAX_LANES, MAX_LANES));
}

RoutingPointer
ReadValiant(const Spec& /* spec */, const Topology& topology)
{
    constexpr uint8_t LEG_LANES = 2;
    RoutingPointer leg = MakeGeometric(topology, LEG_LANES);
    if (!leg)
    {
        leg = std::make_unique<LayeredRouting>(topology, LEG_LANES);
    }
    return std::make_unique<DetourRouting>(
        topology,
        std::make_unique<ValiantRouting>(topology, std::move(leg)));
}

auto
MakeBuiltinRoutings()
{
    SpecRegistry<RoutingPointer, const Topology&> kinds("routing");
    kinds.Add("auto",
              "dor on cubes, binomial on bmg, and general on the rest",
              {},
              [](const Spec&, const Topology& t) { return MakeDefault(t, MAX_LANES); });
    kinds.Add("general",
              "ecmp where that cannot deadlock, as on a Clos fabric, and otherwise layered",
              {},
              [](const Spec&, const Topology& t) { return MakeGeneral(t, MAX_LANES); });
    kinds.Add(
        "ecmp",
        "all shortest paths on one lane, even if they can deadlock",
        {},
        [](const Spec&, const Topology& t) { return std::make_unique<ShortestPathRouting>(t); });
    kinds.Add("dor",
              "dimension order with datelines, on cubes and fat cubes",
              {},
              ReadDimensionOrder);
    kinds.Add("binomial", "shortest paths on bmg, the lowest jump first", {}, ReadBinomial);
    kinds.Add("layered",
              "up*/down* on any graph, with a further lane for each turn back up",
              {{"lanes", "the most that it may use (6)"}},
              ReadLayered);
    kinds.Add("adaptive",
              "any shortest path, chosen hop by hop, with auto on escape lanes",
              {},
              [](const Spec&, const Topology& t) {
                  return std::make_unique<AdaptiveRouting>(t, MakeDefault(t, MAX_LANES - 1));
              });
    kinds.Add("valiant", "by way of a random router for each connection", {}, ReadValiant);
    return kinds;
}

} // namespace

SpecRegistry<std::unique_ptr<Routing>, const Topology&>&
RoutingKinds()
{
    static auto kinds = MakeBuiltinRoutings();
    return kinds;
}

std::unique_ptr<Routing>
MakeRouting(const std::string& spec, const Topology& topology)
{
    return RoutingKinds().Make(Spec(spec), topology);
}

} // namespace ns3::rdma
