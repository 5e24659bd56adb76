// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/core-module.h"
#include "ns3/rdma-module.h"

using namespace ns3;

void
Print(std::string path, const rdma::Completion& /* completion */, Time duration)
{
    std::cout << path << " after " << duration.As(Time::US) << '\n';
}

int
main(int argc, char* argv[])
{
    rdma::MpiSession::Start(); // Needed only under mpiexec.
    CommandLine line(__FILE__);
    line.Usage("Sixteen hosts each write 1 MB to one. For other scenarios, use rdma-sim.");
    line.Parse(argc, argv);
    Ptr<rdma::Fabric> fabric = rdma::FabricHelper().Install("star:hosts=17");
    rdma::WriteHelper(0, 1000000).Install(fabric->GetHosts());
    Config::Connect("/NodeList/*/ApplicationList/*/$ns3::rdma::WriteApplication/Completed",
                    MakeCallback(&Print));
    Simulator::Run();
    std::cout << fabric->GetCounters().ecnMarks << " ECN marks\n";
    Simulator::Destroy();
    return std::cout.flush() ? 0 : 2;
}
