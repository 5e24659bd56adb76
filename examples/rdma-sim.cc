// SPDX-License-Identifier: GPL-2.0-only

// Runs one scenario: a topology, a workload and a congestion control.

#include "ns3/rdma-scenario-program.h"

int
main(int argc, char* argv[])
{
    return ns3::rdma::ScenarioProgram{
        __FILE__,
        "Simulate flows on a RoCEv2 fabric, packet by packet. For example:\n"
        "  rdma-sim --topology=fattree:k=8 --workload=permutation:size=2MB --cc=hpcc --out=results"}
        .Run(argc, argv);
}
