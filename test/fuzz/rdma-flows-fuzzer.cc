// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-flow-file.h"

using namespace ns3::rdma;

namespace
{

/// @return two switches, each with four hosts, that cannot reach each other
Topology
MakeIslands()
{
    Topology topology;
    for (int island = 0; island < 2; ++island)
    {
        const NodeId hub = topology.AddSwitch();
        for (int host = 0; host < 4; ++host)
        {
            topology.AddLink(topology.AddHost(), hub);
        }
    }
    return topology;
}

} // namespace

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    return FuzzFile(data, size, [](const std::string& path) {
        static const Topology topology = MakeIslands();
        const auto flows = ReadFlowFile(path, topology);
        Picoseconds last = 0;
        while (const auto flow = flows->Next())
        {
            ExpectOfInput(flow->bytes > 0 && flow->start >= last && flow->start <= LATEST,
                          "flows have bytes, and come in order");
            ExpectOfInput(topology.IsHost(flow->source) && topology.IsHost(flow->destination),
                          "flows join hosts");
            last = flow->start;
        }
    });
}
