// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-direct-networks.h"
#include "ns3/rdma-graph-figures.h"
#include "ns3/rdma-topology-spec.h"

namespace ns3::rdma
{

namespace
{

/// @return the topology of @p spec, which no closed form or symmetry can then shorten work on
Topology
MakeShapeless(const std::string& spec)
{
    Topology topology = MakeTopology(spec);
    topology.SetShape(nullptr);
    return topology;
}

template <typename T>
void
ExpectFigure(const GraphFigure<T>& figure, double value, Exactness exactness = Exactness::EXACT)
{
    ASSERT_TRUE(figure.value);
    EXPECT_NEAR(*figure.value, value, 5e-5);
    EXPECT_EQ(figure.exactness, exactness);
}

TEST(GraphFigures, BinomialGraphsHaveTheirKnownSizesAndDistances)
{
    const std::vector<std::tuple<int, uint32_t, size_t, int, double>> rows{
        {8, 5, 20, 2, 1.2857},
        {12, 6, 36, 2, 1.4545},
        {13, 8, 52, 2, 1.3333},
        {64, 11, 352, 3, 2.1429},
        {1000, 20, 10000, 5, 3.3083},
        {4096, 23, 47104, 6, 4.1121}};
    for (const auto& [n, degree, links, diameter, mean] : rows)
    {
        SCOPED_TRACE(n);
        const Topology topology = MakeBinomialTopology(BinomialGraph(n));
        const RouterGraph graph(topology);
        EXPECT_THAT(graph.GetDegrees(), testing::Each(degree));
        EXPECT_EQ(graph.GetLinks().size(), links);
        ExpectFigure(MeasureDistances(graph).diameter, diameter);
        ExpectFigure(MeasureDistances(graph).mean, mean);
    }
}

TEST(GraphFigures, BinomialGraphsHaveTheirKnownFaultDiameters)
{
    uint32_t n = 6;
    for (int expected : {2, 1, 3, 2, 3, 3, 4, 3, 3, 3, 4})
    {
        SCOPED_TRACE(n);
        const BinomialGraph shape(n++);
        const Topology topology = MakeBinomialTopology(shape);
        const RouterGraph graph(topology);
        const auto connectivity = MeasureNodeConnectivity(graph);
        ExpectFigure(connectivity, shape.GetDegree());
        ExpectFigure(MeasureLinkConnectivity(graph), shape.GetDegree());
        ExpectFigure(MeasureFaultDiameter(graph, connectivity, {}), expected);
    }
}

TEST(GraphFigures, ShortCutsForShapesAgreeWithTheGeneralMethods)
{
    for (const char* spec : {"torus:k=4x3",
                             "torus:k=2x6",
                             "torus:k=4x4,directed=1",
                             "torus:k=2x2x2,directed=1",
                             "mesh:k=3x6",
                             "hypercube:n=4",
                             "fatcube:d=3,m=2,f=3",
                             "bmg:n=12"})
    {
        SCOPED_TRACE(spec);
        const Topology shaped = MakeTopology(spec);
        const Topology shapeless = MakeShapeless(spec);
        const RouterGraph quick(shaped);
        const RouterGraph slow(shapeless);
        for (auto measure : {MeasureBisection, MeasureNodeConnectivity, MeasureLinkConnectivity})
        {
            ExpectFigure(measure(quick), *measure(slow).value);
        }
        ExpectFigure(MeasureDistances(quick).mean, *MeasureDistances(slow).mean.value);
        const auto connectivity = MeasureNodeConnectivity(quick);
        ExpectFigure(
            MeasureFaultDiameter(quick, connectivity, MeasureDistances(quick).diameter),
            *MeasureFaultDiameter(slow, connectivity, MeasureDistances(slow).diameter).value);
    }
}

TEST(GraphFigures, TheSearchFindsKnownBisectionsAndCallsThemBounds)
{
    const std::vector<std::pair<const char*, int>> cases{
        {"torus:k=10x6", 2 * 6},
        {"mesh:k=7,n=2", 7 + 1},
        {"hypercube:n=6", 64 / 2},
        {"fattree:k=8", 128 / 2},
        {"leafspine:leaves=24,hosts=1,spines=3", 12 * 3}};
    for (const auto& [spec, links] : cases)
    {
        SCOPED_TRACE(spec);
        const Topology topology = MakeShapeless(spec);
        ExpectFigure(MeasureBisection(RouterGraph(topology)), links, Exactness::UPPER_BOUND);
    }
}

TEST(GraphFigures, SamplingFindsTheFaultDiameterOfAHypercube)
{
    const Topology topology = MakeTopology("hypercube:n=7");
    ExpectFigure(MeasureFaultDiameter(RouterGraph(topology), {7}, {7}),
                 7 + 1,
                 Exactness::LOWER_BOUND);
}

TEST(GraphFigures, APartedGraphHasNoDistances)
{
    Topology topology = MakeShapeless("mesh:k=2,n=2");
    topology.AddSwitch();
    const RouterGraph graph(topology);
    EXPECT_FALSE(MeasureDistances(graph).diameter.value);
    ExpectFigure(MeasureNodeConnectivity(graph), 0);
    ExpectFigure(MeasureLinkConnectivity(graph), 0);
    EXPECT_FALSE(MeasureFaultDiameter(graph, {0}, {}).value);
}

} // namespace

} // namespace ns3::rdma
