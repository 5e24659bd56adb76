// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/rdma-error.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-output-folder.h"
#include "ns3/rdma-routing-spec.h"
#include "ns3/rdma-strict-command-line.h"
#include "ns3/rdma-topology-export.h"
#include "ns3/rdma-topology-report.h"
#include "ns3/rdma-topology-spec.h"

#include <iostream>

using namespace ns3::rdma;

namespace
{

struct Export
{
    const char* option;
    const char* help;
    void (*write)(const Topology&, const std::string&);
    std::string path;
};

void
Run(int argc, char* argv[])
{
    std::string spec;
    std::string routing = "auto";
    // The first can refuse a topology, and then nothing has been written.
    Export exports[] = {
        {"hpcc", "write the HPCC simulator's format to this file", WriteHpccTopology, ""},
        {"graphml", "write GraphML to this file", WriteGraphMl, ""},
        {"graphviz", "write Graphviz to this file", WriteGraphviz, ""}};
    StrictCommandLine line(__FILE__,
                           "Print a topology's properties as JSON.\n\nTopologies:\n" +
                               TopologyKinds().GetHelp() + "\nRoutings:\n" +
                               RoutingKinds().GetHelp());
    line.AddText("topology", "kind:key=value,... or file:PATH", spec);
    line.AddText("routing", "the routing to check for deadlock", routing);
    for (Export& format : exports)
    {
        line.AddText(format.option, format.help, format.path);
    }
    line.Parse(argc, argv);
    if (spec.empty())
    {
        throw InputError("name a topology, as in --topology=torus:k=8,n=2; --help lists them");
    }

    const Topology topology = MakeTopology(spec);
    std::vector<std::string> outputs;
    for (const Export& format : exports)
    {
        if (!format.path.empty())
        {
            outputs.push_back(format.path);
        }
    }
    const OutputFolder checked("", GetTopologyInputFiles(spec), outputs);
    const std::string report = ReportTopology(topology, routing);
    const Interruption postponed; // So that no file is left half written.
    for (const Export& format : exports)
    {
        if (!format.path.empty())
        {
            format.write(topology, format.path);
        }
    }
    std::cout << report << '\n';
}

} // namespace

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-topo", [&] { Run(argc, argv); });
}
