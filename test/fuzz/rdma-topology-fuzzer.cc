// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-topology-file.h"

using namespace ns3::rdma;

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    return FuzzFile(data, size, [](const std::string& path) {
        const Topology topology = ReadTopologyFile(path);
        for (const Link& link : topology.GetLinks())
        {
            ExpectOfInput(topology.GetPorts(link.a).at(link.portA).peer == link.b,
                          "a link joins its ends");
        }
    });
}
