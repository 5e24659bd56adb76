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
    return rdma::RunScript(__FILE__, "Sixteen hosts each write 1 MB to one.", argc, argv, [] {
        Ptr<rdma::Fabric> fabric = rdma::FabricHelper().Install("star:hosts=17");
        rdma::WriteHelper(0, 1000000).Install(fabric->GetHosts());
        Config::Connect("/NodeList/*/ApplicationList/*/$ns3::rdma::WriteApplication/Completed",
                        MakeCallback(&Print));
        Simulator::Run();
        std::cout << fabric->GetCounters().ecnMarks << " ECN marks\n";
        Simulator::Destroy();
    });
}
