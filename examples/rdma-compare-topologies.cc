// SPDX-License-Identifier: GPL-2.0-only

// Compares cubes, a fat cube, a binomial graph and a fat tree of equal size, by cost and speed.

#include "ns3/rdma-program.h"
#include "ns3/rdma-series-run.h"
#include "ns3/rdma-topology-layout.h"
#include "ns3/rdma-topology-spec.h"

#include <boost/format.hpp>
#include <iostream>

using namespace ns3::rdma;

namespace
{

/// The sizes that a fat tree and a hypercube have in common.
const std::map<std::string, std::vector<std::string>> TOPOLOGIES{
    {"16", {"torus:k=4,n=2", "hypercube:n=4", "fatcube:d=2,m=4,f=2", "bmg:n=16", "fattree:k=4"}},
    {"128", {"torus:k=8x4x4", "hypercube:n=7", "fatcube:d=5,m=4,f=2", "bmg:n=128", "fattree:k=8"}},
    {"1024",
     {"torus:k=16x8x8", "hypercube:n=10", "fatcube:d=7,m=8,f=4", "bmg:n=1024", "fattree:k=16"}}};

constexpr const char* ROW = "%-20s %7s %6s %5s %11s %10.2f %11.1f %10.1f\n";

struct Cost
{
    size_t routers{0};
    size_t radix{0};
    size_t crosspoints{0}; ///< The squares of the routers' ports, summed.
};

Cost
MeasureCost(const Topology& topology)
{
    const TopologyLayout layout(topology);
    Cost cost{layout.GetRouters().size()};
    for (const NodeId router : layout.GetRouters())
    {
        const size_t ports = topology.GetPorts(router).size();
        cost.radix = std::max(cost.radix, ports);
        cost.crosspoints += ports * ports;
    }
    return cost;
}

/// @return the completion times of a workload's flows, in picoseconds
SampleFigures
Simulate(ScenarioOptions options, const std::string& workload)
{
    options.workload = workload;
    const RunSummary summary = RunOneOfSeries(options, &Scenario::Run);
    if (summary.flows.all.completed < summary.flows.all.flows)
    {
        throw InputError(workload + " did not finish on " + options.topology + ": " +
                         summary.diagnostics.back());
    }
    return *summary.flows.all.completionTime;
}

void
PrintRow(const ScenarioOptions& options)
{
    constexpr uint64_t BYTES = 1000000; // From each host.
    const Topology topology = MakeTopology(options.topology);
    const Cost cost = MeasureCost(topology);
    const uint64_t share = BYTES / (topology.GetHosts().size() - 1);
    const auto gbps = [](double time) { return 8.0 * BYTES * NANOSECOND / time; };
    const double ping = Simulate(options, "uniform:size=64,flows=16,interval=20us").mean;
    const double permutation = Simulate(options, "permutation:size=" + std::to_string(BYTES)).mean;
    // All its flows start at once, so the slowest takes as long as the whole.
    const std::string window = ",window=" + std::to_string(topology.GetHosts().size());
    const double allToAll =
        Simulate(options, "alltoall:size=" + std::to_string(share) + window).max;
    std::cout << boost::format(ROW) % options.topology % cost.routers % topology.GetLinks().size() %
                     cost.radix % cost.crosspoints % (ping / MICROSECOND) % gbps(permutation) %
                     gbps(allToAll)
              << std::flush;
}

void
Run(int argc, char* argv[])
{
    std::string hosts = "128";
    ScenarioOptions options;
    options.cc = "none";
    options.routing = "auto";
    StrictCommandLine line(__FILE__, "Compare five topologies of equal size, by cost and speed.");
    line.AddText("hosts", "16, 128 or 1024", hosts);
    line.AddText("routing",
                 "one that suits them all, such as adaptive or valiant",
                 options.routing);
    line.AddText("cc", "congestion control, as in rdma-sim", options.cc);
    line.AddText("seed", "which random run this is (1)", options.seed);
    line.Parse(argc, argv);
    if (!TOPOLOGIES.count(hosts))
    {
        throw InputError("--hosts is 16, 128 or 1024");
    }
    std::cout << boost::format(ROW) % "topology" % "routers" % "links" % "radix" % "crosspoints" %
                     "write" % "permutation" % "all-to-all"
              << boost::format(ROW) % "" % "" % "" % "" % "" % "us" % "Gb/s" % "Gb/s";
    for (const std::string& topology : TOPOLOGIES.at(hosts))
    {
        options.topology = topology;
        PrintRow(options);
    }
}

} // namespace

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-compare-topologies", [&] { Run(argc, argv); });
}
