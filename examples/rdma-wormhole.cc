// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/rdma-program.h"
#include "ns3/rdma-wormhole-report.h"

using namespace ns3::rdma;

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-wormhole",
                               [&] { ReportWormhole(ParseWormholeOptions(__FILE__, argc, argv)); });
}
